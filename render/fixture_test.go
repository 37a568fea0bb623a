package render_test

import (
	"image"
	"image/color"
	"math"
	"sync"
	"testing"

	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/corpus"
	"github.com/kazami/kazami/internal/picture/lens"
	"github.com/kazami/kazami/loaders/texture"
	"github.com/kazami/kazami/render"
	"github.com/kazami/kazami/rig"
)

var (
	newOffscreen    = render.NewOffscreen
	sharedOffscreen = sync.OnceValues(newOffscreen)
)

func offscreen(tb testing.TB) *render.Offscreen {
	tb.Helper()
	o, err := sharedOffscreen()
	if err != nil {
		corpus.Unavailable(tb, err)
	}
	return o
}

func onThread(tb testing.TB, job func(*render.Renderer) error) {
	tb.Helper()
	if err := offscreen(tb).Do(job); err != nil {
		tb.Fatal(err)
	}
}

// side is the size of a test picture.
const side = 100

func picture(tb testing.TB, frame *display.Frame, options render.Options) *image.NRGBA {
	tb.Helper()
	if options.Width == 0 {
		options.Width, options.Height = side, side
	}
	result, err := offscreen(tb).Picture(frame, options)
	if err != nil {
		tb.Fatal(err)
	}
	return result
}

var (
	black = color.NRGBA{0, 0, 0, 255}
	white = color.NRGBA{255, 255, 255, 255}
	red   = color.NRGBA{255, 0, 0, 255}
	green = color.NRGBA{0, 255, 0, 255}
	blue  = color.NRGBA{0, 0, 255, 255}
)

// builder makes a model piece by piece.
type builder struct{ *rig.Model }

func newModel(tb testing.TB, joints ...rig.Vec3) builder {
	tb.Helper()
	bones := make([]rig.Bone, len(joints))
	for i, position := range joints {
		bones[i] = rig.Bone{Parent: rig.None, Position: position}
	}
	skeleton, err := rig.NewSkeleton(bones)
	if err != nil {
		tb.Fatal(err)
	}
	return builder{&rig.Model{Skeleton: skeleton}}
}

// material covers the indices from first on, in a colour that no light changes.
func (b builder) material(first int, c color.NRGBA) *rig.Material {
	b.Materials = append(b.Materials, rig.Material{
		Shading: rig.Shading{
			Ambient: [3]float32{float32(c.R) / 255, float32(c.G) / 255, float32(c.B) / 255},
			Diffuse: [4]float32{3: float32(c.A) / 255}, EdgeColor: [4]float32{1, 0, 0, 1}, EdgeSize: 1,
		},
		FirstIndex: first, IndexCount: len(b.Indices) - first, Texture: rig.None, Sphere: rig.None, Toon: rig.None,
		GroundShadow: true, CastsShadow: true, ReceivesShadow: true,
	})
	return &b.Materials[len(b.Materials)-1]
}

// sheet adds a grid of quads that maps (u, v) to a position and a normal.
func (b builder) sheet(cells int, c color.NRGBA, at func(u, v float64) (position, normal rig.Vec3)) *rig.Material {
	first, base, row := len(b.Indices), uint32(len(b.Vertices)), uint32(cells+1)
	for y := range row {
		for x := range row {
			u, v := float64(x)/float64(cells), float64(y)/float64(cells)
			position, normal := at(u, v)
			b.Vertices = append(b.Vertices, rig.Vertex{
				Position: position.Narrow(), Normal: normal.Narrow(), UV: [2]float32{float32(u), float32(v)},
				Weights: [4]float32{float32(min(b.Skeleton.Len(), 1))}, EdgeScale: 1,
			})
			if i := base + y*row + x; x+1 < row && y+1 < row {
				b.Indices = append(b.Indices, i, i+1, i+row+1, i, i+row+1, i+row)
			}
		}
	}
	return b.material(first, c)
}

// square adds one that faces the camera.
func (b builder) square(centre rig.Vec3, half float64, c color.NRGBA) *rig.Material {
	return b.sheet(1, c, func(u, v float64) (rig.Vec3, rig.Vec3) {
		return centre.Add(rig.V(2*u-1, 1-2*v, 0).Scale(half)), rig.V(0, 0, -1)
	})
}

