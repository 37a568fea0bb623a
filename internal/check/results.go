package check

import (
	"encoding/json"
	"encoding/xml"
	"path/filepath"
	"strings"
	"time"
)

type jsonReport struct {
	Suite    string         `json:"suite"`
	Renderer string         `json:"renderer"`
	Seconds  float64        `json:"seconds"`
	Counts   map[Status]int `json:"counts"`
	Shots    []jsonShot     `json:"shots"`
}

type jsonShot struct {
	Name       string      `json:"name"`
	Status     Status      `json:"status"`
	Step       int         `json:"step"`
	Baseline   string      `json:"baseline"`
	Causes     []string    `json:"causes,omitempty"`
	Difference *Difference `json:"difference,omitempty"`
	Warnings   []string    `json:"warnings,omitempty"`
	Accept     string      `json:"accept,omitempty"`
	Seconds    float64     `json:"seconds"`
}

func seconds(d time.Duration) float64 {
	return float64(d.Milliseconds()) / 1000
}

// JSON returns the results for other programs.
func (r *Report) JSON() ([]byte, error) {
	out := jsonReport{r.Suite, r.Renderer, seconds(r.Elapsed), map[Status]int{}, []jsonShot{}}
	for _, status := range worstFirst {
		out.Counts[status] = r.Count(status)
	}
	for _, result := range r.Results {
		out.Shots = append(out.Shots, jsonShot{
			result.Shot.Name, result.Status, result.Shot.Step, result.Shot.Baseline,
			result.Causes, result.Difference, result.Warnings, result.Accept, seconds(result.Elapsed),
		})
	}
	data, err := json.MarshalIndent(out, "", "  ")
	return append(data, '\n'), err
}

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
	counts := junitCounts{len(r.Results), r.Count(Failed, Missing), r.Count(Errored), seconds(r.Elapsed)}
	suite := junitSuite{Name: filepath.ToSlash(r.Suite), junitCounts: counts}
	for _, result := range r.Results {
		one := junitCase{
			Name: result.Shot.Name, Class: suiteName(r.Suite), File: suite.Name, Line: result.Shot.Line,
			Seconds: seconds(result.Elapsed), Warnings: strings.Join(result.Warnings, "\n"),
		}
		details := strings.TrimSpace(strings.Join(result.Causes, "\n") + "\n" + result.Measure())
		if result.Accept != "" {
			details += "\nTo accept: " + result.Accept
		}
		switch problem := (&junitProblem{result.Cause(), result.Status, details}); result.Status {
		case Failed, Missing:
			one.Failure = problem
		case Errored:
			one.Error = problem
		}
		suite.Cases = append(suite.Cases, one)
	}
	data, err := xml.MarshalIndent(junitReport{junitCounts: counts, Suite: suite}, "", "  ")
	return append([]byte(xml.Header), append(data, '\n')...), err
}

func suiteName(path string) string {
	return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
}
