//go:build !headless

package kit

/*
#include <stdarg.h>

// The prebuilt ImGui calls a sscanf that glibc has only from 2.38.
extern int __isoc99_vsscanf(const char *text, const char *format, va_list arguments);

__attribute__((weak)) int __isoc23_sscanf(const char *text, const char *format, ...) {
	va_list arguments;
	va_start(arguments, format);
	int count = __isoc99_vsscanf(text, format, arguments);
	va_end(arguments);
	return count;
}
*/
import "C"
