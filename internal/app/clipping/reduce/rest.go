package reduce

import (
	"context"
	"math"
	"slices"

	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
)

// A model stands for settling steps, of which the last are watched.
const settling, watched = 3 * message.StepsPerSecond / 2, message.StepsPerSecond / 2

// mostShift returns how far a group's cloth may move at rest, on average: a thirtieth of how far it is from its roots, from 1 to 2 cm.
func (g *suspect) mostShift() float64 {
	reach := 0.0
	for _, m := range g.markers {
		reach += m.Reach / float64(len(g.markers))
	}
	return min(max(reach/30, g.scale), 2*g.scale)
}

// aloneInStillAir returns the document of a model as it is tuned now, with nothing to move it.
func aloneInStillAir(whole *document.Document, m *engine.Model) *document.Document {
	def := document.ModelDef{Alias: m.Alias(), File: m.File(), Tuning: document.Tuning{Groups: m.Tuning().Groups}}
	for i := range def.Groups {
		def.Groups[i].Winds, def.Groups[i].Forces, def.Groups[i].SimpleExternalForce = nil, nil, nil
	}
	if own := whole.Model(def.Alias); own != nil {
		def.Defaults = own.Defaults
	}
	return &document.Document{Defaults: whole.Defaults, Models: []document.ModelDef{def}}
}

func (s *search) stand(alone *document.Document) (*engine.Scene, error) {
	return engine.New(s.Cache, alone, engine.Options{NoMusic: true, NoTextures: true, Lenient: s.Options.Lenient})
}

// settle returns where each suspect comes to rest with changes.
func (s *search) settle(changes []Change) ([]paths, error) {
	rests := s.newPaths()
	for _, alone := range s.alone {
		doc := alone.Clone()
		Apply(doc, slices.DeleteFunc(slices.Clone(changes), func(c Change) bool { return alone.Model(c.Model) == nil }))
		subject, err := s.stand(doc)
		for step := settling - watched; step < settling && err == nil; step++ {
			err = subject.RunTo(step)
			for i, g := range s.suspects {
				rests[i].follow(g, subject)
			}
		}
		if err != nil {
			return nil, err
		}
	}
	return rests, nil
}

// measureShifts notes in each suspect's attempt how far it moves that group at rest.
func (s *search) measureShifts(attempts []attempt) error {
	rests, err := s.settle(s.changes(attempts))
	for i := range rests {
		attempts[i].shift = rests[i].shift(s.rests[i], s.suspects[i])
	}
	return err
}

// fitToRest shrinks the sizes of attempts until their shapes at rest stay. Where that is not enough, it takes the best so far.
func (s *search) fitToRest(ctx context.Context, attempts []attempt, histories []history) error {
	const mostTries = 4
	for tries, fitting := 0, true; fitting && tries < mostTries && ctx.Err() == nil; tries++ {
		if err := s.measureShifts(attempts); err != nil {
			return err
		}
		fitting = false
		for i, g := range s.suspects {
			a, best, limit := &attempts[i], histories[i].best(), g.mostShift()
			if a.shift <= limit {
				continue
			}
			if fitting = true; tries == mostTries-1 {
				*a = best
				continue
			}
			share := 0.97 * math.Pow(limit/a.shift, 0.6+0.2*float64(tries)) // the shift grows faster than the sizes
			for j, k := range g.knobs {
				if k.change(1).Value == Avoids && tries == 0 {
					continue // it is seldom the cause
				}
				if k.size {
					a.setting[j] = k.snap(a.setting[j] * share)
				} else if tries > 0 {
					a.setting[j] = k.snap(best.setting[j] + (a.setting[j]-best.setting[j])*share*share)
				}
			}
		}
	}
	return ctx.Err()
}
