package main

import (
	"fmt"
	"github.com/kazami/kazami/internal/core/sound"
	"os"
	"time"
)

func main() {
	for _, f := range os.Args[1:] {
		d, _ := os.ReadFile(f)
		c, err := sound.Decode(d)
		if err != nil {
			fmt.Println(err)
			continue
		}
		t := time.Now()
		b := c.FindBeats()
		fmt.Printf("%s %.0fs %+v beats %.2f %v\n", f, c.Duration(), b, b.First*b.Tempo/60, time.Since(t))
	}
}
