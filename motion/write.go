package motion

func (m *Mixer) writeBones(l *layer) {
	local, fade := m.pose.Local, l.strength(boneBlend)
	held := 0.0 // the share of the pose from before the layer started
	if l.start != nil {
		held = max(0, 1-l.played/boneBlend)
	}
	unblended := held == 0 && fade == 1 && l.rate == 1
	for i := range l.bones {
		track, mode, still := &l.bones[i], l.boneModes[i], &l.stillBones[i]
		bone, value := track.target, &local[track.target]
		if unblended && still.is && mode == Replace && !track.skipped { // by far the commonest case
			value.Pos, value.Rot, m.keyed[bone] = still.value.Pos, still.value.Rot, false
			m.bones.afterReplacing(bone)
			continue
		}
		if track.skipped {
			if held > 0 && mode != Mute {
				*value = value.Lerp(l.start.Local[bone], held)
			}
			continue
		}
		if mode == Mute {
			continue
		}
		pos, rot, keyed := still.value.Pos, still.value.Rot, false
		if !still.is {
			pos, rot = sampleBone(track.keys, &l.cursors[i], l.clock, l.seam)
			keyed = track.keys[l.cursors[i]].Keyed
		}
		if held > 0 && mode != Add {
			start := &l.start.Local[bone]
			pos, rot = pos.Lerp(start.Pos, held), rot.Slerp(start.Rot, held)
		}
		if l.rate != 1 {
			pos, rot = pos.Scale(l.rate), rot.Scale(l.rate)
		}
		if mode == Add {
			m.bones.beforeAdding(local, bone)
			value.Pos, value.Rot = value.Pos.Add(pos.Scale(fade)), rot.Scale(fade).Mul(value.Rot)
			m.keyed[bone] = m.keyed[bone] || keyed
			continue
		}
		if strength := l.strengthOver(m.bones.cover[bone], fade); strength < 1 {
			pos, rot = value.Pos.Lerp(pos, strength), value.Rot.Slerp(rot, strength)
		}
		value.Pos, value.Rot = pos, rot
		m.bones.afterReplacing(bone)
		m.keyed[bone] = keyed
	}
}

func (m *Mixer) writeMorphs(l *layer) {
	weights, fade := m.pose.Morphs, l.strength(morphBlend)
	cursors := l.cursors[len(l.bones):]
	starting := l.start != nil && l.played < morphBlend
	for i := range l.morphs {
		track, mode := &l.morphs[i], l.morphModes[i]
		if track.skipped || mode == Mute {
			continue
		}
		morph := track.target
		weight := l.stillMorphs[i].value
		if !l.stillMorphs[i].is {
			weight = sampleMorph(track.keys, &cursors[i], l.clock, l.seam)
		}
		if starting {
			weight = blendInMorph(track.keys, l.start.Morphs[morph], weight, l.played)
		}
		weight *= l.rate
		if mode == Replace {
			if strength := l.strengthOver(m.morphs.cover[morph], fade); strength < 1 {
				weight = lerp(weights[morph], weight, strength)
			}
			weights[morph] = weight
			m.morphs.afterReplacing(morph)
			continue
		}
		m.morphs.beforeAdding(weights, morph)
		if mode == Multiply {
			weight *= 1 - weights[morph]
		}
		weights[morph] += weight * fade
	}
}

// strengthOver lets a still pose that is played once arrive. It ends as it starts, so with nothing
// beneath to fade to, it would freeze part of the way there.
func (l *layer) strengthOver(beneath cover, fade float64) float64 {
	if l.length == 0 && beneath == bare {
		return 1
	}
	return fade
}

// blendInMorph is start smoothing, cut short so that it is over by the track's second key.
func blendInMorph(keys []MorphKey, from, to, played float64) float64 {
	frames := float64(morphBlend)
	if len(keys) > 1 {
		frames = min(frames, keys[1].frame())
	}
	if frames <= 1 || played >= frames {
		return to
	}
	return lerp(from, to, played/frames)
}

func (m *Mixer) writeSwitches(l *layer) {
	for _, track := range l.switches {
		if on, set := sampleSwitch(track.keys, l.clock); set && !track.skipped {
			m.ikOff[track.target], m.ikAlias[track.target] = !on, l.alias
		}
	}
	if shown, set := sampleSwitch(l.visible, l.clock); set {
		m.hidden = !shown
	}
}
