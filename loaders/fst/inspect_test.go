package fst_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kazami/kazami/loaders/fst"
)

func TestEachMistakeGivesOneError(t *testing.T) {
	source := strings.Join([]string{
		"0 1", " X A", " Y B", "", // 1: no colon
		"1 2:", " X A", "", " Y B", " Z C", // 8: after a blank line
		"2 3 X A B C",                              // 10
		"%INCLUDE(gone.fst)",                       // 11
		"3 4:", " $a A", " +Y", " X ''", " Z LAST", // 13 and 15
	}, "\n")
	script, problems := fst.Inspect("a.fst", []byte(source), folder{}.include)
	var lines []string
	for _, problem := range problems {
		place, _, _ := strings.Cut(problem.Error(), ": ")
		lines = append(lines, strings.TrimPrefix(place, "a.fst:"))
	}
	if diff := cmp.Diff([]string{"1", "8", "10", "11", "13", "15"}, lines); diff != "" {
		t.Error(diff, problems)
	}
	if outputs := script.Outputs(); outputs[len(outputs)-1].Message != "LAST" || len(script.Warnings()) > 0 {
		t.Error(outputs, script.Warnings())
	}
	if _, err := fst.Parse("a.fst", []byte(source), folder{}.include); !strings.HasSuffix(fmt.Sprint(err), "(the first of 6 errors)") {
		t.Error(err)
	}
	if _, problems = fst.Inspect("a.fst", []byte(strings.Repeat("prose\n", 5000)), nil); len(problems) != 100 {
		t.Errorf("%d errors for a file that is no script", len(problems))
	}
}

func TestCycleStopsOnlyAMachineThatEntersIt(t *testing.T) {
	const want = `a.fst:7: <eps> cycle: "1" -> "2" -> "1" never waits`
	script := parse(t, "0 0 FINE OK\n0 1 X A\n1 2:\n <eps> B\n <eps> C\n2 9 Y C\n2 1 @.*@ D", nil)
	if warnings := script.Warnings(); len(warnings) != 1 || !strings.HasPrefix(warnings[0].Error(), want) {
		t.Fatal(warnings)
	}
	machine := fst.NewMachine(script)
	if got := sent(machine.Start(fst.Host{})) + sent(machine.Feed(fst.Host{}, "FINE")); got != "OK" {
		t.Errorf("the sound branch sent %q", got)
	}
	outputs, err := machine.Feed(fst.Host{}, "X")
	if len(outputs) != 1 || outputs[0].Message != "A" || !errors.Is(err, fst.ErrCycle) || !machine.Finished() {
		t.Errorf("entering the cycle gave %v and %v", outputs, err)
	}
}

func TestAwaitedMessagesTakeTheirArcs(t *testing.T) {
	script := parse(t, "${m}=mei\n0 1 DONE|${m}|a,b FIRST\n0 1 @R.+@ NO\n0 1 KEY|${%k} SECOND", nil)
	host := fst.Host{Global: func(string) string { return "7" }}
	machine := fst.NewMachine(script)
	_, _ = machine.Start(host)
	var got []string
	for _, message := range machine.Awaited(host) {
		got = append(got, message, sent(machine.Clone().Feed(host, message)))
	}
	if diff := cmp.Diff([]string{"DONE|mei|a,b", "FIRST", "", "", "KEY|7", "SECOND"}, got); diff != "" {
		t.Error(diff)
	}
	if inputs := script.Inputs(); len(inputs) != 2 || inputs[1].Message != "KEY|${%k}" || inputs[1].Line != 4 {
		t.Error(inputs)
	}
}

func TestAwaitedSpellsOutAnExpressionWhereItCan(t *testing.T) {
	for expression, want := range map[string]string{
		`RECOG\_EVENT\_STOP\|.*hello*`: "RECOG_EVENT_STOP|hello", `^R\|.*(天気|気温).*$`: "R|天気", `KEY\|[1-5]`: "KEY|1",
		`R\|(.*)`: "", `R\|a.+`: "", `(`: "",
	} {
		if got := fst.NewMachine(parse(t, "0 1 @"+expression+"@ A", nil)).Awaited(fst.Host{}); got[0] != want {
			t.Errorf("%s: got %q, want %q", expression, got[0], want)
		}
	}
}
