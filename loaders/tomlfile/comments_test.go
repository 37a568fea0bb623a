package tomlfile_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/pelletier/go-toml/v2"

	"github.com/kazami/kazami/loaders/tomlfile"
)

const commented = `# The title.
# Its second line.

version = 2 # of the format
title = """a # in
a string"""
loop = false # on purpose
start = [
  # comes first
  "A|#1", # beside A
  'B',
]
camera = { fov = 30 } # narrow

# ---- Models ----

# About the one that goes.
[[model]]
alias = "gone" # and this

[[model]] # the lead
alias = "hero"
# Why so damped.
Damping = 0.10
# Stiffness = 0.2

[[cue]]
at = "1s" # on the beat
message = "OLD"

# The end.
`

const edited = `version = 2
title = "a # in\u000Aa string"
start = ["B", "C, [x]", "A|#1"]

[camera]
fov = 31

[[model]]
alias = "hero"
Damping = 0.3

[[cue]]
at = 90
message = "NEW"
`

func TestCommentsStayWithTheirKeyOrTable(t *testing.T) {
	want := `# The title.
# Its second line.

version = 2 # of the format
# loop: on purpose
title = "a # in\u000Aa string"
start = [
  "B",
  "C, [x]",
  # comes first
  "A|#1", # beside A
]

[camera] # narrow
fov = 31

# ---- Models ----

[[model]] # the lead
alias = "hero"
# Why so damped.
Damping = 0.3
# Stiffness = 0.2

[[cue]]
at = 90 # on the beat
message = "NEW"

# The end.
`
	for _, source := range []string{commented, "\ufeff" + strings.ReplaceAll(commented, "\n", "\r\n"), want} {
		if diff := cmp.Diff(want, string(tomlfile.CommentsOf([]byte(source)).AddTo([]byte(edited)))); diff != "" {
			t.Error(diff)
		}
	}
	if tomlfile.CommentsOf([]byte(edited)) != "" {
		t.Error("a # in a string was taken for a comment")
	}
}

func FuzzCommentsChangeNoValue(f *testing.F) {
	f.Add(commented)
	f.Add("start = [[1], # a\n[]] # b\n\"a.b\".'c[0]' = 1 # c\n[[model.x]] # d")
	f.Fuzz(func(t *testing.T, source string) {
		var want, got map[string]any
		saved := tomlfile.CommentsOf([]byte(source)).AddTo([]byte(edited))
		if toml.Unmarshal([]byte(edited), &want) != nil || toml.Unmarshal(saved, &got) != nil || !cmp.Equal(want, got) {
			t.Errorf("it became\n%s", saved)
		}
	})
}
