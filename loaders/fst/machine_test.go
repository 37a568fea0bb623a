package fst_test

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/kazami/kazami/loaders/fst"
)

// folder is a set of files to include.
type folder map[string]string

func (f folder) include(_, path string) (string, []byte, error) {
	source, present := f[path]
	if !present {
		return "", nil, fs.ErrNotExist
	}
	return path, []byte(source), nil
}

func parse(tb testing.TB, source string, files folder) *fst.Script {
	tb.Helper()
	script, err := fst.Parse("a.fst", []byte(source), files.include)
	if err != nil {
		tb.Fatal(err)
	}
	return script
}

func sent(outputs []fst.Output, err error) string {
	if err != nil {
		return err.Error()
	}
	messages := make([]string, len(outputs))
	for i, output := range outputs {
		messages[i] = output.Message
	}
	return strings.Join(messages, " ")
}

// play returns what the start and then each message sends, with semicolons between.
func play(script *fst.Script, messages ...string) string {
	globals := map[string]string{"g": "G"}
	host := fst.Host{
		Global:    func(name string) string { return globals[name] },
		SetGlobal: func(name, value string) { globals[name] = value },
		Getenv:    func(name string) string { return "env-" + name },
	}
	machine := fst.NewMachine(script)
	replies := []string{sent(machine.Start(host))}
	for _, message := range messages {
		parts := strings.Split(message, "|")
		replies = append(replies, sent(machine.Feed(host, parts[0], parts[1:]...)))
	}
	return strings.Join(replies, ";")
}

