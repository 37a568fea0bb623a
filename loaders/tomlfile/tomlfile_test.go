package tomlfile_test

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/kazami/kazami/loaders/tomlfile"
)

type step int

func (s *step) UnmarshalText(text []byte) error {
	digits, seconds := strings.CutSuffix(string(text), "s")
	n, err := strconv.Atoi(digits)
	if err != nil {
		return fmt.Errorf("%q is not a time", text)
	}
	if *s = step(n); seconds {
		*s *= 60
	}
	return nil
}

func (s step) MarshalText() ([]byte, error) { return []byte(strconv.Itoa(int(s))), nil }

type Tuning struct {
	Damping *float64 `toml:"damping"`
	Gain    float32  `toml:"gain,omitempty"`
}

type controller struct {
	Tip   string `toml:"tip,required"`
	Depth int8   `toml:"depth,omitempty"`
}

type model struct {
	File string `toml:"file"`
	Tuning
	Position *[3]float64  `toml:"position"`
	IK       []controller `toml:"ik,omitempty"`
	Pins     []controller `toml:"pins,omitempty,inline"`
}

type stage struct {
	Light *Tuning `toml:"light"`
}

type document struct {
	Version int                 `toml:"version"`
	Models  []model             `toml:"model,omitempty"`
	Seed    uint64              `toml:"seed,omitempty"`
	Loop    bool                `toml:"loop,omitempty"`
	At      []step              `toml:"at,omitempty"`
	Cues    []string            `toml:"cues,omitempty"`
	Curve   [][2]float64        `toml:"curve,omitempty"`
	Keys    map[string][]string `toml:"keys,omitempty"`
	Stage   *stage              `toml:"stage"`
	Hidden  int                 `toml:"-"`
}

const sample = `version = 1
seed = 7
at = [90, 120]
cues = [
  "0 WIND_SET|*|ConstantForce=8|WindDirection=1,0,0",
  "60 MOTION_ADD|hero|wave|motions\\wave.vmd|PART|ONCE",
]

[[model]]
file = "風.pmd"
damping = 0
gain = 0.1
position = [0, 1.5, -2]
pins = [{ tip = "a" }, { tip = "b", depth = 2 }]

[[model.ik]]
tip = "left"

[[model.ik]]
tip = "right"

[[model]]
file = "b.pmd"

[[model.ik]]
tip = "claw"

[keys]
1 = ["A"]
"?" = ["B"]

[stage.light]
damping = 1e-09
`

func decode(source string) (document, tomlfile.Lines, error) {
	var doc document
	lines, err := tomlfile.Decode("s.toml", []byte(source), 1, &doc)
	return doc, lines, err
}

