package fst

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kazami/kazami/loaders/text"
)

// Include reads the file that an %INCLUDE line in the file from names as path. The name that it
// returns appears in errors, and must be the same whenever the file is.
type Include func(from, path string) (name string, data []byte, err error)

// mostErrors is where reading gives up on a file that is hardly a script.
const mostErrors = 100

// Parse reads a script in any encoding that package text does. An error reads "file:line: cause",
// and counts any others, which [Inspect] lists. With a nil include, %INCLUDE is an error.
func Parse(name string, data []byte, include Include) (*Script, error) {
	script, problems := Inspect(name, data, include)
	switch len(problems) {
	case 0:
		return script, nil
	case 1:
		return nil, problems[0]
	}
	return nil, fmt.Errorf("%w (the first of %d errors)", problems[0], len(problems))
}

// Inspect is Parse for a checker: it returns every error, up to 100, and a script of the lines that could be read.
func Inspect(name string, data []byte, include Include) (*Script, []error) {
	s := &Script{named: map[string]int{}, slots: map[string]int{}}
	p := parser{script: s, include: include}
	start := s.stateNamed(startState)
	p.file(name, data)
	s.markCycles()
	switch {
	case len(p.problems) > 0:
	case len(s.arcs) == 0:
		s.warn(Position{name, 1}, "the script has no arcs")
	case len(s.states[start].arcs) == 0:
		s.warn(s.arcs[0].Position, "no arc leaves state %s, where a script starts", startState)
	}
	return s, p.problems
}

type parser struct {
	script   *Script
	include  Include
	open     []string // the files being read, outermost first
	includes int
	size     int
	problems []error
	stopped  bool // by a limit
}

func (p *parser) reject(err error) {
	p.problems = append(p.problems, err)
	p.stopped = p.stopped || len(p.problems) == mostErrors
}

// exceeded returns the error for a limit, past which nothing is read.
func (f *fileParser) exceeded(format string, args ...any) error {
	f.stopped = true
	return f.at.errorf(format, args...)
}

// fileParser is the state of reading one file.
type fileParser struct {
	*parser
	at       Position
	pastTop  bool // a state line has been seen, so initial values are over
	block    *block
	blockEnd int // the blank line that closed the last block
}

// block is a "from to:" line and the arcs under it so far.
type block struct {
	at       Position
	from, to string
	source   int    // the state that the latest line leaves
	latest   []*arc // the latest line and its alternatives
	damaged  bool   // an error has been reported in it
}

func (p *parser) file(name string, data []byte) {
	if !slices.Contains(p.script.files, name) {
		p.script.files = append(p.script.files, name)
	}
	source, err := text.Read(name, data)
	if err != nil {
		p.reject(err)
		return
	}
	p.size += len(data)
	p.open = append(p.open, name)
	f := fileParser{parser: p, at: Position{File: name}}
	for line := range strings.Lines(source) {
		f.at.Line++
		if err := f.line(line); err != nil {
			p.reject(err)
			f.resume()
		}
		if p.stopped {
			break
		}
	}
	f.closeBlock()
	p.open = p.open[:len(p.open)-1]
}

// resume takes the indented lines after a bad one as a block, so that one mistake gives one error.
func (f *fileParser) resume() {
	if f.block == nil {
		name := f.at.String()
		f.block = &block{at: f.at, from: name, to: name + " end"}
	}
	f.block.damaged = true
}

func (f *fileParser) line(line string) error {
	content := strings.TrimSpace(line)
	switch {
	case content == "":
		if f.block != nil {
			f.blockEnd = f.at.Line
		}
		f.closeBlock()
	case content[0] == '#':
	case len(content) > MaxText:
		return f.at.errorf("the line is longer than %d bytes", MaxText)
	case content[0] == '$' && !f.pastTop:
		f.script.initial = append(f.script.initial, f.script.assignments(f.at, content)...)
	case content[0] == '%':
		return f.directive(content)
	case strings.HasPrefix(line, content):
		f.pastTop, f.blockEnd = true, 0
		f.closeBlock()
		return f.stateLine(content)
	default:
		return f.blockLine(content)
	}
	return nil
}

func (f *fileParser) closeBlock() {
	if f.block != nil && f.block.latest == nil && !f.block.damaged {
		f.script.warn(f.block.at, "the block has no indented lines under it")
	}
	f.block = nil
}

func (f *fileParser) directive(content string) error {
	rest, found := strings.CutPrefix(content, "%INCLUDE")
	if !found {
		f.script.warn(f.at, "skipped %.40q: the only directive is %%INCLUDE(file)", content)
		return nil
	}
	f.closeBlock()
	rest = strings.TrimSpace(rest)
	if end := strings.LastIndexByte(rest, ')'); end > 0 && rest[0] == '(' {
		rest = strings.TrimSpace(rest[1:end])
	}
	path := unquote(rest)
	switch f.includes++; {
	case path == "":
		return f.at.errorf("%%INCLUDE names no file")
	case f.include == nil:
		return f.at.errorf("cannot include %q: there are no files to read here", path)
	case len(f.open) >= MaxIncludeDepth:
		return f.exceeded("includes are nested more than %d deep", MaxIncludeDepth)
	case f.includes > MaxIncludes:
		return f.exceeded("the script has more than %d includes", MaxIncludes)
	}
	name, data, err := f.include(f.at.File, path)
	if err != nil {
		return f.at.errorf("cannot include %q: %w", path, err)
	}
	if first := slices.Index(f.open, name); first >= 0 {
		return f.at.errorf("include loop: %s -> %s", strings.Join(f.open[first:], " -> "), name)
	}
	if f.size+len(data) > text.MaxSize {
		return f.exceeded("the script and its includes are over %d MiB", text.MaxSize>>20)
	}
	f.file(name, data)
	return nil
}

