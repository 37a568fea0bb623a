//go:build !headless

// Package speaker plays a scene's sound on the system's default device, in step with its clock.
package speaker

import (
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/gen2brain/malgo"

	"github.com/kazami/kazami/internal/core/sound"
)

// The device's buffer is long enough for a machine that is busy simulating. Its delay is made up for.
const (
	rate    = 48_000
	period  = 20 * time.Millisecond
	periods = 3
)

// Speaker opens the device when there is first something to hear. Use it from one goroutine.
type Speaker struct {
	backends  []malgo.Backend // none is any
	epoch     time.Time
	transport atomic.Pointer[sound.Transport]
	failure   atomic.Pointer[error]
	closing   chan struct{}
	device    sync.WaitGroup
}

// Follow says that the scene's clock showed seconds at an instant, and runs at a speed, which is 0
// while it stands still. Call it for each frame. It returns an error once if no device can be opened.
func (s *Speaker) Follow(instant time.Time, seconds, speed float64, voices []sound.Voice) error {
	if s.closing == nil && (len(voices) == 0 || speed == 0) {
		return nil
	}
	if s.closing == nil {
		s.epoch, s.closing = instant, make(chan struct{})
		defer s.device.Go(func() { // a sound server may take seconds to answer
			if err := s.play(); err != nil {
				s.failure.Store(&err)
			}
		})
	}
	s.transport.Store(&sound.Transport{Instant: instant.Sub(s.epoch).Seconds(), Time: seconds, Speed: speed, Voices: voices})
	if failure := s.failure.Swap(nil); failure != nil {
		return *failure
	}
	return nil
}

// Close lets go of the device.
func (s *Speaker) Close() {
	if s.closing != nil {
		close(s.closing)
		s.device.Wait()
	}
}

func (s *Speaker) play() error {
	context, err := malgo.InitContext(s.backends, malgo.ContextConfig{}, nil)
	if err != nil {
		return err
	}
	defer context.Free()
	defer func() { _ = context.Uninit() }() // nothing is lost if it fails
	config := malgo.DefaultDeviceConfig(malgo.Playback)
	config.Playback.Format, config.Playback.Channels, config.SampleRate = malgo.FormatF32, 2, rate
	config.PeriodSizeInMilliseconds, config.Periods, config.Pulse.StreamNamePlayback = uint32(period.Milliseconds()), periods, "Kazami"
	follower := sound.Follower{Rate: rate, Latency: (period * periods / 2).Seconds()}
	device, err := malgo.InitDevice(context.Context, config, malgo.DeviceCallbacks{Data: func(out, _ []byte, frames uint32) {
		samples := unsafe.Slice((*float32)(unsafe.Pointer(unsafe.SliceData(out))), 2*frames)
		follower.Fill(samples, time.Since(s.epoch).Seconds(), *s.transport.Load())
	}})
	if err != nil {
		return err
	}
	defer device.Uninit()
	if err := device.Start(); err != nil {
		return err
	}
	<-s.closing
	return nil
}