func TestSampleIsWrittenAsItWasRead(t *testing.T) {
	doc, _, err := decode("\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	if first, second := doc.Models[0], doc.Models[1]; first.Damping == nil || second.Damping != nil || second.Position != nil {
		t.Errorf("pointers must be nil only when absent: %+v", doc.Models)
	}
	data, err := tomlfile.Encode(doc)
	if diff := cmp.Diff(sample, string(data)); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestLines(t *testing.T) {
	_, lines, _ := decode(sample)
	for path, want := range map[string]int{
		"cues": 4, "cues[1]": 6, "model[0]": 9, "model[0].pins[1].depth": 14, "model[0].ik[1].tip": 20,
		"model[0].ik[1].depth": 19, "model[1].ik[0].tip": 26, "model[1].position[2]": 22, "stage.light.damping": 33, "nothing": 1,
	} {
		if got := lines.Line(path); got != want {
			t.Errorf("%s is on line %d, want %d", path, got, want)
		}
	}
	if !lines.Has("model[0].gain") || lines.Has("model[1].gain") {
		t.Error("Has is wrong about gain")
	}
}

func TestLenientForms(t *testing.T) {
	doc := document{Loop: true}
	_, err := tomlfile.Decode("s", []byte("version = 1.0\nat = '2s'\ncues = 'C:\\new\\a.vmd'\nstage.light.gain = 2"), 1, &doc)
	want := document{Version: 1, Loop: true, At: []step{120}, Cues: []string{`C:\new\a.vmd`}, Stage: &stage{&Tuning{Gain: 2}}}
	if diff := cmp.Diff(want, doc); err != nil || diff != "" {
		t.Error(err, diff)
	}
	if _, err := tomlfile.Decode("s", []byte("version = 1\ngain = 1"), 1, new(Tuning)); err != nil {
		t.Errorf("a type need not declare the version: %v", err)
	}
}

func TestErrors(t *testing.T) {
	const v = "version = 1\n"
	for source, want := range map[string]string{
		"":                                    "1: no version",
		"novelty = 1\nversion = 2":            "2: version 2 is newer",
		"version = 0":                         "1: there is no version 0",
		`version = "1"`:                       `1: version must be a whole number, not the text "1"`,
		v + "Seed = 1":                        `2: unknown key "Seed"; the nearest is "seed"`,
		v + "zed = 1\nabc = 2":                `2: unknown key "zed"`,
		v + "Hidden = 1":                      `2: unknown key "Hidden"`,
		v + "[[model]]\n[[model]]\ndampng=1":  `4: unknown key "dampng"; the nearest is "damping"`,
		v + "[[model]]\n[[model.ik]]\ntop=''": `4: unknown key "top"; the nearest is "tip"`,
		v + "[[model]]\n[[model.ik]]":         `3: ik[0] has no "tip"`,
		v + "[[models]]":                      `2: unknown key "models"; the nearest is "model"`,
		v + "[[model]]\n[model.ik]":           "3: ik is a list of tables: write [[model.ik]]",
		v + "[[stage]]":                       "2: stage must be a table, not a list of 1",
		v + "loop = 1":                        "2: loop must be true or false, not the number 1",
		v + "seed = 1.5":                      "2: seed must be a whole number",
		v + "seed = -1":                       "2: seed cannot be negative",
		v + "seed = 2020-01-01":               "2: seed must be a whole number, not a date",
		v + "model = [{pins=[{depth=300}]}]":  "2: depth: 300 is out of range",
		v + "[[model]]\nposition = [1, 2]":    "3: position must be a list of 3 numbers, not a list of 2",
		v + "curve = [\n[0, 1],\n[1, 2, 3]]":  "4: curve[1] must be a list of 2 numbers",
		v + "[[model]]\ndamping = nan":        "3: damping must be a finite number",
		v + "[[model]]\ngain = 1e60":          "3: gain must be a finite number",
		v + "at = [1,\n'soon']":               `3: at[1]: "soon" is not a time`,
		v + "at = 2.0":                        `2: at: "2.0" is not a time`,
		v + "seed = 1\nseed = 2":              "3: key seed is already defined",
		v + `cues = ["C:\Users\a.pmd"]`:       "2: a backslash in double quotes",
		v + `cues = ["motions\turn.vmd"]`:     "2: a backslash in double quotes",
		v + `cues = ["0 A|m\base.vmd|FULL"]`:  "2: a backslash in double quotes",
		v + "cues = [“a”]":                    "2: use straight quotes",
		v + "seed　= 1":                        "2: the line has a full-width",
		v + "loop = True":                     "2: write true or false",
		v + "seed = 0,5":                      "2: write a number with a decimal point",
		v + "curve = [[.5, 1]]":               "2: a decimal point needs a digit",
		v + "at = 2s":                         "2: text needs quotes",
		v + "seed: 1":                         "2: write key = value",
		"```toml\n" + v:                       "1: remove the ``` lines",
		v + "// note":                         "2: a comment starts with #",
	} {
		if _, _, err := decode(source); err == nil || !strings.HasPrefix(err.Error(), "s.toml:"+want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%q:\n got %v\nwant s.toml:%s", source, err, want)
		}
	}
}

func TestEncodeRefusesNaN(t *testing.T) {
	_, err := tomlfile.Encode(document{Models: []model{{Tuning: Tuning{Damping: new(math.NaN())}}}})
	if err == nil || !strings.Contains(err.Error(), "model.damping") {
		t.Errorf("got %v", err)
	}
}

func roundTrip(t rapid.TB, doc document) {
	data, err := tomlfile.Encode(doc)
	if err != nil {
		t.Fatal(err)
	}
	back, _, err := decode(string(data))
	if diff := cmp.Diff(doc, back, cmpopts.EquateEmpty()); err != nil || diff != "" {
		t.Fatalf("%v\n%s\n%s", err, diff, data)
	}
}

func TestRoundTrip(t *testing.T) {
	documents := rapid.Make[document]()
	for seed := range 200 {
		doc := documents.Example(seed)
		doc.Version, doc.Hidden = 1, 0
		roundTrip(t, doc)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(sample)
	f.Add("version=1\nmodel=[{file='a',ik=[{tip=\"\"\"\na\\tb.vmd\"\"\"}]}]\nseed='18446744073709551615'")
	f.Fuzz(func(t *testing.T, source string) {
		doc, _, err := decode(source)
		if err == nil {
			roundTrip(t, doc)
		} else if !strings.HasPrefix(err.Error(), "s.toml:") || strings.Contains(err.Error(), "\n") {
			t.Errorf("not one located line: %q", err)
		}
	})
}

func ExampleDecode() {
	var preset struct {
		Damping float64 `toml:"damping"`
	}
	_, err := tomlfile.Decode("soft.toml", []byte("version = 1\ndampening = 0.2\n"), 1, &preset)
	fmt.Println(err)
	// Output: soft.toml:2: unknown key "dampening"; the nearest is "damping"
}
