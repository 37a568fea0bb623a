package check

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"html/template"
	"image"
	"slices"
	"time"

	"golang.org/x/image/draw"
)

var (
	//go:embed report/page.html
	pageSource string
	//go:embed report/style.css
	pageStyle string
	//go:embed report/script.js
	pageScript string
)

type page struct {
	*Report
	Style   template.CSS
	Script  template.JS
	Verdict Status // the worst
	Took    time.Duration
	Cards   []card // all that did not simply pass, the worst first
	Passed  []card
}

type card struct {
	Result
	Expected, Actual, Marked, Thumbnail template.URL
}

// HTML returns the report as one page that needs no other file.
func (r *Report) HTML() ([]byte, error) {
	layout, err := template.New("report").Parse(pageSource)
	if err != nil {
		return nil, err
	}
	p := page{Report: r, Style: template.CSS(pageStyle), Script: template.JS(pageScript), Verdict: Passed, Took: r.Elapsed.Round(10 * time.Millisecond)}
	for _, result := range r.Results {
		c := card{result, dataURL(result.expected), dataURL(result.actual), dataURL(result.difference), dataURL(result.thumbnail)}
		if result.Status == Passed {
			p.Passed = append(p.Passed, c)
		} else {
			p.Cards = append(p.Cards, c)
		}
	}
	slices.SortStableFunc(p.Cards, func(a, b card) int { return slices.Index(worstFirst, a.Status) - slices.Index(worstFirst, b.Status) })
	if len(p.Cards) > 0 {
		p.Verdict = p.Cards[0].Status
	}
	var out bytes.Buffer
	err = layout.Execute(&out, p)
	return out.Bytes(), err
}

func dataURL(png []byte) template.URL {
	if png == nil {
		return ""
	}
	return template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(png))
}

func thumbnail(picture *image.NRGBA) image.Image {
	const side = 200
	size := picture.Rect.Size()
	longest := max(size.X, size.Y)
	if longest <= side {
		return picture
	}
	small := image.NewRGBA(image.Rect(0, 0, max(1, size.X*side/longest), max(1, size.Y*side/longest)))
	draw.BiLinear.Scale(small, small.Rect, picture, picture.Rect, draw.Src, nil)
	return small
}
