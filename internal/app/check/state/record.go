package state

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/kazami/kazami/internal/app/check/suite"
	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
)

// Record notes what shapes a shot's picture, the likeliest causes of a change first. It holds no
// folder names, so that it is the same in every checkout.
func Record(subject *engine.Scene, shot suite.Shot, renderer string, known Digests) *State {
	var frame display.Frame
	subject.Capture(&frame)
	r := recorder{&State{Renderer: renderer, Samples: frame.Look.Samples, Step: subject.Now()}}
	r.add("", "time", "step "+strconv.Itoa(subject.Now()))
	r.add("", "physics", strconv.FormatBool(subject.Physics()))
	r.add("", "seed", strconv.Itoa(subject.Document().Seed))
	for _, model := range subject.Models() {
		for _, group := range model.Groups() {
			owner := group.Tag()
			if len(subject.Models()) > 1 {
				owner = model.Alias() + ":" + owner
			}
			r.group(subject, owner, group)
		}
		r.layers(model)
		for _, controller := range model.Solver().Controllers() {
			r.addAll(model.Alias(), "IK "+controller.Name+" ", param.Assignments(param.ControllerOf(controller)))
		}
	}
	for _, figure := range frame.Figures {
		alias := cmp.Or(figure.Alias, "(stage)")
		r.Models = append(r.Models, poseOf(alias, figure, subject.Model(figure.Alias)))
		r.add(alias, "opacity", fmt.Sprint(figure.Opacity))
		if model := subject.Model(figure.Alias); model != nil {
			r.add(alias, "hidden materials", fmt.Sprint(param.Or(model.Tuning().Hidden, nil)))
		}
		digest := known.of(figure)
		r.addDigest(alias, "mesh", digest.mesh)
		r.addDigest(alias, "materials", digest.materials)
		r.addDigest(alias, "textures", digest.textures)
	}
	r.view(shot.Camera.ApplyTo(subject.Camera()), shot, &frame)
	r.shown(&frame.Show)
	return r.State
}

// poseOf takes a nil running model for a stage.
func poseOf(alias string, figure display.Figure, running *engine.Model) Model {
	model := Model{Alias: alias, Morphs: map[string]float64{}}
	for i, joint := range figure.Bones {
		world := figure.Placement.Mul(joint)
		q := world.Rot.Mirror()
		model.Bones = append(model.Bones, Bone{
			Name:     figure.Model.Skeleton.Bones()[i].Name,
			Position: PositionOf(world),
			Rotation: [4]float64{round(q.X, 5), round(q.Y, 5), round(q.Z, 5), round(q.W, 5)},
			Parent:   figure.Model.Skeleton.Bones()[i].Parent,
			Sways:    running != nil && running.GroupOf(i) != nil,
		})
	}
	for i, weight := range figure.Morphs {
		if weight = round(weight, 4); weight != 0 {
			model.Morphs[figure.Model.Morphs[i].Name] = weight
		}
	}
	return model
}

// PositionOf returns a joint's position as a Bone holds it.
func PositionOf(world rig.Transform) [3]float64 {
	p := param.VectorOf(world.Pos.Scale(rig.CentimetresPerUnit))
	return [3]float64{round(p[0], 3), round(p[1], 3), round(p[2], 3)}
}

func round(value float64, decimals int) float64 {
	scale := math.Pow10(decimals)
	return math.Round(value*scale)/scale + 0 // never -0
}

type recorder struct{ *State }

var longNumber = regexp.MustCompile(`-?\d+\.\d{6,}(?:e-\d+)?`)

// The last digits of a number are noise in a cause, unless no others differ. Beyond the exact ones, machines disagree.
const shortDecimals, exactDecimals = 5, 12

// shorten rounds the numbers in a text.
func shorten(text string, decimals int) string {
	return longNumber.ReplaceAllStringFunc(text, func(digits string) string {
		number, _ := strconv.ParseFloat(digits, 64)
		return param.FormatNumber(round(number, decimals))
	})
}

