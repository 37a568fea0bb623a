package clipping

import (
	"math"
	"slices"
	"sync"

	"github.com/kazami/kazami/internal/core/space"
)

// Detector measures moments. It keeps the sorted mesh from one to the next, and is safe for concurrent use.
// The zero value is ready.
type Detector struct {
	mu    sync.Mutex
	mesh  *mesh
	masks masks
	idle  []*probe // of that mesh
}

// Pair is two things that clip, or a group with a wrong shape.
type Pair struct {
	Group   Part // the one that should give way
	Through Part // with only its model, unless the fault is Passes
	Fault   Fault
}

// Crossing is how a pair clips at one moment.
type Crossing struct {
	Pair
	Size float64 // centimetres: of the visible line, or by which a wrong shape is out of place
}

// Measure returns the pairs that clip.
func (d *Detector) Measure(m *Moment) []Crossing {
	p := d.probe(m)
	defer d.release(p)
	p.look(m)
	return append(p.crossings(), p.misshapen(m)...)
}

func (d *Detector) probe(m *Moment) *probe {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.mesh == nil || !slices.EqualFunc(d.mesh.members, m.members, sameMesh) {
		d.masks.renew()
		d.mesh, d.idle = newMesh(m.members, &d.masks), nil
	}
	if last := len(d.idle) - 1; last >= 0 {
		p := d.idle[last]
		d.idle = d.idle[:last]
		return p
	}
	return newProbe(d.mesh)
}

func (d *Detector) release(p *probe) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if p.mesh == d.mesh {
		d.idle = append(d.idle, p)
	}
}

// sightLines lead to cameras all round: eight at about eye level, and four that look down. None looks up a skirt.
var sightLines = func() (lines [12]space.Vec) {
	for i := range lines {
		turn, rise := float64(i*3%8)*math.Pi/4, 0.05
		if i >= 8 {
			turn, rise = (float64(i)+0.25)*math.Pi/2, 0.6
		}
		lines[i] = space.Vec{X: float32(math.Sin(turn) * math.Cos(rise)), Y: float32(math.Sin(rise)), Z: float32(-math.Cos(turn) * math.Cos(rise))}
	}
	return lines
}()
