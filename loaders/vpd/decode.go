package vpd

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/kazami/kazami/loaders/internal/wire"
	"github.com/kazami/kazami/loaders/text"
)

// Detect reports whether data starts as a pose does.
func Detect(data []byte) bool {
	const head = 1024
	p := parser{rest: text.Decode(data[:min(len(data), head)])}
	return p.accept(Signature)
}

// Decode reads a file in any encoding of package text. An error reads
// "section, offset N: line L: cause", with the offset at which that line starts.
func Decode(data []byte) (*Pose, error) {
	if len(data) > text.MaxSize {
		return nil, wire.Fault("header", 0, "%d bytes is over the limit of %d MiB for a pose", len(data), text.MaxSize>>20)
	}
	whole := text.Decode(data)
	p := parser{rest: whole, section: "header"}
	pose, err := p.pose()
	if err != nil {
		line := 1 + strings.Count(whole[:len(whole)-len(p.rest)], "\n")
		return nil, wire.Fault(p.section, lineStart(data, line), "line %d: %v", line, err)
	}
	return pose, nil
}

func lineStart(data []byte, line int) (offset int) {
	for range line - 1 {
		offset += bytes.IndexByte(data[offset:], '\n') + 1
	}
	return offset
}

type parser struct {
	rest    string
	section string
}

func (p *parser) pose() (*Pose, error) {
	if !p.accept(Signature) {
		return nil, errors.New("not a VPD file")
	}
	pose := new(Pose)
	var err error
	if pose.Model, err = p.model(); err != nil {
		return nil, err
	}
	declared, err := strconv.ParseUint(p.word(), 10, 31)
	if err != nil || !p.accept(";") {
		return nil, p.expected("the number of bones")
	}
	for p.skip(); p.rest != ""; p.skip() {
		if len(pose.Bones)+len(pose.Morphs) == 2*wire.MaxObjects {
			return nil, fmt.Errorf("more than %d entries", 2*wire.MaxObjects)
		}
		if err := p.entry(pose); err != nil {
			return nil, err
		}
	}
	if p.section = "bones"; len(pose.Bones) < int(declared) {
		return nil, fmt.Errorf("the file ends after %d of the %d bones that its header counts", len(pose.Bones), declared)
	}
	return pose, nil
}

// model reads up to the semicolon after ".osm", as the name itself may hold one.
func (p *parser) model() (string, error) {
	p.skip()
	line, _, _ := strings.Cut(p.rest, "\n")
	for _, end := range [...]string{".osm;", ";"} {
		if name, _, found := strings.Cut(line, end); found {
			p.rest = p.rest[len(name)+len(end):]
			return name, nil
		}
	}
	return "", p.expected("the model's name and a semicolon")
}

func (p *parser) entry(pose *Pose) error {
	var err error
	switch {
	case p.accept("Bone"):
		p.section = "bones"
		var bone Bone
		bone.Name, err = p.block(bone.Position[:], bone.Rotation[:])
		pose.Bones = append(pose.Bones, bone)
	case p.accept("Morph"):
		p.section = "morphs"
		var name string
		var weight [1]float32
		name, err = p.block(weight[:])
		pose.Morphs = append(pose.Morphs, Morph{name, weight[0]})
	default:
		err = p.expected(`"Bone" or "Morph"`)
	}
	return err
}

// block reads what follows an entry's keyword: "N{name", lists of numbers, and "}".
func (p *parser) block(lists ...[]float32) (name string, err error) {
	p.skip()
	if p.rest = strings.TrimLeft(p.rest, "0123456789"); !p.accept("{") {
		return "", p.expected(`"{"`)
	}
	name, p.rest, _ = strings.Cut(p.rest, "\n")
	name, _, _ = strings.Cut(name, "//")
	name = strings.TrimSuffix(strings.Trim(name, " \t"), "\uFFFD") // half a character, where MMD cut the name
	for _, list := range lists {
		for i := range list {
			word := p.word()
			number, err := strconv.ParseFloat(word, 32)
			if err != nil {
				p.rest = word + p.rest
				return "", p.expected("a number")
			}
			list[i] = float32(number)
			separator := ","
			if i == len(list)-1 {
				separator = ";"
			}
			if before := p.rest; !p.accept(separator) {
				p.rest = before
				return "", p.expected(strconv.Quote(separator))
			}
		}
	}
	if !p.accept("}") {
		return "", p.expected(`"}"`)
	}
	return name, nil
}

// skip passes white space, comments and the NULs that pad some files.
func (p *parser) skip() {
	for {
		p.rest = strings.TrimLeftFunc(p.rest, func(r rune) bool { return unicode.IsSpace(r) || r == 0 })
		if !strings.HasPrefix(p.rest, "//") {
			return
		}
		_, p.rest, _ = strings.Cut(p.rest, "\n")
	}
}

func (p *parser) accept(token string) (found bool) {
	p.skip()
	p.rest, found = strings.CutPrefix(p.rest, token)
	return found
}

func (p *parser) word() string {
	p.skip()
	rest := strings.TrimLeftFunc(p.rest, func(r rune) bool { return !unicode.IsSpace(r) && !strings.ContainsRune(",;}/", r) })
	word := p.rest[:len(p.rest)-len(rest)]
	p.rest = rest
	return word
}

func (p *parser) expected(what string) error {
	if p.rest == "" {
		return fmt.Errorf("the file ends before %s", what)
	}
	line, _, _ := strings.Cut(p.rest, "\n")
	return fmt.Errorf("expected %s, found %.20q", what, line)
}
