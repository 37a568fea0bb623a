package reduce

import (
	"math"
	"testing"

	"github.com/kazami/kazami/internal/app/clipping"
	"github.com/kazami/kazami/rig"
)

func TestOneKinkOrHornAmongManyLocksIsRefused(t *testing.T) {
	const locks, reach = 20, 30
	g := &suspect{body: &body{scale: 1}}
	for range locks {
		g.markers = append(g.markers, clipping.Marker{Reach: reach, Tip: true})
	}
	// hanging has every lock straight down but the first, which stands out and is bent by some degrees.
	hanging := func(out, bent float64) paths {
		p := make(paths, locks)
		for i := range p {
			sin, cos := math.Sincos(out * math.Pi / 180)
			p[i].add(rig.V(reach*sin, -reach*cos, 0))
			p[i].bends, out, bent = math.Pow(math.Sin(bent*math.Pi/360), 4), 0, 0
		}
		return p
	}
	straight := hanging(0, 0)
	for name, c := range map[string]struct {
		paths   paths
		refused bool
	}{"a little aside": {hanging(4, 4), false}, "a horn": {hanging(35, 0), true}, "a kink": {hanging(0, 25), true}} {
		atRest, inMotion := c.paths.shift(straight, g) > g.mostShift(), c.paths.movement(g).deformed(straight.movement(g))
		if atRest != c.refused || inMotion != c.refused {
			t.Errorf("%s: refused at rest %v, and in motion %v", name, atRest, inMotion)
		}
	}
}
