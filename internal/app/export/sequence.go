package export

import (
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/kazami/kazami/internal/app/atomicfile"
)

// SavePNG writes one picture.
func SavePNG(path string, picture image.Image) error {
	return atomicfile.Stream(path, func(file io.Writer) error {
		return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(file, picture)
	})
}

// sequence writes numbered pictures into a hidden folder, and moves them out when all are there.
type sequence struct {
	output   string
	staging  *atomicfile.Staging
	count    int
	warn     func(string)
	encoders errgroup.Group
}

func openSequence(output string, warn func(string)) (reel, error) {
	folder := filepath.Dir(output)
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, err
	}
	staging, err := atomicfile.NewStaging(folder + string(filepath.Separator))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", output, err)
	}
	s := &sequence{output: output, staging: staging, warn: warn}
	s.encoders.SetLimit(2)
	return s, nil
}

var numberField = regexp.MustCompile(`%(0[1-9])?d`)

// numberedName puts a frame's number in place of a field such as %04d, or else before the extension.
func numberedName(output string, frame int) string {
	name := filepath.Base(output)
	field := numberField.FindStringSubmatchIndex(name)
	if field == nil {
		extension := filepath.Ext(name)
		return fmt.Sprintf("%s_%04d%s", strings.TrimSuffix(name, extension), frame, extension)
	}
	width := 0
	if field[2] >= 0 {
		width, _ = strconv.Atoi(name[field[2]:field[3]]) // the pattern lets only digits through
	}
	return fmt.Sprintf("%s%0*d%s", name[:field[0]], width, frame, name[field[1]:])
}

func numberedPath(output string, frame int) string {
	return filepath.Join(filepath.Dir(output), numberedName(output, frame))
}

func (s *sequence) add(picture *image.NRGBA) error {
	path := s.staging.Path(numberedName(s.output, s.count))
	s.encoders.Go(func() error { return SavePNG(path, picture) })
	const checkEvery = 16 // so that a full disk ends the export early
	if s.count++; s.count%checkEvery == 0 {
		return s.encoders.Wait()
	}
	return nil
}

func (s *sequence) commit() error {
	if err := s.encoders.Wait(); err != nil {
		return err
	}
	names, targets := make([]string, s.count), make([]string, s.count)
	for frame := range s.count {
		names[frame], targets[frame] = numberedName(s.output, frame), numberedPath(s.output, frame)
	}
	if err := s.staging.Move(names, targets); err != nil {
		return err
	}
	s.warnOfOlderFrames()
	return nil
}

// warnOfOlderFrames names the end of a longer, earlier sequence, which an editor would import with this one.
func (s *sequence) warnOfOlderFrames() {
	end := s.count
	for ; ; end++ {
		if _, err := os.Lstat(numberedPath(s.output, end)); err != nil {
			break
		}
	}
	if end > s.count && s.warn != nil {
		s.warn(fmt.Sprintf("%s to %s are left from an earlier, longer sequence; delete them, or they will play after this one",
			numberedPath(s.output, s.count), numberedName(s.output, end-1)))
	}
}

func (s *sequence) discard() {
	_ = s.encoders.Wait() // reported by add or commit, or overtaken by another error
	s.staging.Remove()
}
