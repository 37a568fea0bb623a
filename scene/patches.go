package scene

import (
	"slices"
	"strings"
)

// A patch repeats an edit after the last key or script that made one of its family. Without it, a
// replay would bury the edit under that earlier change.

// patchSource tells a patch from the timeline's own edits, so that one never leads to another.
const patchSource = "a repeated edit"

// familyOf names what an edit is about, such as WIND or IK.
func familyOf(edit Message) string {
	family, _, _ := strings.Cut(strings.TrimPrefix(edit.Type, "SHARED_"), "_")
	return family
}

func withPatches(log, patches []Cue) []Cue {
	if len(patches) == 0 {
		return log
	}
	return inStepOrder(slices.Concat(patches, log))
}

// patch drops the patches that an edit overrules, and adds its own if it needs one.
func (s *Session) patch(edit Message, retuned map[string]int) {
	removes := strings.HasSuffix(edit.Type, "_DELETE") || edit.Type == "KEY_UNBIND"
	s.patches = slices.DeleteFunc(slices.Clone(s.patches), func(c Cue) bool {
		return subject(c.Message) == subject(edit) || removes && takesAway(edit, c.Message)
	})
	// What adds or removes cannot be repeated.
	if step, needed := retuned[familyOf(edit)]; needed && !removes && !strings.HasSuffix(edit.Type, "_ADD") {
		s.patches = append(s.patches, Cue{Step: step + 1, Message: edit, Source: patchSource})
	}
}

// patchesFor leaves out the patches of the models that doc no longer has.
func (s *Session) patchesFor(doc *Document) []Cue {
	return slices.DeleteFunc(slices.Clone(s.patches), func(c Cue) bool {
		alias, _, _ := strings.Cut(append(slices.Clip(c.Message.Args), "")[0], ":")
		return s.main.doc.Model(alias) != nil && doc.Model(alias) == nil
	})
}

// takesAway reports whether a removal is of something that an earlier edit set.
func takesAway(removal, earlier Message) bool {
	named := removal.Args[:commands[removal.Type].subjects]
	if len(earlier.Args) < len(named) || !slices.Equal(earlier.Args[:len(named)], named) {
		return false
	}
	family := familyOf(earlier)
	return family == familyOf(removal) || removal.Type == "GROUP_DELETE" && slices.Contains([]string{"WIND", "COLLIDER", "LINK"}, family)
}