func (b builder) ball(centre rig.Vec3, radius float64, c color.NRGBA) *rig.Material {
	return b.sheet(48, c, func(u, v float64) (rig.Vec3, rig.Vec3) {
		ring := math.Sin(math.Pi * v)
		normal := rig.V(ring*math.Cos(2*math.Pi*u), math.Cos(math.Pi*v), ring*math.Sin(2*math.Pi*u))
		return centre.Add(normal.Scale(radius)), normal
	})
}

func (b builder) figure(textures ...*texture.Picture) display.Figure {
	pose := rig.NewPose(b.Model)
	return display.Figure{
		Alias: "model", Model: b.Model, Textures: textures, Placement: rig.Identity(),
		Bones: pose.World, Morphs: pose.Morphs, Opacity: 1, Toon: true,
	}
}

// frame shows x and y from -5 to 5, at ten pixels a unit, over black.
func (b builder) frame(textures ...*texture.Picture) *display.Frame {
	return &display.Frame{
		Figures: []display.Figure{b.figure(textures...)},
		Camera: display.View{
			Eye:      rig.Transform{Pos: rig.V(0, 0, -20), Rot: rig.NoRotation()},
			Distance: 20, FieldOfView: 2 * math.Atan(0.25) * 180 / math.Pi, Orthographic: true,
		},
		Light: display.Light{Toward: rig.V(0, 0, -1), Color: [3]float32{0.6, 0.6, 0.6}},
		Look:  display.Look{EdgeWidth: 1, Samples: 4},
	}
}

// lookDown gives a frame a perspective view of the origin from above and in front.
func lookDown(frame *display.Frame, distance float64) {
	turn := rig.AxisAngle(rig.V(1, 0, 0), 0.6)
	frame.Camera = display.View{
		Eye:      rig.Transform{Pos: turn.Rotate(rig.V(0, 0, -distance)), Rot: turn},
		Distance: distance, FieldOfView: 30,
	}
}

// tiles returns an image of equal blocks, in rows of that many.
func tiles(columns int, colors ...color.NRGBA) *texture.Picture {
	const block = 8
	result := image.NewNRGBA(image.Rect(0, 0, columns*block, len(colors)/columns*block))
	for y := range result.Rect.Dy() {
		for x := range result.Rect.Dx() {
			result.SetNRGBA(x, y, colors[y/block*columns+x/block])
		}
	}
	return texture.NewPicture(result)
}

func colorDistance(a, b color.NRGBA) int {
	gap := func(a, b uint8) int { return int(max(a, b) - min(a, b)) }
	return max(gap(a.R, b.R), gap(a.G, b.G), gap(a.B, b.B), gap(a.A, b.A))
}

// expect checks the pixel at which a point appears.
func expect(t *testing.T, frame *display.Frame, got *image.NRGBA, point rig.Vec3, want color.NRGBA) {
	t.Helper()
	x, y, _ := lens.New(frame.Camera, float64(got.Rect.Dx()), float64(got.Rect.Dy())).Project(point)
	if pixel := got.NRGBAAt(int(x), int(y)); colorDistance(pixel, want) > 2 {
		t.Errorf("at %v, pixel (%.0f, %.0f): got %v, want %v", point, x, y, pixel, want)
	}
}

// differing counts the pixels that are more than tolerance apart.
func differing(a, b *image.NRGBA, tolerance int) (count int) {
	for y := range a.Rect.Dy() {
		for x := range a.Rect.Dx() {
			if colorDistance(a.NRGBAAt(x, y), b.NRGBAAt(x, y)) > tolerance {
				count++
			}
		}
	}
	return count
}

// region returns the box round the pixels close to a colour, and their number.
func region(got *image.NRGBA, want color.NRGBA, tolerance int) (bounds image.Rectangle, count int) {
	for y := got.Rect.Min.Y; y < got.Rect.Max.Y; y++ {
		for x := got.Rect.Min.X; x < got.Rect.Max.X; x++ {
			if colorDistance(got.NRGBAAt(x, y), want) <= tolerance {
				bounds, count = bounds.Union(image.Rect(x, y, x+1, y+1)), count+1
			}
		}
	}
	return bounds, count
}

func gray(level uint8) color.NRGBA { return color.NRGBA{level, level, level, 255} }
