package lipsync_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/japanese"

	"github.com/kazami/kazami/internal/core/lipsync"
	"github.com/kazami/kazami/rig"
)

var morphs = []string{"あ", "い", "う", "お", "open", "grin"}

var model = func() *rig.Model {
	named := &rig.Model{}
	for _, name := range morphs {
		named.Morphs = append(named.Morphs, rig.Morph{Name: name})
	}
	return named
}()

// shape returns the weights at a time, over a pose that grins.
func shape(m *lipsync.Mouth, u *lipsync.Utterance, seconds float64) string {
	weights := []float64{5: 1}
	m.Apply(weights, u, seconds)
	return fmt.Sprintf("%.2f", weights)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestTablesShapeTheMouth(t *testing.T) {
	const file = "# morphs\r\n2\r\nopen\r\nい # wide\r\n2\r\na 0.9 0.1\r\nsil\t0 0"
	lip := must(lipsync.ParseLip("a.lip", []byte(must(japanese.ShiftJIS.NewEncoder().String(file)))))
	shapes := must(lipsync.ParseShapeMap("a.shapemap", []byte("#LIP_A お\nLIP_A open\nNOLIP gone,grin\nAU6 い >0.7")))
	foreign := &lipsync.Table{Morphs: []string{"absent"}}
	u := must(lipsync.ParsePhonemes("sil,500,a,1000,sil,500"))
	for _, c := range []struct {
		mouth *lipsync.Mouth
		want  string
	}{
		{lipsync.NewMouth(nil, nil, model), "[0.50 0.00 0.00 0.00 0.00 1.00]"},
		{lipsync.NewMouth(foreign, nil, model), "[0.50 0.00 0.00 0.00 0.00 1.00]"},
		{lipsync.NewMouth(lip, nil, model), "[0.00 0.10 0.00 0.00 0.90 1.00]"},
		{lipsync.NewMouth(nil, shapes, model), "[0.00 0.00 0.00 0.00 0.50 0.00]"},
	} {
		if got := shape(c.mouth, u, 0.5); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
		for _, after := range []string{shape(c.mouth, u, 2+lipsync.Release), shape(c.mouth, u.Until(0.6), 0.6+lipsync.Release)} {
			if after != "[0.00 0.00 0.00 0.00 0.00 1.00]" {
				t.Errorf("the pose is left at %s", after)
			}
		}
	}
}

func TestBadInputNamesItsCause(t *testing.T) {
	for file, want := range map[string]string{
		"": "a.lip:1: the file ends before the number of morphs", "two": `a.lip:1: "two" is not the number`,
		"999999999999\na": "ends before a morph's name", "1\nx\n2\na 0.5\ni -1": `a.lip:5: phoneme "i": "-1" is not a weight`,
		"2 x y 2\na 1\ni 1 1": `a.lip:3: phoneme "a": "i" is not a weight`,
	} {
		if _, err := lipsync.ParseLip("a.lip", []byte(file)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %s", file, err, want)
		}
	}
	for _, sequence := range []string{"", "a", "a,x", "a,-1", "a,NaN", "a,1e99"} {
		if _, err := lipsync.ParsePhonemes(sequence); err == nil {
			t.Errorf("%q was accepted", sequence)
		}
	}
}

func TestTextGivesItsVowelsInOrder(t *testing.T) {
	mouth := lipsync.NewMouth(nil, nil, model)
	for text, want := range map[string]string{"がギぷオ": "あいうお", "ｱｵ": "あお", "Moon pig": "おい", "하이": "あい"} {
		u, seen := lipsync.FromText(text, 3), ""
		for step := range 180 {
			weights := make([]float64, len(morphs))
			mouth.Apply(weights, u, float64(step)/60)
			if top := slices.Max(weights); top > 0.3 && !strings.HasSuffix(seen, morphs[slices.Index(weights, top)]) {
				seen += morphs[slices.Index(weights, top)]
			}
		}
		if seen != want {
			t.Errorf("%s looks like %s, want %s", text, seen, want)
		}
	}
}
