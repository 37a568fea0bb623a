package asset

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/motion"
)

// ChoiceError says that an archive holds several things to open, and that one has to be named.
type ChoiceError struct {
	Archive string
	Choices []string // whole names, which lead into the archive

	before, after []string // the other inputs, and what comes with any choice
}

func (e *ChoiceError) Error() string {
	const listed = 30
	names := e.Choices[:min(listed, len(e.Choices))]
	if more := len(e.Choices) - listed; more > 0 {
		names = append(slices.Clip(names), fmt.Sprintf("and %d more", more))
	}
	return fmt.Sprintf("%s holds several files to open; name one of them: %s", e.Archive, strings.Join(names, ", "))
}

// Inputs returns all the inputs, with a choice in the place of its archive.
func (e *ChoiceError) Inputs(choice string) []string {
	return slices.Concat(e.before, []string{choice}, e.after)
}

// ExpandArchives replaces each archive among some inputs with the files in it that are opened: its
// scene, or else its model and the dance, camera and music that come with it.
func ExpandArchives(files loaders.Files, inputs []string) (expanded []string, err error) {
	isNamed := func(kind Kind) bool {
		return slices.ContainsFunc(inputs, func(input string) bool { return KindOf(input) == kind })
	}
	for i, input := range inputs {
		if KindOf(input) != ArchiveFile {
			expanded = append(expanded, input)
			continue
		}
		archive := Join("", input)
		if found, err := loaders.Resolve(files, ".", archive); err == nil { // else listing it says what is wrong
			archive = found
		}
		held, err := ListArchive(files, archive)
		if err != nil {
			return nil, err
		}
		choices, companions := held.inputs(files, isNamed(MotionFile))
		companions = slices.DeleteFunc(companions, func(name string) bool { return KindOf(name) == SoundFile && isNamed(SoundFile) })
		switch {
		case len(choices) > 1:
			return nil, &ChoiceError{archive, choices, expanded, slices.Concat(companions, inputs[i+1:])}
		case len(choices) == 0 && len(held[ArchiveFile]) > 0:
			return nil, fmt.Errorf("%s holds another archive, %s; unpack the outer one first", archive, held[ArchiveFile][0])
		case len(choices) == 0:
			return nil, fmt.Errorf("%s holds no model, motion or scene", archive)
		}
		expanded = slices.Concat(expanded, choices, companions)
	}
	return expanded, nil
}

// Contents are the files in an archive by their kind, each list in the order of their names.
type Contents map[Kind][]string

// ListArchive returns what a ZIP archive holds, in all of its folders.
func ListArchive(files loaders.Files, archive string) (Contents, error) {
	if Extension(archive) != ".zip" {
		return nil, fmt.Errorf("%s: only ZIP archives are read in place; unpack it, and open the files in it", archive)
	}
	held := Contents{}
	for folders := []string{archive}; len(folders) > 0; folders = folders[1:] {
		entries, err := files.ReadDir(folders[0])
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if name := folders[0] + "/" + entry.Name(); entry.IsDir() {
				folders = append(folders, name)
			} else {
				held[KindOf(name)] = append(held[KindOf(name)], name)
			}
		}
	}
	for _, names := range held {
		slices.Sort(names)
	}
	return held, nil
}

func withSuffix(names []string, suffixes ...string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return !slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(strings.ToLower(name), suffix) })
	})
}

// Scenes returns the files that stand for a whole scene.
func (c Contents) Scenes() []string {
	return slices.Concat(withSuffix(c[SceneFile], SceneExtension), withSuffix(c[ScriptFile], ".mdf"))
}

// Models leaves out a PMD that stands for the PMX beside it, and the .x props and effects that come with a character.
func (c Contents) Models(files loaders.Files) []string {
	models := slices.DeleteFunc(withSuffix(c[ModelFile], ".pmx", ".pmd"), func(name string) bool { return loaders.ModelSource(files, name) != name })
	if len(models) == 0 {
		return c[ModelFile]
	}
	return models
}

// inputs returns the files of which one is opened, and those that come with it. A model brings no dance if the user has one.
func (c Contents) inputs(files loaders.Files, hasMotion bool) (choices, companions []string) {
	if scenes := c.Scenes(); len(scenes) > 0 {
		return scenes, nil
	}
	models := c.Models(files)
	if len(models) > 0 && hasMotion {
		return models, nil
	}
	dances, beside, cameras := sortMotions(files, withSuffix(c[MotionFile], ".vmd"))
	choices = models
	switch {
	case len(models) > 0 && len(dances) == 1:
		companions = dances
	case len(models) > 0: // with several, or none, its motions are expressions and samples
		return models, nil
	case len(dances) > 0:
		choices = dances
	case len(cameras) > 0:
		choices, cameras = cameras, nil
	case len(beside) > 0:
		choices, beside = beside[:1], beside[1:]
	default:
		return slices.Concat(c[MotionFile], c[SoundFile]), nil
	}
	return choices, slices.Concat(companions, beside, cameras[:min(1, len(cameras))], c.music(files))
}

// music returns the largest sound, if any, since the others are effects or samples.
func (c Contents) music(files loaders.Files) []string {
	if len(c[SoundFile]) == 0 {
		return nil
	}
	size := func(name string) int64 {
		if info, err := statFile(files, name); err == nil {
			return info.Size()
		}
		return 0
	}
	return []string{slices.MaxFunc(c[SoundFile], func(a, b string) int { return cmp.Compare(size(a), size(b)) })}
}

// Accompanies reports that a motion which moves so many bones is one of the face or the eyes, beside one that moves so many.
func Accompanies(bones, danceBones int) bool {
	const mostOfAFace = 6 // eyes, a tongue and teeth
	return bones <= mostOfAFace && 3*bones < danceBones
}

// sortMotions tells motions of the body from those of the face or the light, and of the camera. Poses are none of them.
func sortMotions(files loaders.Files, names []string) (dances, beside, cameras []string) {
	const mostRead = 32 // more are a library to choose from
	if len(names) > mostRead {
		return names, nil, nil
	}
	clips, most := make([]*motion.Clip, len(names)), 0
	for i, name := range names {
		if clip, _, err := loaders.Clip(files, name); err == nil {
			clips[i], most = clip, max(most, clip.MovingBones())
		}
	}
	for i, clip := range clips {
		switch { // one that cannot be read is offered as a dance, and says what is wrong when it is opened
		case clip == nil || clip.MovingBones() > 0 && !Accompanies(clip.MovingBones(), most):
			dances = append(dances, names[i])
		case len(clip.Camera) > 0:
			cameras = append(cameras, names[i])
		case clip.Length() > 0 || len(clip.Light) > 0:
			beside = append(beside, names[i])
		}
	}
	return dances, beside, cameras
}
