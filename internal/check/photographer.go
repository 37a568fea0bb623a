package check

import (
	"context"
	"image"
	"slices"

	"github.com/kazami/kazami/internal/capture"
	"github.com/kazami/kazami/render"
	"github.com/kazami/kazami/scene"
)

// Photographer renders shots with one OpenGL context and one cache of files. It keeps the latest
// scene, so that a later shot of the same timeline carries on from there.
type Photographer struct {
	studio  *capture.Studio
	cache   *scene.Cache
	digests digests

	timeline string
	scene    *scene.Scene
	failure  error // of the timeline: it also fails every later shot
	warnings []string
}

// NewPhotographer starts to open a context. If that fails, every shot says so.
func NewPhotographer() *Photographer {
	return &Photographer{studio: capture.NewStudio(), cache: capture.NewCache(), digests: digests{}}
}

// Close releases the context.
func (p *Photographer) Close() {
	p.studio.Close()
}

// Take renders one shot. It suits Options.Take.
func (p *Photographer) Take(ctx context.Context, shot Shot) (Picture, error) {
	err := p.advance(ctx, shot)
	picture := Picture{Warnings: slices.Clone(p.warnings)}
	if err != nil {
		return picture, err
	}
	renderer, err := p.studio.Renderer()
	if err != nil {
		return picture, err
	}
	if picture.Image, err = p.draw(shot); err != nil {
		return picture, err
	}
	picture.State = record(p.scene, shot, renderer, p.digests)
	return picture, nil
}

func (s Shot) source() capture.Source {
	return capture.Source{Inputs: s.Inputs, Cues: s.Cues, Seed: s.Seed, NoPhysics: s.NoPhysics}
}

func (p *Photographer) advance(ctx context.Context, shot Shot) error {
	if timeline := shot.timeline(); timeline != p.timeline || p.scene != nil && p.scene.Now() > shot.Step {
		p.timeline, p.warnings = timeline, nil
		p.scene, p.failure = shot.source().Open(p.cache, scene.Options{OnNote: p.note})
	}
	for p.failure == nil && p.scene.Now() < shot.Step {
		if err := ctx.Err(); err != nil {
			return err
		}
		p.failure = p.scene.Step()
	}
	return p.failure
}

func (p *Photographer) note(note scene.Note) {
	const most = 20
	if note.Level == scene.LevelWarning && len(p.warnings) < most && !slices.Contains(p.warnings, note.Text) {
		p.warnings = append(p.warnings, note.Text)
	}
}

func (p *Photographer) draw(shot Shot) (*image.NRGBA, error) {
	options := render.Options{Width: shot.Size.X, Height: shot.Size.Y, Transparent: shot.Transparent, Overlays: shot.Overlays}
	var camera *scene.Camera
	if shot.Camera != (Camera{}) {
		camera = new(shot.Camera.applyTo(p.scene.Camera()))
	}
	if !shot.UI {
		return p.studio.Picture(p.scene, camera, options)
	}
	session, err := shot.source().PlaySession(p.cache, shot.Step)
	if err != nil {
		return nil, err
	}
	defer session.Close()
	if camera != nil {
		session.Look(*camera)
	}
	return p.studio.Panels(session, options)
}
