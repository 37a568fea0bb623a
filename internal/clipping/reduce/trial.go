package reduce

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/kazami/kazami/internal/clipping"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/scene"
)

// suspect is a group that clips, and what may be tried on it.
type suspect struct {
	clipping.Part
	rig     *rig.Model
	scale   float64 // the model's height over 160 cm
	markers []marker
	knobs   []knob
	alone   *scene.Document // its model, standing in still air
	rest    paths
}

// outcome is how one group did in a run.
type outcome struct {
	size float64 // of its clipping at an average moment
	movement
}

// play runs the scene with changes, looking at every so many steps.
func (s *search) play(ctx context.Context, changes []Change, scan clipping.Scan) ([]clipping.Sample, []outcome, error) {
	doc := s.Document.Clone()
	Apply(doc, changes)
	subject, err := scene.New(s.Cache, doc, s.Options)
	if err != nil {
		return nil, nil, err
	}
	followed := make([]paths, len(s.suspects))
	for i, g := range s.suspects {
		followed[i] = make(paths, len(g.markers))
	}
	scan.From, scan.To, scan.Hidden = scan.From+s.From, s.To, s.Hidden
	scan.OnStep = func(now *scene.Scene) {
		for i := 0; i < len(followed) && now.Now() >= s.From; i++ {
			followed[i].follow(s.suspects[i], now)
		}
		s.advance()
	}
	samples, err := s.Detector.Scan(ctx, subject, scan)
	outcomes := make([]outcome, len(s.suspects))
	for i, g := range s.suspects {
		outcomes[i] = outcome{sizeOf(samples, g.Part), followed[i].movement(g)}
	}
	return samples, outcomes, err
}

// sizeOf returns how much a group clips at an average moment, with others that lie on it counted in part:
// a skirt must not gain by flaring into the hair.
func sizeOf(samples []clipping.Sample, group clipping.Part) (mean float64) {
	for _, sample := range samples {
		for _, c := range sample.Crossings {
			switch group {
			case c.Group:
				mean += c.Size / float64(len(samples))
			case c.Through:
				mean += c.Size / float64(4*len(samples))
			}
		}
	}
	return mean
}

func (s *search) stand(alone *scene.Document) (*scene.Scene, error) {
	return scene.New(s.Cache, alone, scene.Options{NoTextures: true, Lenient: s.Options.Lenient})
}

// settle returns where a group comes to rest with changes.
func (s *search) settle(g *suspect, changes []Change) (paths, error) {
	const settling, watched = 2 * scene.StepsPerSecond, scene.StepsPerSecond / 2
	doc := g.alone.Clone()
	Apply(doc, changes)
	subject, err := s.stand(doc)
	rest := make(paths, len(g.markers))
	for step := settling - watched; step < settling && err == nil; step++ {
		err = subject.RunTo(step)
		rest.follow(g, subject)
	}
	return rest, err
}

// aloneInStillAir returns the document of a model as it is tuned now, with nothing to move it.
func aloneInStillAir(whole *scene.Document, m *scene.Model) *scene.Document {
	def := scene.ModelDef{Alias: m.Alias(), File: m.File(), Tuning: scene.Tuning{Groups: m.Tuning().Groups}}
	for i := range def.Groups {
		def.Groups[i].Winds, def.Groups[i].Forces, def.Groups[i].SimpleExternalForce = nil, nil, nil
	}
	if own := whole.Model(def.Alias); own != nil {
		def.Defaults = own.Defaults
	}
	return &scene.Document{Version: whole.Version, Defaults: whole.Defaults, Models: []scene.ModelDef{def}}
}

// survey scans the scene as it is, and finds the groups at fault.
func (s *search) survey(ctx context.Context) ([]clipping.Sample, error) {
	subject, err := scene.New(s.Cache, s.Document, s.Options)
	if err != nil {
		return nil, err
	}
	alone := map[string]*scene.Document{}
	samples, err := s.Detector.Scan(ctx, subject, clipping.Scan{From: s.From, To: s.To, Hidden: s.Hidden, OnStep: func(now *scene.Scene) {
		for _, m := range now.Models() {
			if alone[m.Alias()] == nil {
				alone[m.Alias()] = aloneInStillAir(s.Document, m)
			}
		}
		s.advance()
	}})
	if err != nil {
		return nil, err
	}
	var groups []clipping.Part
	for _, clip := range clipping.Clips(samples, s.Least) {
		for _, part := range [...]clipping.Part{clip.Group, clip.Through} {
			if part.Group != "" && !slices.Contains(groups, part) {
				groups = append(groups, part)
			}
		}
	}
	for _, group := range groups {
		if err := s.addSuspect(group, alone[group.Model], partsMet(samples, group)); err != nil {
			return nil, err
		}
	}
	return samples, nil
}

// partsMet returns the parts of its own body that a group clips through much, the worst first.
func partsMet(samples []clipping.Sample, group clipping.Part) []clipping.Part {
	sizes, total := map[clipping.Part]float64{}, 0.0
	for _, sample := range samples {
		for _, c := range sample.Crossings {
			if c.Group != group || c.Through.Model != group.Model {
				continue
			}
			parts := []clipping.Part{c.Through}
			if c.Through.Group != "" { // what lies under a skirt can keep hair off it
				parts = []clipping.Part{{Model: group.Model, Limb: "hips"}, {Model: group.Model, Limb: "thigh"}}
			}
			for _, part := range parts {
				sizes[sideless(part)] += c.Size
			}
			total += c.Size
		}
	}
	maps.DeleteFunc(sizes, func(_ clipping.Part, size float64) bool { return size < total/25 })
	return slices.SortedFunc(maps.Keys(sizes), func(a, b clipping.Part) int {
		return cmp.Or(cmp.Compare(sizes[b], sizes[a]), cmp.Compare(a.Limb, b.Limb), cmp.Compare(a.Bone, b.Bone))
	})
}

func (s *search) addSuspect(group clipping.Part, alone *scene.Document, met []clipping.Part) error {
	standing, err := s.stand(alone)
	if err != nil {
		return err
	}
	m := standing.Model(group.Model)
	at := slices.IndexFunc(m.Groups(), func(g *scene.Chains) bool { return g.Tag() == group.Group })
	if at < 0 || !m.Groups()[at].Enabled() { // no value moves it, or a cue has made it later
		return nil
	}
	low, high := m.Rig().Bounds()
	chains := m.Groups()[at].Sim()
	g := &suspect{Part: group, rig: m.Rig(), scale: (high.Y - low.Y) * rig.CentimetresPerUnit / 160, markers: markersOf(m.Rig(), chains.Bones()), alone: alone}
	def := chains.Def()
	g.knobs = append(colliderKnobs(&def, clipping.BoneParts(group.Model, g.rig), met, g.scale), settingKnobs(&def, g.scale)...)
	g.rest, err = s.settle(g, nil)
	s.suspects = append(s.suspects, g)
	return err
}
