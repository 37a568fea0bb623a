// Ico prints the program's icon as a Windows .ico file, for scripts/release.
package main

import (
	"bytes"
	"encoding/binary"
	"image/png"
	"log"
	"os"

	"github.com/kazami/kazami/ui/internal/icon"
)

func main() {
	const headerBytes, entryBytes = 6, 16
	sizes, order := icon.Draw(16, 24, 32, 48, 64, 256), binary.LittleEndian
	directory := []byte{0, 0, 1, 0, byte(len(sizes)), 0}
	var pictures bytes.Buffer
	for _, picture := range sizes {
		start, side := pictures.Len(), byte(picture.Bounds().Dx()) // 256 is stored as 0
		if err := png.Encode(&pictures, picture); err != nil {
			log.Fatal(err)
		}
		directory = append(directory, side, side, 0, 0, 1, 0, 32, 0) // one plane of 32 bits
		directory = order.AppendUint32(directory, uint32(pictures.Len()-start))
		directory = order.AppendUint32(directory, uint32(headerBytes+entryBytes*len(sizes)+start))
	}
	if _, err := os.Stdout.Write(append(directory, pictures.Bytes()...)); err != nil {
		log.Fatal(err)
	}
}