func (r recorder) add(owner, name, text string) {
	value := Value{Owner: owner, Name: name, Text: shorten(text, shortDecimals)}
	if exact := shorten(text, exactDecimals); exact != value.Text {
		value.Exact = exact
	}
	r.Values = append(r.Values, value)
}

func (r recorder) addAll(owner, prefix string, assignments []string) {
	for _, assignment := range assignments {
		name, text, _ := strings.Cut(assignment, "=")
		r.add(owner, prefix+name, cmp.Or(text, "none"))
	}
}

func (r recorder) addOptional(owner, name, text string) {
	r.Values = append(r.Values, Value{Owner: owner, Name: name, Text: text, Optional: true})
}

func (r recorder) addDigest(owner, name, digest string) {
	r.Values = append(r.Values, Value{Owner: owner, Name: name, Text: digest, Digest: true})
}

func (r recorder) group(subject *engine.Scene, owner string, group *engine.Group) {
	table := group.Describe()
	r.addOptional(owner, "chain group "+group.Tag(), "")
	for i, wind := range table.Winds {
		if blowing, ok := group.Sim().WindState(i); ok && blowing.Shared {
			wind.WindValues = param.WindValuesOf(blowing.Params)
		}
		prefix := ""
		if i > 0 {
			prefix = fmt.Sprintf("wind %d ", i)
		}
		r.addAll(owner, prefix, param.Assignments(wind))
	}
	var effects []string
	for _, effect := range group.Sim().AppendEffects(nil) {
		effects = append(effects, fmt.Sprintf("%s %.3g", cmp.Or(subject.Alias(effect.Handle), effect.Kind.String()), effect.Value))
	}
	r.add(owner, "gusts and multipliers", cmp.Or(strings.Join(effects, ", "), "none"))
	r.addAll(owner, "chain ", param.Assignments(table))
	var colliders []string
	for _, collider := range table.Colliders {
		colliders = append(colliders, param.Assignments(collider)...)
	}
	digest := func(decimals int) string { return digestOfText(shorten(fmt.Sprint(colliders), decimals)) }
	r.Values = append(r.Values, Value{Owner: owner, Name: "colliders", Text: digest(shortDecimals), Exact: digest(exactDecimals), Digest: true})
}

func (r recorder) layers(model *engine.Model) {
	for i := range model.Mixer().Len() {
		layer := model.Mixer().Layer(i)
		name := "layer " + layer.Alias
		if layer.Fading { // its alias may already be playing again
			name = "fading " + name
		}
		r.addOptional(model.Alias(), name, path.Base(model.MotionFile(i)))
		r.addAll(model.Alias(), name+" ", []string{
			fmt.Sprint("frame=", layer.Shown), fmt.Sprint("part=", layer.Part), fmt.Sprint("loop=", layer.Loop),
			fmt.Sprint("mode=", layer.Mode), fmt.Sprint("rate=", layer.Rate), fmt.Sprint("priority=", layer.Priority),
		})
	}
}

func (r recorder) view(camera engine.Camera, shot suite.Shot, frame *display.Frame) {
	r.addAll("", "", []string{
		"camera target=" + camera.Target.String(), "camera rotation=" + camera.Rotation.String(),
		fmt.Sprint("camera distance=", camera.Distance), fmt.Sprint("camera fov=", camera.FieldOfView),
		"light direction=" + param.VectorOf(frame.Light.Toward).String(), fmt.Sprint("light colour=", frame.Light.Color),
		fmt.Sprint("background=", frame.Stage.Background), fmt.Sprint("grid=", frame.Stage.Grid),
		fmt.Sprint("edge width=", frame.Look.EdgeWidth), fmt.Sprint("shadow density=", frame.Look.ShadowDensity),
		fmt.Sprint("self shadow=", frame.Look.SelfShadow),
		"overlays=" + strings.Join(shot.Overlays.Names(), ","), fmt.Sprint("ui=", shot.UI), fmt.Sprint("transparent=", shot.Transparent),
	})
	r.addDigest("", "stage images", digestOfImages(frame.Stage.Floor, frame.Stage.Wall, frame.Stage.Border))
}