func (f *fileParser) stateLine(content string) error {
	fields, openQuote := splitFields(content, isSpace)
	if len(fields) == 3 && fields[2] == ":" {
		fields = []string{fields[0], fields[1] + ":"}
	}
	switch count := len(fields); {
	case count == 4 || count == 5:
		from, to := unquote(fields[0]), unquote(fields[1])
		if strings.HasSuffix(to, ":") {
			f.script.warn(f.at, "the colon is part of the state name %q; a block's arcs go on the lines below it", to)
		}
		_, err := f.addArc(f.script.stateNamed(from), from, to, fields[2:], "")
		return err
	case count == 2 && len(unquote(fields[1])) > 1 && strings.HasSuffix(unquote(fields[1]), ":"):
		f.block = &block{at: f.at, from: unquote(fields[0]), to: strings.TrimSuffix(unquote(fields[1]), ":")}
		return nil
	case content[0] == '$':
		return f.at.errorf("an initial value must come before the file's first state line")
	case count == 2 && (strings.Contains(content, "|") || strings.Contains(content, Epsilon)):
		return f.at.errorf("an arc in a block must be indented")
	case count == 2:
		return f.at.errorf(`a block opens with "from to:", which ends in a colon`)
	}
	return f.at.errorf(`expected "from to:" or "from to input output [assignments]", %s`, miscount(fields, openQuote))
}

func (f *fileParser) blockLine(content string) error {
	b := f.block
	if b == nil && f.blockEnd > 0 {
		return f.at.errorf("this indented line is outside a block: the blank line %d ended it", f.blockEnd)
	} else if b == nil {
		return f.at.errorf(`this indented line is outside a block: no "from to:" line opens one`)
	}
	content, alternative := strings.CutPrefix(content, "+")
	if alternative && b.latest == nil {
		if b.damaged {
			return nil
		}
		return f.at.errorf("a + line is an alternative to the line above, and cannot be a block's first")
	}
	fields, openQuote := splitFields(content, isSpace)
	if len(fields) > 3 || len(fields) == 0 || len(fields) == 1 && !alternative {
		problem := `expected "input output [assignments]", ` + miscount(fields, openQuote)
		if b.latest == nil {
			return f.at.errorf("%s", problem)
		}
		f.script.warn(f.at, "skipped the line: %s", problem)
		return nil
	}
	inherited := ""
	switch {
	case alternative:
		inherited = b.latest[0].Output
	case b.latest == nil:
		b.source = f.script.stateNamed(b.from)
	default:
		b.source = len(f.script.states)
		f.script.states = append(f.script.states, state{name: b.from + " -> " + b.to, hidden: true})
		for _, previous := range b.latest {
			previous.next = b.source
		}
		b.latest = nil
	}
	added, err := f.addArc(b.source, b.from, b.to, fields, inherited)
	if err == nil {
		b.latest = append(b.latest, added)
	}
	return err
}

// addArc takes the fields input, output and assignments; without the second it uses output.
func (f *fileParser) addArc(source int, from, to string, fields []string, output string) (*arc, error) {
	s := f.script
	if len(s.arcs) == MaxArcs {
		return nil, f.exceeded("the script has more than %d arcs", MaxArcs)
	}
	if len(fields) > 1 {
		output = unquote(fields[1])
	}
	if output == "" || output[0] == '|' {
		return nil, f.at.errorf("the output %.40q has no message type; write %s to send nothing", output, Epsilon)
	}
	added := &arc{Arc: Arc{f.at, from, to, unquote(fields[0]), output}, output: s.template(output), next: s.stateNamed(to)}
	var err error
	if added.input, err = s.condition(f.at, added.Input); err != nil {
		return nil, err
	}
	if len(fields) > 2 {
		added.assignments = s.assignments(f.at, fields[2])
	}
	s.arcs = append(s.arcs, added)
	s.states[source].arcs = append(s.states[source].arcs, added)
	return added, nil
}

// miscount says how many fields a line has, and the likeliest reason.
func miscount(fields []string, openQuote bool) string {
	found := fmt.Sprintf("but found %d fields", len(fields))
	if len(fields) == 1 {
		found = "but found 1 field"
	}
	switch line := strings.Join(fields, " "); {
	case openQuote:
		return found + "; a quote is not closed"
	case strings.Contains(line, " #"):
		return found + "; a comment needs its own line"
	case strings.Contains(line, "\u3000"):
		return found + "; a full-width space does not separate fields"
	case len(fields) > 3:
		return found + "; text with spaces needs straight quotes"
	}
	return found
}
