package loaders

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/kazami/kazami/loaders/internal/wire"
	"github.com/kazami/kazami/loaders/internal/xfile"
	"github.com/kazami/kazami/loaders/pmd"
	"github.com/kazami/kazami/loaders/pmx"
	"github.com/kazami/kazami/loaders/vmd"
	"github.com/kazami/kazami/loaders/vpd"
)

type format string

const (
	unknownFormat format = ""
	pmdFormat     format = "PMD model"
	pmxFormat     format = "PMX model"
	xFormat       format = "DirectX accessory"
	vmdFormat     format = "VMD motion"
	vpdFormat     format = "VPD pose"

	anyFormat format = "PMD, PMX, VMD or VPD file"
)

func detect(data []byte) format {
	switch {
	case bytes.HasPrefix(data, []byte(pmd.Signature)):
		return pmdFormat
	case bytes.HasPrefix(data, []byte(pmx.Signature[:3])):
		return pmxFormat
	case bytes.HasPrefix(data, []byte(vmd.Signature)):
		return vmdFormat
	case xfile.Detect(data):
		return xFormat
	case vpd.Detect(data):
		return vpdFormat
	}
	return unknownFormat
}

func namesModelOrMotion(name string) bool {
	return slices.Contains([]string{".pmd", ".pmx", ".vmd", ".vpd", ".x"}, strings.ToLower(path.Ext(name)))
}

// impostors are what people most often have in place of the file that they meant.
var impostors = [...]struct{ prefix, what string }{
	{"PK\x03\x04", "a ZIP archive"},
	{"Rar!", "a RAR archive"},
	{"7z\xBC\xAF", "a 7-Zip archive"},
	{"version https://git-lfs", "a Git LFS pointer"},
	{"<!DOCTYPE", "a web page"},
	{"Polygon Movie maker", "an MMD project"},
}

// wrongFormat says what data is instead.
func wrongFormat(data []byte, wanted format) error {
	if len(data) == 0 {
		return wire.Fault("header", 0, "the file is empty")
	}
	if found := detect(data); found != unknownFormat {
		return wire.Fault("header", 0, "this is a %s, not a %s", found, wanted)
	}
	for _, impostor := range impostors {
		if bytes.HasPrefix(data, []byte(impostor.prefix)) {
			return wire.Fault("header", 0, "this is %s, not a %s", impostor.what, wanted)
		}
	}
	return wire.Fault("header", 0, "not a %s", wanted)
}
