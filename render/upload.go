package render

import (
	"image"
	"slices"
	"time"

	"github.com/go-gl/gl/v3.3-core/gl"

	pictures "github.com/kazami/kazami/loaders/texture"
	"github.com/kazami/kazami/render/internal/gpu"
)

// How long a progressive draw spends on textures, and then on stand-ins for those that it did not finish.
const (
	uploadBudget  = 50 * time.Millisecond
	standInBudget = 30 * time.Millisecond
)

// transfer uploads one texture over several draws. A goroutine makes each level, and waits until it has been sent.
type transfer struct {
	gpu.Objects
	to         *texture
	id         uint32
	levels     chan *image.NRGBA
	sent, stop chan struct{}

	level      *image.NRGBA // or nil between two
	index, row int
}

func newTransfer(to *texture) *transfer {
	x := &transfer{
		Objects: to.Sibling(), to: to,
		levels: make(chan *image.NRGBA, 1), sent: make(chan struct{}, 1), stop: make(chan struct{}),
	}
	x.id = x.NewTexture(gl.TEXTURE_2D)
	go func() {
		defer release(to.picture)
		defer close(x.levels)
		for level := range to.levels {
			x.levels <- level
			select {
			case <-x.sent:
			case <-x.stop:
				return
			}
		}
	}()
	return x
}

// advance works until the texture is whole, which it reports, or until late is closed.
func (x *transfer) advance(late <-chan struct{}) bool {
	gpu.BindTexture(gpu.UploadUnit, x.id)
	for {
		if x.level == nil {
			select {
			case x.level = <-x.levels:
			case <-late:
				return false
			}
		}
		if x.level == nil {
			x.to.arrive(x)
			return true
		}
		x.sendBand()
		select {
		case <-late:
			return false
		default:
		}
	}
}

func (x *transfer) sendBand() {
	const bandBytes = 2 << 20
	index, size := int32(x.index), x.level.Rect.Size()
	if x.row == 0 {
		gl.TexImage2D(gl.TEXTURE_2D, index, gl.RGBA8, int32(size.X), int32(size.Y), 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
	}
	rows := min(bandBytes/(4*size.X), size.Y-x.row)
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, int32(x.level.Stride/4))
	gl.TexSubImage2D(gl.TEXTURE_2D, index, 0, int32(x.row), int32(size.X), int32(rows), gl.RGBA, gl.UNSIGNED_BYTE, gpu.Address(x.level.Pix[x.row*x.level.Stride:]))
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, 0)
	if x.row += rows; x.row == size.Y {
		x.level, x.index, x.row = nil, x.index+1, 0
		x.sent <- struct{}{}
	}
}

// arrive takes over what a finished transfer made.
func (t *texture) arrive(x *transfer) {
	t.id, t.Objects, x.Objects = x.id, x.Objects, t.Objects
	t.dropInterim()
}

// dropInterim releases all that serves only until the texture is whole.
func (t *texture) dropInterim() {
	if t.transfer != nil {
		close(t.transfer.stop)
		t.transfer.Release()
	}
	if t.standIn != nil {
		t.standIn.Release()
	}
	t.transfer, t.standIn, t.miniature = nil, nil, nil
}

// after returns a channel that is closed once some time has passed.
func after(wait time.Duration) <-chan struct{} {
	late := make(chan struct{})
	time.AfterFunc(wait, func() { close(late) })
	return late
}

// missingTextures lists those that the figures need and that are not whole yet.
func (p *pass) missingTextures() (missing []*texture) {
	for i := range p.figures {
		for j := range p.figures[i].parts {
			a := &p.figures[i].parts[j]
			for _, t := range [...]*texture{a.base, a.sphere} {
				if t != nil && t.id == 0 && !slices.Contains(missing, t) {
					missing = append(missing, t)
				}
			}
		}
	}
	return missing
}

// releaseUnseen lets go of the pictures of hidden materials. Most are never revealed, and the rest can be decoded again.
func (p *pass) releaseUnseen(needed []*texture) {
	for key, entry := range p.textures.entries {
		if entry.value.id == 0 && !slices.ContainsFunc(needed, func(t *texture) bool { return t.picture == key.picture }) {
			release(key.picture)
		}
	}
}

// uploadSome spends a draw's budget on the missing textures, and reports whether that was enough. If not, stand-ins
// take the place of the rest, and a material that has not even those is left out.
func (p *pass) uploadSome(missing []*texture) bool {
	if len(missing) == 0 {
		return true
	}
	late := after(p.uploadBudget)
	for ; len(missing) > 0; missing = missing[1:] {
		t := missing[0]
		if t.transfer == nil {
			t.transfer = newTransfer(t)
		}
		if !t.transfer.advance(late) {
			break
		}
	}
	makeStandIns(missing)
	substitute := func(t **texture) bool {
		if *t == nil || (*t).id != 0 {
			return true
		}
		*t = (*t).standIn
		return *t != nil
	}
	for i := range p.figures {
		f := &p.figures[i]
		parts := f.parts
		f.parts = f.parts[:0]
		for _, a := range parts {
			if substitute(&a.base) && substitute(&a.sphere) {
				f.parts = append(f.parts, a)
			}
		}
	}
	return len(missing) == 0
}

// makeStandIns shrinks pictures on another goroutine, since one that has been released must be decoded first.
func makeStandIns(textures []*texture) {
	orders := map[chan *image.NRGBA]*pictures.Picture{}
	for _, t := range textures {
		if t.miniature == nil {
			t.miniature = make(chan *image.NRGBA, 1)
			orders[t.miniature] = t.picture
		}
	}
	go func() {
		for result, picture := range orders {
			result <- miniature(picture.Pixels())
		}
	}()
	late := after(standInBudget)
	for _, t := range textures {
		if t.standIn != nil {
			continue
		}
		if len(t.miniature) == 0 {
			select {
			case small := <-t.miniature:
				t.miniature <- small
			case <-late:
				continue
			}
		}
		key := textureKey{pictures.NewPicture(<-t.miniature), t.use}
		t.standIn = &texture{Objects: t.Sibling(), textureKey: key, limits: t.limits, opaque: t.opaque}
	}
}

// miniature picks a few of an image's pixels, in a time that does not depend on its size.
func miniature(source *image.NRGBA) *image.NRGBA {
	const side = 128
	from := source.Rect.Size()
	to := image.Pt(min(from.X, side), min(from.Y, side))
	result := image.NewNRGBA(image.Rectangle{Max: to})
	for y := range to.Y {
		row := source.Pix[(2*y+1)*from.Y/(2*to.Y)*source.Stride:]
		for x := range to.X {
			copy(result.Pix[y*result.Stride+4*x:][:4], row[(2*x+1)*from.X/(2*to.X)*4:])
		}
	}
	return result
}