func TestLanguage(t *testing.T) {
	for _, c := range []struct{ rule, source, messages, want string }{
		{"old form", "0 1 <eps> A\n1\t0  GO  B", "GO", "A;B A"},
		{"a block runs in sequence", "0 0:\n X A\n <eps> B\n\tY C", "Y;X;X;Y;X", ";;A B;;C;A B"},
		{"the forms mix", "0 1:\n X A\n1 2 Y B\n2 0:\n Z C", "X;Y;Z;X", ";A;B;C;A"},
		{"the first match wins", "0 0 X A\n0 0 X B", "X", ";A"},
		{"one arc per message", "0 1 X A\n1 0 X B", "X;X", ";A;B"},
		{"an unmatched message is lost", "0 1 X A\n1 0 Y B", "Y;X", ";;A"},
		{"alternatives", "0 0:\n X A\n +Y B\n +Z\n <eps> C", "X;Y;Z", ";A C;B C;A C"},
		{"an alternative in the middle", "0 0:\n X A\n Y B\n +Z\n W C", "Z;X;Z;W", ";;A;B;C"},
		{"an alternative has its own assignments", "0 0:\n X A ${v}=1\n +Y\n <eps> V|${v}", "Y;X", ";A V|;A V|1"},
		{"comments leave a block open", "0 0:\n X A\n# one\n  # two\n Y B", "X;Y", ";A;B"},
		{"a bad later line is dropped", "0 0:\n X A\n LONE\n a b c d\n Y B", "X;Y", ";A;B"},
		{"quotes", `0 "my state" <eps> SAY|"it's a"|'"b" c'` + "\n'my state' 1 KEY|\" \" SPACE", "KEY| ", `SAY|it's a|"b" c;SPACE`},
		{"an open quote runs to the end", "0 1 <eps> SAY|'tis so", "", "SAY|tis so"},
		{"argument counts must agree", "0 0 X|a A\n0 0 X B", "X|a|b;X|a;X;x", ";;A;B;"},
		{"items match in any order", "0 0 X|a,b|c A", "X|b,a,z|c;X|a|b,c;X|ab|c", ";A;;"},
		{"empty arguments collapse", "0 0 X|a||b A", "X|a|b;X||a|b|", ";A;A"},
		{"punctuation keys", "0 0 KEY|, A\n0 0 KEY|| B\n0 0 KEY|$ C\n0 0 KEY|# D", "KEY|,;KEY||;KEY|$;KEY|#;KEY|a", ";A;B;C;D;"},
		{"regex groups", `0 0 @X\_Y\|(\d+),(.*)@ A|${2}|$1`, "X_Y|12,b|c", ";A|b|c|12"},
		{"a regex matches the whole message", "0 0 @a|ab$@ A", "ab;abc;zab", ";A;;"},
		{"a regex is tried on <eps>", "0 1 @.*@ A", "", "A"},
		{"a regex follows its variables", "${k}=a\n0 0 @K\\|${k}@ A ${k}=b", "K|b;K|a;K|a;K|b", ";;A;;A"},
		{"a bad regex is plain text", "0 0 @a)(b@ A", "ab;a)(b", ";;A"},
		{"comparison on entry", "${a}=1\n0 1 ${a}==2 A\n0 1 ${a}!=2 B\n1 2 $unset== C", "", "B C"},
		{"a value cannot change the operator", "${a}=x!=y\n0 1 ${a}==z A", "", ""},
		{"variables", "${a}=x,$b=${a}y\n0 1 <eps> A|${a}|$b-|${none}|$$a|${%g}|$%g|${%ENV{HOME}}", "", "A|x|xy-||$a|G|G|env-HOME"},
		{"variables in inputs", "${a}=k\n0 0 X|${a} A", "X|k;X|a", ";A;"},
		{"assignments follow the output", "${a}=0\n0 0 X A|${a}|${b} ${a}=${a}1,${b}=${a}", "X;X", ";A|0|;A|01|01"},
		{"quoted values", "${a} = \"1, 2\"\n${b}=3 4\n0 1 <eps> <eps> '${c}=5, 6'\n1 2 <eps> A|$a|$b|$c", "", "A|1, 2|3 4|5, 6"},
		{"globals can be set", "${%h}=1\n0 1 <eps> <eps> ${%g}=2\n1 2 <eps> A|${%g}${%h}", "", "A|21"},
		{"a value is not expanded twice", "${a}=$$b\n${b}=no\n0 1 <eps> A|${a}", "", "A|$b"},
		{"an output of <eps> sends nothing", "${a}=<eps>\n0 1 <eps> ${a}\n1 2 <eps> ${none}\n2 3 <eps> B", "", "B"},
		{"BOM, CRLF, Japanese indentation", "\ufeff0 1 :\r\n\u3000<eps>\u00a0SAY|あ\u3000い \r\n", "", "SAY|あ\u3000い"},
		{"Shift_JIS", "0 1 X|\x95\x5c A|\x83\x7c", "X|表", ";A|ポ"},
		{"includes share states and variables", "${a}=1\n0 1 <eps> A\n%INCLUDE(b.fst)\n2 3 <eps> C|${b}", "", "A B|1 C|2"},
		{"a quoted include", "${a}=3\n0 1 <eps> A\n %INCLUDE (\"b (1).fst\")", "", "A B|3"},
	} {
		const included = "${b}=2\n1 2 <eps> B|${a}"
		t.Run(c.rule, func(t *testing.T) {
			script := parse(t, c.source, folder{"b.fst": included, "b (1).fst": included})
			if got := play(script, strings.FieldsFunc(c.messages, func(r rune) bool { return r == ';' })...); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestComparisonIsTriedAgainAndConsumesTheMessage(t *testing.T) {
	machine, ready := fst.NewMachine(parse(t, "0 1 ${%ready}==yes A\n1 2 X B", nil)), "no"
	host := fst.Host{Global: func(string) string { return ready }}
	got := sent(machine.Start(host)) + ";" + sent(machine.Feed(host, "X"))
	ready = "yes"
	if got += ";" + sent(machine.Feed(host, "X")); got != ";;A" {
		t.Errorf("got %q", got)
	}
}

func TestRunawaysStop(t *testing.T) {
	for source, want := range map[string]string{
		"0 1 <eps> A\n1 1 ${a}!=x B":              "a.fst:2: <eps> cycle: stopped after 10000 arcs",
		"${a}=x\n\n0 0 ${a}!=y <eps> ${a}=${a}$a": "a.fst:3: a value or message has grown beyond 16384 bytes",
	} {
		machine := fst.NewMachine(parse(t, source, nil))
		if got := sent(machine.Start(fst.Host{})); !strings.HasPrefix(got, want) {
			t.Errorf("got %.100q, want %q", got, want)
		}
		if got := sent(machine.Feed(fst.Host{}, "X")); got != "" || !machine.Finished() {
			t.Errorf("the machine ran on: %q", got)
		}
	}
}

func TestJumpAndFinish(t *testing.T) {
	var host fst.Host
	machine := fst.NewMachine(parse(t, "${a}=1\n0 0:\n X A ${a}=2\n Y B\nAT_EXIT END <eps> BYE|${a}", nil))
	got := sent(machine.Start(host)) + sent(machine.Feed(host, "X"))
	if waiting := machine.Waiting(); got != "A" || machine.State() != "0 -> 0" || waiting[0].Line != 4 || machine.Finished() {
		t.Errorf("sent %q, in %q, waiting for %v", got, machine.State(), waiting)
	}
	if got := sent(machine.Jump(host, "AT_EXT")); got != `a.fst: unknown state "AT_EXT"; the nearest is "AT_EXIT"` || machine.Finished() {
		t.Error(got)
	}
	if got := sent(machine.Jump(host, "AT_EXIT")); got != "BYE|2" || machine.State() != "END" || !machine.Finished() {
		t.Errorf("sent %q, in %q", got, machine.State())
	}
	if got := sent(machine.StartAt(host, "AT_EXIT")); got != "BYE|1" {
		t.Errorf("a new start sent %q", got)
	}
}

func TestCloneIsIndependent(t *testing.T) {
	var host fst.Host
	machine := fst.NewMachine(parse(t, "0 1 X A|${n} ${n}=${n}i\n1 0 X B", nil))
	got := sent(machine.Start(host))
	clone := machine.Clone()
	for _, m := range []*fst.Machine{machine, machine, machine, clone} {
		got += sent(m.Feed(host, "X")) + ";"
	}
	if got += fmt.Sprint(machine.Variables(), clone.Variables()); got != "A|;B;A|i;A|;[{n ii}] [{n i}]" {
		t.Error(got)
	}
}

func BenchmarkFeedUnmatched(b *testing.B) {
	machine := fst.NewMachine(parse(b, strings.Repeat("0 0 RECOG_EVENT_STOP|a,b A\n0 0 @KEY\\|[0-9]@ B\n", 25), nil))
	for b.Loop() {
		if got := sent(machine.Feed(fst.Host{}, "MOTION_EVENT_ADD", "hero", "base")); got != "" {
			b.Fatal(got)
		}
	}
}

func Example() {
	script, _ := fst.Parse("demo.fst", []byte(`
0 LOOP:
    <eps> MODEL_ADD|hero|hero.pmd

LOOP LOOP:
    KEY|1 MOTION_ADD|hero|wave|wave.vmd|PART|ONCE
`), nil)
	machine := fst.NewMachine(script)
	started, _ := machine.Start(fst.Host{})
	pressed, _ := machine.Feed(fst.Host{}, "KEY", "1")
	for _, output := range append(started, pressed...) {
		fmt.Println(output.Position, output.Message)
	}
	// Output:
	// demo.fst:3 MODEL_ADD|hero|hero.pmd
	// demo.fst:6 MOTION_ADD|hero|wave|wave.vmd|PART|ONCE
}
