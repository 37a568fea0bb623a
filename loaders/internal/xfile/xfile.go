// Package xfile reads the meshes of a DirectX .x file, as MMD's accessories are stored.
// It checks a file's structure, not its references.
package xfile

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/kazami/kazami/loaders/text"
)

// The limits of a file.
const (
	MaxBytes     = 128 << 20
	maxVertices  = 8 << 20
	maxMaterials = 65535 // and meshes
	maxDepth     = 64
)

const (
	signature   = "xof "
	headerBytes = len("xof 0302txt 0064")
)

// Mesh is one list of faces.
type Mesh struct {
	Transform mgl32.Mat4 // of the frames that hold it
	Positions [][3]float32
	Faces     [][]uint32 // clockwise

	Normals     [][3]float32
	NormalFaces [][]uint32   // into Normals, corner for corner with Faces
	UVs         [][2]float32 // by position

	Materials     []Material
	FaceMaterials []uint32 // the last also stands for any faces after it
}

// Material is how faces look.
type Material struct {
	Name               string
	Diffuse            [4]float32
	Power              float32
	Specular, Emissive [3]float32
	Texture            string
}

func headOf(data []byte) string { return text.Decode(data[:min(len(data), 64)]) }

// Detect reports whether data starts as a .x file of any form does.
func Detect(data []byte) bool { return strings.HasPrefix(strings.TrimSpace(headOf(data)), signature) }

// Form returns "text", "binary", "compressed text" or "compressed binary", or else "".
func Form(head []byte) string {
	const formAt = len("xof 0302")
	header := strings.TrimSpace(headOf(head))
	if bytes.HasPrefix(head, []byte(signature)) { // what follows need not be text
		header = string(head[:min(len(head), headerBytes)])
	}
	if !Detect(head) || len(header) < formAt+3 {
		return ""
	}
	return map[string]string{"txt": "text", "bin": "binary", "tzi": "compressed text", "bzi": "compressed binary"}[header[formAt:][:3]]
}

// CheckHead refuses what the first bytes and the size of a .x file show cannot be read.
func CheckHead(head []byte, size int) error {
	switch {
	case Form(head) == "":
		return errors.New(`header, offset 0: a .x file starts like "xof 0302txt"`)
	case size > MaxBytes:
		return tooLarge(size)
	}
	return nil
}

func tooLarge(size int) error {
	return fmt.Errorf("its %d bytes are over the limit of %d MiB for a .x file", size, MaxBytes>>20)
}

// newScanner returns a file of any form as text, from after its header.
func newScanner(data []byte) (s scanner, err error) {
	form, body := Form(data), data[min(len(data), headerBytes):]
	if form == "text" {
		s.text = text.Decode(data)
		s.offset = min(strings.Index(s.text, signature)+headerBytes, len(s.text))
		return s, nil
	}
	if strings.HasPrefix(form, "compressed") {
		if body, err = inflate(body); err != nil {
			return s, err
		}
	}
	floatBytes := 4
	if bytes.HasSuffix(data[:min(len(data), headerBytes)], []byte("64")) {
		floatBytes = 8
	}
	if s.binary = strings.HasSuffix(form, "binary"); s.binary {
		s.text, err = spellOut(body, floatBytes)
	} else {
		s.text = text.Decode(body)
	}
	return s, err
}

type parser struct {
	scanner
	meshes    []Mesh
	named     map[string]Material
	depth     int
	materials int
}

// Decode returns a file's meshes. An error in a text reads "line N: cause".
func Decode(data []byte) ([]Mesh, error) {
	if err := CheckHead(data, len(data)); err != nil {
		return nil, err
	}
	source, err := newScanner(data)
	if err != nil {
		return nil, err
	}
	p := parser{scanner: source, named: map[string]Material{}}
	for p.peek() != "" {
		p.object(p.next(), p.frameMember)
	}
	if p.err == nil && len(p.meshes) == 0 {
		p.failf("the file holds no mesh")
	}
	if p.err != nil {
		return nil, p.err
	}
	return p.meshes, nil
}

// member reads the values of an object of some kind, and leaves its closing brace. The kind of a
// reference is "". What it leaves unread is skipped.
type member func(kind, name string)

