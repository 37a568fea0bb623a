package report

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"html/template"
	"net/url"

	"github.com/kazami/kazami/internal/app/check/pixels"
	"github.com/kazami/kazami/internal/app/check/suite"
)

var (
	//go:embed page/page.html
	pageSource string
	//go:embed page/style.css
	pageStyle string
	//go:embed page/grid.js
	gridScript string
	//go:embed page/viewer.js
	viewerScript string
	//go:embed page/accept.js
	acceptScript string
)

// inlineBudget is how many bytes of pictures a page carries itself. It links to the rest, and so stays quick to open.
const inlineBudget = 16 << 20

type page struct {
	*Report
	Style  template.CSS
	Script template.JS
	Data   pageData
}

// pageData is what the page's scripts are given.
type pageData struct {
	Suite  string     `json:"suite"`
	Folder string     `json:"folder"` // empty if the page stands alone, and so has no pictures to accept
	Whole  bool       `json:"whole"`  // no other shard can lie beside it
	Groups []group    `json:"groups"`
	Shots  []pageShot `json:"shots"`
}

type pageShot struct {
	Name       string             `json:"name"`
	Status     Status             `json:"status"`
	Topic      string             `json:"topic"`
	Step       int                `json:"step"`
	Line       int                `json:"line"`
	Size       suite.Size         `json:"size"`
	Causes     []string           `json:"causes,omitempty"`
	Warnings   []string           `json:"warnings,omitempty"`
	Measure    string             `json:"measure,omitempty"`
	Difference *pixels.Difference `json:"difference,omitempty"`
	Acceptable bool               `json:"acceptable,omitempty"`
	Thumbnail  []byte             `json:"thumbnail,omitempty"`
	Pictures   Pictures           `json:"pictures"` // as URLs
}

// HTML returns the report as a page that opens offline.
func (r *Report) HTML() ([]byte, error) {
	layout, err := template.New("report").Parse(pageSource)
	if err != nil {
		return nil, err
	}
	data := pageData{Suite: slashed(r.Suite), Folder: r.Folder, Whole: r.shards() == 1, Groups: r.groups(), Shots: make([]pageShot, len(r.Shots))}
	room := inlineBudget
	for _, g := range data.Groups {
		for _, i := range g.Shots {
			s := &r.Shots[i]
			urls, err := s.urls(&room)
			if err != nil {
				return nil, err
			}
			data.Shots[i] = pageShot{s.Name, s.Status, s.Topic, s.Step, s.Line, s.Size, s.Causes, s.Warnings, s.Measure, s.Difference, s.Acceptable(), s.Thumbnail, urls}
		}
	}
	var out bytes.Buffer
	err = layout.Execute(&out, page{r, template.CSS(pageStyle), template.JS("'use strict';\n" + acceptScript + viewerScript + gridScript), data})
	return out.Bytes(), err
}

// urls takes what it carries inline out of room.
func (s *Shot) urls(room *int) (urls Pictures, err error) {
	saved, full := s.Pictures.byKind(), *room <= 0
	for kind, address := range urls.byKind() {
		if full && *saved[kind] != "" {
			*address = (&url.URL{Path: "./" + *saved[kind]}).String()
			continue
		}
		data, err := s.Picture(kind)
		if err != nil {
			return urls, err
		}
		if *room -= len(data); data != nil {
			*address = "data:image/png;base64," + base64.StdEncoding.EncodeToString(data)
		}
	}
	return urls, nil
}
