package suitefile

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/sonde/sonde/internal/lazy"
	"github.com/sonde/sonde/internal/suite"
	"github.com/sonde/sonde/internal/textio"
)

// startsJUnit matches a line that opens the outermost element, perhaps after a prolog.
var startsJUnit = lazy.Regexp(`(?m)^[ \t]*(?:<[?!][^>\n]*>[ \t]*)*(<testsuites?)(?:[\s>/]|$)`)

// notInXML matches the control characters that tests print and that XML forbids, also as references.
var notInXML = lazy.Regexp(`[\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}]|&#0*(?:[0-8]|1[124-9]|2\d|3[01]);|` +
	`&#x0*(?i:[0-8bcef]|1[\da-f]);`)

// junitCase is a <testcase>. Surefire's <flakyFailure> marks one that passed on a
// retry, and its <rerunFailure> comes with a <failure>, so neither needs a field.
type junitCase struct {
	Name      string `xml:"name,attr"`
	Classname string `xml:"classname,attr"`
	// Status is GoogleTest's and CTest's, and Result GoogleTest's.
	Status   string        `xml:"status,attr"`
	Result   string        `xml:"result,attr"`
	Failures []junitRemark `xml:"failure"`
	Errors   []junitRemark `xml:"error"`
	Skipped  []junitRemark `xml:"skipped"`
}

type junitRemark struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr"`
	Text    string `xml:",chardata"`
}

// readJUnit reads each document in a text.
func (r *Reader) readJUnit(file *textio.File) error {
	rest := &textio.File{Name: file.Name, Text: notInXML().ReplaceAllString(file.Text, "")}
	for before := 0; ; {
		at := startsJUnit().FindStringSubmatchIndex(rest.Text)
		if at == nil {
			return nil
		}
		before, rest.Text = before+rest.LineAt(at[2])-1, rest.Text[at[2]:]
		document := rest.XML()
		root, err := document.Child()
		if err == nil {
			err = r.readSuite(document, root, nil)
		}
		if fault, ok := errors.AsType[*textio.Error](err); ok {
			fault.Line += before
		}
		if err != nil {
			return err
		}
		for range document.Line() {
			_, rest.Text, _ = strings.Cut(rest.Text, "\n")
			before++
		}
	}
}

// deepestSuite keeps a damaged file from using up the stack.
const deepestSuite = 100

// readSuite reads the present element, a <testsuites> or a <testsuite>, which lies within some suites.
func (r *Reader) readSuite(document *textio.XML, element xml.StartElement, within []string) error {
	name := ""
	if at := slices.IndexFunc(element.Attr, func(a xml.Attr) bool { return a.Name.Local == "name" }); at >= 0 {
		name = element.Attr[at].Value
	}
	if element.Name.Local == "testsuites" || name == "pytest" {
		name = "" // it names the run, often by its time
	}
	within = append(slices.Clip(within), name)
	var cases []junitCase
	defer func() { r.addCases(cases, within) }()
	for {
		child, err := document.Child()
		switch kind := child.Name.Local; {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
		case (kind == "testsuite" || kind == "testsuites") && len(within) < deepestSuite:
			err = r.readSuite(document, child, within)
		case kind == "testcase":
			var c junitCase
			if err = document.Decode(&c); err == nil {
				cases = append(cases, c)
			}
		default:
			err = document.Decode(&struct{}{})
		}
		if err != nil {
			return err
		}
	}
}

// addCases adds those of one suite. pytest writes each failed attempt but the
// last as an empty case, so one that a failure follows is no pass.
func (r *Reader) addCases(cases []junitCase, within []string) {
	lastFailure := map[[2]string]int{}
	for i, c := range cases {
		if len(c.Failures)+len(c.Errors) > 0 {
			lastFailure[[2]string{c.Classname, c.Name}] = i
		}
	}
	for i, c := range cases {
		if len(c.Failures)+len(c.Errors) > 0 || i >= lastFailure[[2]string{c.Classname, c.Name}] {
			r.addCase(c, within)
		}
	}
}

// goSubtest matches what gotestsum and go-junit-report call a subtest.
var goSubtest = lazy.Regexp(`^(Test|Fuzz)\w*/\S+$`)

func (r *Reader) addCase(c junitCase, within []string) {
	// Many tools repeat the class in the suite's name, some with the time, and the test in the class's.
	class := strings.TrimSpace(c.Classname)
	levels := slices.DeleteFunc(slices.Clone(within), func(name string) bool {
		return class != "" && (strings.Contains(class, name) || strings.HasPrefix(name, class+"-"))
	})
	if class != strings.TrimSpace(c.Name) {
		levels = append(levels, class)
	}
	name, faults := r.name(append(levels, c.Name)...), slices.Concat(c.Failures, c.Errors)
	isTodo := slices.ContainsFunc(c.Skipped, func(skip junitRemark) bool { return skip.Type == "todo" })
	switch {
	case name == "":
	case len(faults) > 0 && r.isStandIn(c, faults[0]):
	case len(faults) > 0 && !isTodo, c.Status == "fail":
		var how suite.Failure
		if len(faults) > 0 {
			how.Lines = r.excerpt(faults[0].text())
		}
		if goSubtest().MatchString(c.Name) {
			how.Parent = r.name(append(levels, c.Name[:strings.LastIndexByte(c.Name, '/')])...)
		}
		r.Run.Add(name, suite.Failed, how)
	case len(c.Skipped) > 0, c.Status == "notrun", c.Status == "disabled", c.Result == "skipped", c.Result == "suppressed":
		r.Run.Add(name, suite.Skipped, suite.Failure{})
	default:
		r.Run.Add(name, suite.Passed, suite.Failure{})
	}
}

// isStandIn reports whether a failure is no test's own, but says that some did not run, and notes that.
func (r *Reader) isStandIn(c junitCase, fault junitRemark) bool {
	switch {
	case fault.Message == "collection failure": // pytest
		r.Run.AddGap("%s could not be collected", r.name(c.Classname, c.Name))
	case c.Name == "TestMain" && fault.Message == "Failed": // gotestsum
		r.Run.AddGap("%s", withCause("a package fails outside its tests", r.excerpt(fault.Text)))
	case strings.HasSuffix(strings.TrimSpace(fault.Text), "=== PAUSE "+c.Name): // gotestsum, of a test that was still waiting its turn
		r.Run.AddGap("package %s was cut short", c.Classname)
	default:
		return false
	}
	return true
}

// text returns the message, unless that is only the word that Go's tools always put there.
func (m junitRemark) text() string {
	if m.Message == "Failed" {
		return goFraming().ReplaceAllString(m.Text, "")
	}
	return cmp.Or(strings.TrimSpace(m.Message), m.Text)
}

var goFraming = lazy.Regexp(`(?m)^\s*(===|---) [A-Z]+.*$`)
