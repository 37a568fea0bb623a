// Package loaders turns files into rigs, clips and images. It recognises a format by a file's
// content, repairs what real files get wrong, and says so in warnings of one line each. An error
// is one line too: "file: section, offset N: cause".
//
// The packages below it read and write each format as it is stored.
package loaders
