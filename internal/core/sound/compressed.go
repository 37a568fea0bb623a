package sound

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/kazami/kazami/internal/core/ffmpeg"
)

// containers leaves out playlists, which would have ffmpeg read other files.
const containers = "mp3,aac,mov,ogg,flac,wav,w64,aiff,caf,asf,matroska"

// decodeWithFFmpeg returns a clip and the seconds that the file claims, or 0. It hands ffmpeg a copy
// on the disk, since data may come from an archive and an M4A cannot be read from a pipe.
func decodeWithFFmpeg(data []byte) (clip *Clip, stated float64, err error) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	command, err := ffmpeg.Command(ctx, "-nostdin", "-hide_banner", "-nostats", "-loglevel", "level+info",
		"-protocol_whitelist", "file", "-format_whitelist", containers, "-i", "sound",
		"-map", "0:a:0", "-map_metadata", "-1", "-af", "aformat=channel_layouts=mono|stereo", "-c:a", "pcm_s16be", "-f", "au", "pipe:1")
	if err != nil {
		return nil, 0, err
	}
	if command.Dir, err = os.MkdirTemp("", "kazami-sound-"); err != nil {
		return nil, 0, err
	}
	defer func() { _ = os.RemoveAll(command.Dir) }() // the system clears its temporary files in the end
	log, err := os.Create(filepath.Join(command.Dir, "log"))
	if err != nil {
		return nil, 0, err
	}
	defer func() { _ = log.Close() }() // only ffmpeg wrote to it
	command.Stderr = log
	stream, err := command.StdoutPipe()
	if err = cmp.Or(err, os.WriteFile(filepath.Join(command.Dir, "sound"), data, 0o600)); err == nil {
		err = command.Start()
	}
	if err != nil {
		return nil, 0, err
	}
	var header auHeader
	if err = header.read(stream); err == nil {
		stated = statedSeconds(log.Name())
		if clip, err = header.readSamples(stream, stated); err != nil {
			cancel()
			_ = command.Wait() // it was stopped
			return nil, 0, err
		}
	}
	if err = cmp.Or(command.Wait(), err); err != nil {
		return nil, 0, explainFailure(log.Name(), err)
	}
	return clip, stated, nil
}

// auHeader starts a stream in Sun's AU, the simplest format that states its rate.
type auHeader struct{ Magic, Size, Bytes, Encoding, Rate, Channels uint32 }

func (h *auHeader) read(stream io.Reader) error {
	if err := binary.Read(stream, binary.BigEndian, h); err != nil {
		return err
	}
	_, err := io.CopyN(io.Discard, stream, int64(h.Size)-int64(binary.Size(h)))
	return err
}

// readSamples stops as soon as the clip is known to be past the limits.
func (h *auHeader) readSamples(stream io.Reader, stated float64) (*Clip, error) {
	clip, frameBytes := &Clip{rate: int(h.Rate)}, 2*int(h.Channels)
	block := make([]byte, blockFrames*frameBytes)
	for {
		if err := checkLimits(clip.rate, max(stated, clip.Duration())); err != nil {
			return nil, err
		}
		count, _ := io.ReadFull(stream, block) // how ffmpeg ends says whether that was all
		if count == 0 {
			return clip, nil
		}
		for end := frameBytes; end <= count; end += frameBytes {
			clip.add(frame{int16(binary.BigEndian.Uint16(block[end-frameBytes:])), int16(binary.BigEndian.Uint16(block[end-2:]))})
		}
	}
}

var (
	durationLine = regexp.MustCompile(`(?m)^\[info\]   Duration: (\d+):(\d+):([\d.]+)`)
	errorLine    = regexp.MustCompile(`\[(?:error|fatal)\] (?:sound: )?(.*)`)
)

func statedSeconds(logFile string) float64 {
	log, _ := os.ReadFile(logFile) // then it states nothing
	found := durationLine.FindSubmatch(log)
	if found == nil || bytes.Contains(log, []byte("Estimating duration from bitrate")) {
		return 0
	}
	length, _ := time.ParseDuration(fmt.Sprintf("%sh%sm%ss", found[1], found[2], found[3])) // the pattern lets only numbers through
	return length.Seconds()
}

func explainFailure(logFile string, cause error) error {
	log, _ := os.ReadFile(logFile) // then the exit status has to do
	if found := errorLine.FindSubmatch(log); found != nil {
		cause = errors.New(string(bytes.TrimSpace(found[1])))
	}
	return fmt.Errorf("not a sound file, or a damaged one (ffmpeg: %w)", cause)
}
