package document

import (
	"slices"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/motion"
)

func (o *opener) addMotion(name string) error {
	clip, err := o.loader.Clip(name)
	if err != nil {
		return err
	}
	keys := clip.Keys
	switch {
	case len(keys.Camera) > 0:
		o.doc.Camera.Motion = name
	case len(keys.Light) > 0, len(keys.SelfShadow) > 0 && len(keys.Bones)+len(keys.Morphs) == 0:
		o.doc.Stage.LightMotion = name
	}
	if len(keys.Camera)+len(keys.Light)+len(keys.SelfShadow) > 0 && len(keys.Bones)+len(keys.Morphs) == 0 {
		return nil
	}
	if player := o.playerOf(clip); player == "" {
		o.waiting = append(o.waiting, clip)
	} else {
		o.play(player, clip)
	}
	return nil
}

// play makes a model's first motion its base, and layers later ones over it.
func (o *opener) play(alias string, clip *asset.Clip) {
	m := param.Ensure(&o.doc.Models, alias) // a script may add this model
	layer := param.MotionDef{Alias: param.BaseMotion, File: clip.File, Loop: true}
	taken := func(alias string) bool { return param.Lookup(m.Motions, alias) != nil }
	if base := param.Lookup(m.Motions, param.BaseMotion); base != nil && isPose(*base) && !isPose(layer) {
		base.Alias = o.freeAlias(base.File, taken) // a pose is the base only until there is a motion
	} else if len(m.Motions) > 0 {
		layer.Alias = o.freeAlias(clip.File, taken)
		layer.Part = !isPose(layer) // PART would leave nothing of a pose
	}
	if isPose(layer) || isBaked(clip.Keys) {
		layer.Smooth = new(false)
	}
	m.Motions = append(m.Motions, layer)
	o.played = append(o.played, [2]string{alias, layer.Alias})
}

// isBaked reports that a clip takes all of its bones from physics. Such a clip is a finished
// take, which smoothing would only falsify.
func isBaked(clip *motion.Clip) bool {
	return len(clip.Bones) > 0 && !slices.ContainsFunc(clip.Bones, func(track motion.BoneTrack) bool {
		return slices.ContainsFunc(track.Keys, func(key motion.BoneKey) bool { return !key.Keyed })
	})
}

func isPose(layer param.MotionDef) bool { return asset.Extension(layer.File) == ".vpd" }

// joinDance gives the motions that have been opened one clock, as MMD does. With a song or a camera motion, which
// play once, they stay at their end. Only a model's cycle, such as a walk, goes round by itself, and so do cycles over it.
func (o *opener) joinDance(before *Document) {
	if len(o.played) == 0 && (o.hasScene || before.timeKeeper() == o.doc.timeKeeper()) {
		return
	}
	var dance []*param.MotionDef
	count := 0
	for i := range o.doc.Models {
		m := &o.doc.Models[i]
		o.putBodyFirst(m)
		body := o.bodyMotion(m)
		cycles := body >= 0 && o.keysOf(m.Motions[body]).IsCycle()
		for j := range m.Motions {
			layer := &m.Motions[j]
			opened := slices.Contains(o.played, [2]string{m.Alias, layer.Alias})
			if isPose(*layer) || !opened && !layer.Together && (j != body || !layer.Loop && !layer.Hold) {
				continue
			}
			if count++; !cycles || !o.keysOf(*layer).IsCycle() {
				dance = append(dance, layer)
			}
		}
	}
	for _, layer := range dance {
		layer.Together = count > 1
		if o.doc.timeKeeper() != "" {
			layer.Loop, layer.Hold = false, true
		}
	}
}

// timeKeeper names the song and the camera motion, or is empty.
func (d *Document) timeKeeper() string {
	return d.Music.File + d.Camera.Motion
}

// keysOf is empty for a file that cannot be read, which is reported when the scene is built.
func (o *opener) keysOf(layer param.MotionDef) *motion.Clip {
	if clip, err := o.loader.Clip(layer.File); err == nil {
		return clip.Keys
	}
	return &motion.Clip{}
}

// bodyMotion returns the index of the layer that moves the most bones, or -1.
func (o *opener) bodyMotion(m *ModelDef) (index int) {
	index, most := -1, 0
	for i, layer := range m.Motions {
		if bones := o.keysOf(layer).MovingBones(); bones > most {
			index, most = i, bones
		}
	}
	return index
}

// putBodyFirst makes the motion of the body the base, where a lip or face file was named before it.
func (o *opener) putBodyFirst(m *ModelDef) {
	body := o.bodyMotion(m)
	if body <= 0 || !slices.Contains(o.played, [2]string{m.Alias, m.Motions[0].Alias}) {
		return
	}
	first, main := &m.Motions[0], &m.Motions[body]
	if isPose(*first) || !asset.Accompanies(o.keysOf(*first).MovingBones(), o.keysOf(*main).MovingBones()) {
		return
	}
	first.File, main.File, first.Smooth, main.Smooth = main.File, first.File, main.Smooth, first.Smooth
	main.Alias = ""
	main.Alias = o.freeAlias(main.File, func(alias string) bool { return param.Lookup(m.Motions, alias) != nil })
	o.played = append(o.played, [2]string{m.Alias, main.Alias})
}
