package export

import (
	"context"
	"image"
	"slices"

	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/rig"
)

// film takes a movie's pictures from a scene, in rising order.
type film struct {
	Movie
	subject         *engine.Scene
	painter         Painter
	frame, previous display.Frame
	// sequel is what follows the end of a loop. Its first frames fade from that into their own course, so that
	// both position and speed carry across the seam.
	sequel []*display.Frame
}

// capture plays on to a frame's time, which may lie between two steps.
func (f *film) capture(ctx context.Context, index int, into *display.Frame) error {
	engine.ControlOf(f.subject).ShowFrom(f.Camera)
	step, share := rateOf(f.FPS).time(index)
	if share < 1 {
		if err := RunTo(ctx, f.subject, f.From+step-1); err != nil {
			return err
		}
		f.subject.Capture(&f.previous)
	}
	if err := RunTo(ctx, f.subject, f.From+step); err != nil {
		return err
	}
	if f.subject.Capture(into); share < 1 {
		into.BlendFrom(&f.previous, share)
	}
	if f.Camera != nil {
		into.Camera = f.Camera.View()
	}
	return nil
}

// fork returns a film that goes on by itself from where f is.
func (f *film) fork() *film {
	return &film{Movie: f.Movie, subject: f.subject.Fork(f.subject.Snapshot()), painter: f.painter, sequel: f.sequel}
}

func (f *film) captureSequel(ctx context.Context) error {
	scout := f.fork()
	f.sequel = make([]*display.Frame, max(min(f.frames()/2, rateOf(f.FPS).framesIn(longestSeam)), 1))
	for i := range f.sequel {
		f.sequel[i] = &display.Frame{}
		if err := scout.capture(ctx, f.frames()+i, f.sequel[i]); err != nil {
			return err
		}
	}
	return nil
}

func (f *film) picture(ctx context.Context, index int) (*image.NRGBA, error) {
	if err := f.capture(ctx, index, &f.frame); err != nil {
		return nil, err
	}
	if index >= len(f.sequel) {
		return f.painter.Frame(f.subject, &f.frame, f.Picture)
	}
	// Models and the camera move from the one to the other. All else, such as light, text and particles, dissolves.
	share := seamShare(index, len(f.sequel))
	after, err := f.painter.Frame(f.subject, meet(f.sequel[index], &f.frame, share), f.Picture)
	if err != nil {
		return nil, err
	}
	picture, err := f.painter.Frame(f.subject, &f.frame, f.Picture)
	if err == nil {
		dissolve(picture, after, 1-share)
	}
	return picture, err
}

// meet takes a frame's camera and poses back toward another's, and returns a copy of that other which has them too.
func meet(from, to *display.Frame, share float64) *display.Frame {
	met, a, b := *from, from.Camera, &to.Camera
	b.Eye, b.Distance, b.FieldOfView = a.Eye.Lerp(b.Eye, share), lerp(a.Distance, b.Distance, share), lerp(a.FieldOfView, b.FieldOfView, share)
	met.Camera, met.Figures = *b, slices.Clone(from.Figures)
	for i := range met.Figures {
		was := &met.Figures[i]
		if at := slices.IndexFunc(to.Figures, func(is display.Figure) bool { return is.Alias == was.Alias && is.Model == was.Model }); at >= 0 {
			blendPose(was, &to.Figures[at], share)
			*was = to.Figures[at]
		}
	}
	return &met
}

// blendPose goes joint by joint, so that limbs keep their length however much the poses differ.
func blendPose(was, is *display.Figure, share float64) {
	is.Placement, is.Opacity = was.Placement.Lerp(is.Placement, share), lerp(was.Opacity, is.Opacity, share)
	own, bones := slices.Clone(is.Bones), is.Model.Skeleton.Bones()
	for _, bone := range is.Model.Skeleton.Order() {
		if parent := bones[bone].Parent; parent == rig.None {
			is.Bones[bone] = was.Bones[bone].Lerp(own[bone], share)
		} else {
			local := was.Bones[parent].Inverse().Mul(was.Bones[bone]).Lerp(own[parent].Inverse().Mul(own[bone]), share)
			is.Bones[bone] = is.Bones[parent].Mul(local)
		}
	}
	for i := range is.Morphs {
		is.Morphs[i] = lerp(was.Morphs[i], is.Morphs[i], share)
	}
}

// dissolve mixes a share of another picture into one. Colours count by their alpha.
func dissolve(picture, other *image.NRGBA, share float64) {
	for i := 0; i < len(picture.Pix); i += 4 {
		a, b := picture.Pix[i:i+4], other.Pix[i:i+4]
		alpha := lerp(float64(a[3]), float64(b[3]), share)
		if [4]byte(a) == [4]byte(b) || alpha == 0 {
			continue
		}
		for c := range 3 {
			a[c] = uint8(lerp(float64(a[c]), float64(b[c]), share*float64(b[3])/alpha) + 0.5)
		}
		a[3] = uint8(alpha + 0.5)
	}
}

// samples draws a few frames from across the movie, and leaves f where it is.
func (f *film) samples(ctx context.Context) ([]*image.NRGBA, error) {
	const most = 6
	scout, count := f.fork(), min(f.frames(), most)
	pictures := make([]*image.NRGBA, count)
	for i := range pictures {
		var err error
		if pictures[i], err = scout.picture(ctx, (2*i+1)*f.frames()/(2*count)); err != nil {
			return nil, err
		}
	}
	return pictures, nil
}
