// Kazami previews MMD models with wind, depth-ordered IK and layered motions.
package main

import "github.com/kazami/kazami/internal/app/cli"

func main() { cli.Main() }
