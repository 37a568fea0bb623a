package xfile

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/kazami/kazami/loaders/text"
)

var (
	le          = binary.LittleEndian
	errCutShort = errors.New("the file is cut short")
)

// inflate unpacks MSZIP: the whole size, and then blocks of Deflate that each continue from those before.
func inflate(packed []byte) (plain []byte, err error) {
	const blockHeader, window = 6, 32 << 10 // two sizes and "CK"
	if len(packed) < 4 {
		return nil, errCutShort
	}
	if size := le.Uint32(packed); size > MaxBytes {
		return nil, fmt.Errorf("unpacked, %w", tooLarge(int(size)))
	}
	inflater := flate.NewReader(nil)
	for rest := packed[4:]; len(rest) >= blockHeader; {
		size, end := int(le.Uint16(rest)), 4+int(le.Uint16(rest[2:]))
		switch {
		case end > len(rest):
			return nil, errCutShort
		case end < blockHeader || string(rest[4:blockHeader]) != "CK":
			return nil, fmt.Errorf("offset %d: no compressed block starts here", headerBytes+len(packed)-len(rest))
		case len(plain)+size > MaxBytes:
			return nil, fmt.Errorf("unpacked, %w", tooLarge(len(plain)+size))
		}
		_ = inflater.(flate.Resetter).Reset(bytes.NewReader(rest[blockHeader:end]), plain[max(0, len(plain)-window):]) // it cannot fail
		plain = append(plain, make([]byte, size)...)
		if _, err := io.ReadFull(inflater, plain[len(plain)-size:]); err != nil {
			return nil, fmt.Errorf("offset %d: the compressed block is damaged (%w)", headerBytes+len(packed)-len(rest), err)
		}
		rest = rest[end:]
	}
	return plain, nil
}

// The tokens of the binary form. Those up to lastToken that are not listed are punctuation, or types in a template.
const (
	nameToken, stringToken, integerToken, guidToken, integersToken, floatsToken = 1, 2, 3, 5, 6, 7
	openToken, closeToken, templateToken, lastToken                             = 10, 11, 31, 52
)

// spellOut rewrites the binary form as the text form.
func spellOut(body []byte, floatBytes int) (string, error) {
	var out []byte
	for rest := body; len(rest) >= 2; {
		token, offset, count := le.Uint16(rest), headerBytes+len(body)-len(rest), 1
		rest = rest[2:]
		size, counted := 0, false
		switch token {
		case nameToken, stringToken:
			size, counted = 1, true
		case integerToken, integersToken:
			size, counted = 4, token == integersToken
		case floatsToken:
			size, counted = floatBytes, true
		case guidToken:
			size = 16
		}
		if counted && len(rest) >= 4 {
			count, rest = int(le.Uint32(rest)), rest[4:]
		}
		switch {
		case token > lastToken:
			return "", fmt.Errorf("offset %d: %d is no token of a binary .x file", offset, token)
		case count*size > len(rest):
			return "", fmt.Errorf("offset %d: %w", offset, errCutShort)
		}
		out, rest = appendToken(out, token, rest[:count*size], size), rest[count*size:]
	}
	return string(out), nil
}

func appendToken(out []byte, token uint16, data []byte, size int) []byte {
	without := func(marks string) string { // which the text form has no way to write
		return strings.Map(func(r rune) rune {
			if r < ' ' || strings.ContainsRune(marks, r) {
				return '_'
			}
			return r
		}, text.Decode(bytes.TrimRight(data, "\x00")))
	}
	switch token {
	case nameToken:
		return append(append(out, without(` ,;{}"/#<`)...), ' ')
	case stringToken:
		return append(out, `"`+without(`"`)+`" `...)
	case openToken:
		return append(out, "{ "...)
	case closeToken:
		return append(out, "} "...)
	case templateToken:
		return append(out, "template "...)
	case integerToken, integersToken, floatsToken:
		for ; len(data) > 0; data = data[size:] {
			switch {
			case token != floatsToken:
				out = strconv.AppendUint(out, uint64(le.Uint32(data)), 10)
			case size == 4:
				out = strconv.AppendFloat(out, float64(math.Float32frombits(le.Uint32(data))), 'g', -1, 32)
			default:
				out = strconv.AppendFloat(out, math.Float64frombits(le.Uint64(data)), 'g', -1, 64)
			}
			out = append(out, ' ')
		}
	}
	return out
}
