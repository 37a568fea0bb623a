package report

import (
	"encoding/xml"
	"strings"

	"github.com/kazami/kazami/internal/app/check/suite"
)

type junitCounts struct {
	Tests    int     `xml:"tests,attr"`
	Failures int     `xml:"failures,attr"`
	Errors   int     `xml:"errors,attr"`
	Seconds  float64 `xml:"time,attr"`
}

type junitReport struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suite junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name     string        `xml:"name,attr"`
	Class    string        `xml:"classname,attr"`
	File     string        `xml:"file,attr"`
	Line     int           `xml:"line,attr"`
	Seconds  float64       `xml:"time,attr"`
	Failure  *junitProblem `xml:"failure"`
	Error    *junitProblem `xml:"error"`
	Warnings string        `xml:"system-err,omitempty"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Type    Status `xml:"type,attr"`
	Details string `xml:",chardata"`
}

// JUnit returns the results as the XML that CI services show.
func (r *Report) JUnit() ([]byte, error) {
	absent, lost := len(r.MissingShards), r.lost()
	counts := junitCounts{len(r.Shots) + absent + len(lost), r.Count(Failed, Missing) + len(lost), r.Count(Errored) + absent, r.Seconds}
	all, class := junitSuite{Name: slashed(r.Suite), junitCounts: counts}, suite.Stem(r.SuiteFile())
	for _, shot := range r.Shots {
		one := junitCase{Name: shot.Name, Class: class, File: all.Name, Line: shot.Line, Seconds: shot.Seconds, Warnings: strings.Join(shot.Warnings, "\n")}
		details := strings.TrimSpace(strings.Join(shot.Causes, "\n") + "\n" + shot.Measure)
		if shot.Accept != "" {
			details += "\nTo accept: " + shot.Accept
		}
		switch problem := (&junitProblem{shot.Cause(), shot.Status, details}); shot.Status {
		case Failed, Missing:
			one.Failure = problem
		case Errored:
			one.Error = problem
		}
		all.Cases = append(all.Cases, one)
	}
	for _, orphan := range lost {
		problem := &junitProblem{orphan.String(), Failed, "If that is meant, remove it with --prune."}
		all.Cases = append(all.Cases, junitCase{Name: suite.Stem(slashed(orphan.Baseline)), Class: class, File: all.Name, Line: 1, Failure: problem})
	}
	for _, shard := range r.MissingShards {
		all.Cases = append(all.Cases, junitCase{Name: "shard " + shard, Class: class, File: all.Name, Line: 1, Error: &junitProblem{Message: "its report is missing", Type: Errored}})
	}
	data, err := xml.MarshalIndent(junitReport{junitCounts: counts, Suite: all}, "", "  ")
	return append([]byte(xml.Header), append(data, '\n')...), err
}