// object reads "Kind [name] { ... }", or the reference "{ name }".
func (p *parser) object(kind string, read member) {
	var name string
	switch kind {
	case "}":
		p.failf("a } closes nothing")
		return
	case "{":
		if kind = ""; p.peek() != "}" {
			name = p.next()
		}
	default:
		for token := p.next(); token != "{"; token = p.next() {
			if token == "" || token == "}" {
				p.failf("%.40q is not followed by a {; a count before it may be too small", kind)
				return
			}
			if name == "" {
				name = token
			}
		}
	}
	if p.depth++; p.depth > maxDepth {
		p.failf("objects are nested more than %d deep", maxDepth)
	}
	if strings.HasPrefix(p.peek(), "<") { // its GUID
		p.next()
	}
	read(strings.ToLower(kind), name)
	p.skipRest()
	p.depth--
}

// children reads the objects up to the closing brace.
func (p *parser) children(read member) {
	for token := p.peek(); token != "}" && token != ""; token = p.peek() {
		p.object(p.next(), read)
	}
}

func (p *parser) skipRest() {
	for open := 1; open > 0; {
		switch token := p.next(); token {
		case "{":
			open++
		case "}":
			open--
		case "":
			p.expected("a }", token)
			return
		}
	}
}

func (p *parser) frameMember(kind, name string) {
	switch kind {
	case "frame":
		first, transform := len(p.meshes), mgl32.Ident4()
		p.children(func(kind, name string) {
			if kind == "frametransformmatrix" {
				p.numbers(transform[:]) // its rows multiply row vectors, so they are the columns of ours
			}
			p.frameMember(kind, name)
		})
		for i := first; i < len(p.meshes); i++ {
			p.meshes[i].Transform = transform.Mul4(p.meshes[i].Transform)
		}
	case "material":
		p.material(name)
	case "mesh":
		if p.meshes = append(p.meshes, p.mesh()); len(p.meshes) > maxMaterials {
			p.failf("the meshes are over the limit of %d", maxMaterials)
		}
	}
}

func (p *parser) mesh() Mesh {
	m := Mesh{Transform: mgl32.Ident4()}
	m.Positions = p.vectors("vertices")
	m.Faces = p.faces()
	p.children(func(kind, _ string) {
		switch kind {
		case "meshnormals":
			if m.Normals = p.vectors("normals"); p.peek() != "}" {
				m.NormalFaces = p.faces()
			}
		case "meshtexturecoords":
			m.UVs = make([][2]float32, p.count("texture coordinates", 2))
			for i := 0; i < len(m.UVs) && p.err == nil; i++ {
				p.numbers(m.UVs[i][:])
			}
		case "meshmateriallist":
			p.materialList(&m)
		}
	})
	return m
}

func (p *parser) vectors(what string) [][3]float32 {
	list := make([][3]float32, p.count(what, 3))
	for i := 0; i < len(list) && p.err == nil; i++ {
		p.numbers(list[i][:])
	}
	return list
}

func (p *parser) indices(what string) []uint32 {
	list := make([]uint32, p.count(what, 1))
	for i := 0; i < len(list) && p.err == nil; i++ {
		list[i] = p.whole("an index")
	}
	return list
}

func (p *parser) faces() [][]uint32 {
	faces := make([][]uint32, p.count("faces", 2))
	for i := 0; i < len(faces) && p.err == nil; i++ {
		faces[i] = p.indices("corners")
	}
	return faces
}

func (p *parser) materialList(m *Mesh) {
	p.whole("a count of materials") // those that follow are what counts
	m.FaceMaterials = p.indices("faces' materials")
	p.children(func(kind, name string) {
		switch kind {
		case "material":
			m.Materials = append(m.Materials, p.material(name))
		case "":
			material, known := p.named[name]
			if !known {
				p.failf("no material is named %.40q", name)
			}
			m.Materials = append(m.Materials, material)
		}
		if p.materials++; p.materials > maxMaterials {
			p.failf("the materials are over the limit of %d", maxMaterials)
		}
	})
}

func (p *parser) material(name string) Material {
	m := Material{Name: strings.Clone(name)} // so that a model does not keep the whole text
	p.numbers(m.Diffuse[:])
	m.Power = p.number()
	p.numbers(m.Specular[:])
	p.numbers(m.Emissive[:])
	p.children(func(kind, _ string) {
		if file, quoted := strings.CutPrefix(p.peek(), `"`); kind == "texturefilename" && quoted {
			m.Texture = strings.Clone(strings.ReplaceAll(file, `\\`, `\`))
		}
	})
	p.named[name] = m
	return m
}
