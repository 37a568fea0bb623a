package ik_test

import (
	"math"
	"path/filepath"
	"testing"

	"github.com/kazami/kazami/ik"
	"github.com/kazami/kazami/internal/corpus"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/rig"
)

func TestRealModels(t *testing.T) {
	for _, path := range corpus.Files(t, "corpus", ".pmd", ".pmx") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			model, _, err := loaders.Model(loaders.Disk{}, path)
			if err != nil {
				t.Fatal(err)
			}
			p := newPuppet(t, model)
			p.step()
			p.checkSound()
			if problems := p.Diagnose(); len(problems) > 0 {
				t.Errorf("its own IK is said to be out of order: %v", problems)
			}
			if p.bone("左腕") != rig.None && p.bone("左手首") != rig.None {
				checkArm(p, "左腕", "左手首")
			}
		})
	}
}

// checkArm leads a hand round a circle in front of the shoulder.
func checkArm(p *puppet, head, tip string) {
	p.tb.Helper()
	if err := p.Add(ik.Default(head, tip, "")); err != nil {
		p.tb.Fatal(err)
	}
	shoulder, length := p.at(head), p.gap(head, tip)
	for step := range 24 {
		sin, cos := math.Sincos(float64(step) * math.Pi / 12)
		goal := shoulder.Add(rig.V(0.3+0.4*sin, 0.4*cos, -0.6).Scale(length))
		p.edit(tip, func(c *ik.Controller) { c.GoalOffset = goal })
		p.step()
		near(p.tb, "the hand", p.at(tip), goal, 1e-3)
	}
}
