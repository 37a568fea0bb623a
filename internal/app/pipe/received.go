package pipe

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kazami/kazami/internal/app/atomicfile"
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/message"
)

// receive reads the file that a message names now, since a program may write its next sound over it at any time.
func receive(cache *asset.Cache, cue *message.Cue) {
	names := message.Files(cue.Message)
	if len(names) != 1 || cue.SentAs != "" || !standsAlone(cue.Message.Type, names[0]) {
		return
	}
	if held := asset.Receive(cache, asset.Join("", names[0])); asset.IsReceived(held) {
		cue.Message, cue.SentAs = message.MapFiles(cue.Message, func(string) string { return held }), names[0]
	}
}

// standsAlone is false for a file that refers to others, as a model or a script does.
func standsAlone(messageType, file string) bool {
	return slices.Contains([]string{"SPEAK_START", "SOUND_START", "INFOTEXT_FILE"}, messageType) ||
		slices.Contains([]asset.Kind{asset.MotionFile, asset.ImageFile, asset.LyricsFile}, asset.KindOf(file))
}

// Keeper stores the files that were received, for a recording or a scene that names them.
type Keeper struct {
	Cache  *asset.Cache
	Output string // they go into a folder beside it: take.files for take.cues
	Err    error  // the first
}

// Keep returns the name of a received file's copy on the disk, and any other name as it is.
func (k *Keeper) Keep(name string) string {
	if !asset.IsReceived(name) {
		return name
	}
	folder := strings.TrimSuffix(strings.TrimSuffix(k.Output, filepath.Ext(k.Output)), ".kazami") + ".files"
	kept := filepath.Join(folder, asset.ReceivedBase(name))
	if _, err := os.Lstat(kept); err != nil && k.Err == nil {
		data, err := asset.Files(k.Cache).ReadFile(name)
		if k.Err = cmp.Or(err, os.MkdirAll(folder, 0o777)); k.Err == nil {
			k.Err = atomicfile.Write(kept, data)
		}
	}
	return filepath.ToSlash(kept)
}

// Recording returns the lines of the cue file at path, and stores the received files that they name.
func Recording(cache *asset.Cache, path string, take []message.Cue) ([]byte, error) {
	keeper, cues := Keeper{Cache: cache, Output: path}, make([]message.Cue, len(take))
	for i, cue := range take {
		if cue.SentAs != "" {
			cue.Message = message.MapFiles(cue.Message, keeper.Keep)
		}
		cues[i] = cue
	}
	return message.FormatCues(path, cues), keeper.Err
}
