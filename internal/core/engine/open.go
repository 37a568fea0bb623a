package engine

import (
	"cmp"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/script"
	"github.com/kazami/kazami/internal/core/timeline"
	"github.com/kazami/kazami/sim"
)

// New loads a document's files and returns the scene as it is before step 0.
func New(cache *asset.Cache, doc *document.Document, options Options) (*Scene, error) {
	options.NoPhysics, options.Cues = options.NoPhysics || doc.NoPhysics, timeline.Sorted(options.Cues)
	doc = doc.Sorted()
	doc.NoPhysics = false
	return Start(cache, doc, Setup{Options: options})
}

// Setup is Options and what an editor adds to them.
type Setup struct {
	Options
	OmitMissing bool // leave out what Lenient does, but still fail a step for a failed message
	Journal     Journal
}

// Start is New for a document and cues that are sorted and never change.
func Start(cache *asset.Cache, doc *document.Document, setup Setup) (s *Scene, err error) {
	if err := doc.Check(); err != nil {
		return nil, err
	}
	options := setup.Options
	options.Cues = nil
	if setup.Lenient || setup.OmitMissing {
		s, err = buildAvailable(cache, doc, options)
	} else {
		s, err = build(cache, doc, options)
	}
	if err != nil {
		return nil, err
	}
	s.follow(doc, setup.Cues)
	s.journal = setup.Journal
	return s, nil
}

func build(cache *asset.Cache, doc *document.Document, options Options) (*Scene, error) {
	s := blank(cache, options)
	s.state = state{scripts: script.New(doc.Seed), surroundings: defaultSurroundings(), seen: map[sighting]bool{}}
	s.air.open = sim.NewOpenAir(int32(doc.Seed))
	frameModels(s)
	if err := s.adopt(doc); err != nil {
		return nil, err
	}
	if doc.Script != "" {
		if err := openContent(s, doc.Script); err != nil {
			return nil, param.AtKey(err, "script")
		}
	}
	if err := buildStage(s); err != nil {
		return nil, param.AtKey(err, param.Stage)
	}
	for i := range doc.Models {
		if err := buildModel(s, &doc.Models[i]); err != nil {
			return nil, param.AtItem(err, param.Models, i)
		}
	}
	for _, m := range doc.Start {
		s.enqueue(queued{message: m, origin: fromUser, source: "start", folder: doc.Folder})
	}
	if doc.Camera.Motion != "" {
		if err := playCamera(s, doc.Camera.Motion); err != nil {
			return nil, param.AtKey(err, "camera.motion")
		}
	}
	if doc.Stage.LightMotion != "" {
		if err := playLight(s, doc.Stage.LightMotion); err != nil {
			return nil, param.AtKey(err, "stage.light_motion")
		}
	}
	if err := cmp.Or(checkGoals(s, doc), checkFanBones(s, doc.Fans), checkKeyedPresets(s, doc.Tracks), loadMusic(s, doc.Music)); err != nil {
		return nil, err
	}
	return s, nil
}

// Open returns the document that a list of inputs describes: see [document.Document.Add].
func Open(cache *asset.Cache, inputs ...string) (*document.Document, error) {
	doc := &document.Document{}
	if err := doc.Add(Opening(cache, ""), inputs...); err != nil {
		return nil, err
	}
	return doc, nil
}

// Opening is the way to add inputs that refuses a scene file unless it can be built. Motions go to the model with that alias.
func Opening(cache *asset.Cache, model string) document.Opening {
	return document.Opening{Cache: cache, Model: model, Verify: func(doc *document.Document) error {
		trial := *doc
		trial.Script = "" // it may depend on the environment, and reports its own lines
		_, err := New(cache, &trial, Options{NoMusic: true})
		return err
	}}
}
