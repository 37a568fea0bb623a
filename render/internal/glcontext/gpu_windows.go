package glcontext

// A laptop with two graphics processors gives the fast one only to a program that exports these.

/*
__declspec(dllexport) unsigned long NvOptimusEnablement = 1;
__declspec(dllexport) int AmdPowerXpressRequestHighPerformance = 1;
*/
import "C"
