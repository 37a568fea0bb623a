package loaders_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kazami/kazami/internal/corpus"
	"github.com/kazami/kazami/loaders"
)

func TestCountsEqualThoseOfAnotherParser(t *testing.T) {
	dir := corpus.Path(t, "corpus")
	lines := strings.Split(strings.TrimSpace(string(must(os.ReadFile(filepath.Join(dir, "counts.tsv"))))), "\n")
	columns := strings.Split(lines[0], "\t")
	for _, line := range lines[1:] {
		cells := strings.Split(line, "\t")
		info, err := loaders.Describe(loaders.Disk{}, filepath.ToSlash(filepath.Join(dir, cells[0])))
		if err != nil {
			t.Fatal(err)
		}
		var got map[string]json.RawMessage
		if err := json.Unmarshal(must(json.Marshal(info)), &got); err != nil {
			t.Fatal(err)
		}
		for i, column := range columns {
			if value := strings.Trim(string(got[column]), `"`); column != "file" && column != "second_parser" && value != cells[i] {
				t.Errorf("%s: %s is %q, want %q", cells[0], column, value, cells[i])
			}
		}
	}
}

func TestRealModelsKeepThePromises(t *testing.T) {
	for _, name := range corpus.Files(t, "corpus", ".pmd", ".pmx") {
		model, _, err := loaders.Model(loaders.Disk{}, filepath.ToSlash(name))
		if err != nil {
			t.Fatal(err)
		}
		checkModel(t, model)
	}
}

func TestRealClipsSurviveEncoding(t *testing.T) {
	for _, name := range corpus.Files(t, "corpus", ".vmd", ".vpd") {
		clip, _, err := loaders.Clip(loaders.Disk{}, filepath.ToSlash(name))
		if err != nil {
			t.Fatal(err)
		}
		if again := loadClip(t, must(loaders.EncodeClip(clip, ""))); fmt.Sprint(again) != fmt.Sprint(clip) {
			t.Errorf("%s changed", name)
		}
	}
}

func BenchmarkRealModel(b *testing.B) {
	name := filepath.ToSlash(corpus.Path(b, "corpus/example/gene/Gene.pmx"))
	model, _, err := loaders.Model(loaders.Disk{}, name)
	clip, _, clipErr := loaders.Clip(loaders.Disk{}, filepath.ToSlash(corpus.Path(b, "corpus/example/example_motion/walk.vmd")))
	if err != nil || clipErr != nil {
		b.Fatal(err, clipErr)
	}
	measure(b, "model", func() { _, _, _ = loaders.Model(loaders.Disk{}, name) })
	measure(b, "textures", func() { loaders.Textures(loaders.Disk{}, name, model) })
	measure(b, "match", func() { loaders.Match(clip, model) })
}
