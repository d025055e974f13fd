package suitefile

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/sonde/sonde/internal/suite"
	"github.com/sonde/sonde/internal/textio"
)

// goEvent is a line of "go test -json", as "go doc cmd/test2json" and "go help buildjson" describe it.
type goEvent struct {
	Action, Package, Test, Output string
	ImportPath, FailedBuild       string
}

var goOutcomes = map[string]suite.Outcome{"pass": suite.Passed, "fail": suite.Failed, "skip": suite.Skipped}

func goEventOf(line string) (event goEvent, ok bool) {
	// Standard error may have left the start of a line before it.
	at := strings.Index(line, `{"`)
	if at < 0 || !strings.Contains(line, `"Action"`) || json.Unmarshal([]byte(line[at:]), &event) != nil {
		return event, false
	}
	return event, goOutcomes[event.Action] != "" || slices.Contains(goOtherActions, event.Action)
}

var goOtherActions = strings.Fields("start run pause cont output build-output build-fail")

// goPackage is one run of a package's tests.
type goPackage struct {
	path string
	// said holds the start of each test's output, and under "" the package's own.
	said map[string][]string
	// running holds the tests that have started and not ended, as false while they are
	// paused. Reported holds those that have printed their own failure.
	running, reported map[string]bool
	// finished says that the program came to its last line. Failed says that
	// a test failed, and panicked names one that did so by a panic.
	finished, failed bool
	panicked         string
}

func (r *Reader) readGo(file *textio.File) {
	packages, buildErrors := map[string]*goPackage{}, map[string]string{}
	for _, line := range file.Lines() {
		event, ok := goEventOf(line)
		if !ok {
			continue
		}
		if event.ImportPath != "" {
			if buildErrors[event.ImportPath] == "" && !strings.HasPrefix(event.Output, "#") {
				buildErrors[event.ImportPath] = event.Output
			}
			continue
		}
		p := packages[event.Package]
		if p == nil {
			p = &goPackage{path: event.Package, said: map[string][]string{}, running: map[string]bool{}, reported: map[string]bool{}}
			packages[event.Package] = p
		}
		switch outcome := goOutcomes[event.Action]; {
		case event.Action == "output":
			p.hear(event.Test, event.Output)
			r.Run.Cached = r.Run.Cached || event.Test == "" && strings.Contains(event.Output, "\t(cached)")
		case event.Action == "run", event.Action == "cont", event.Action == "pause":
			p.running[event.Test] = event.Action != "pause"
		case outcome == "":
		case event.Test != "":
			r.addGoTest(p, event.Test, outcome)
		default:
			delete(packages, p.path)
			if outcome == suite.Failed {
				r.explainGoFailure(p, event.FailedBuild, buildErrors[event.FailedBuild])
			}
		}
	}
	for _, path := range slices.Sorted(maps.Keys(packages)) {
		if !packages[path].finished {
			r.Run.AddGap("the results of package %s break off", path)
		}
	}
}

func (p *goPackage) hear(test, output string) {
	switch line := strings.TrimSpace(output); {
	case test == "" && (line == "PASS" || line == "FAIL"):
		p.finished = true
	case strings.HasPrefix(line, "--- FAIL: "):
		p.reported[test] = true
	case strings.HasPrefix(line, "=== "), strings.HasPrefix(line, "--- "), line == "":
	default:
		if strings.HasPrefix(output, "panic: ") && p.reported[test] {
			p.panicked = test
		}
		if len(p.said[test]) < keptLines {
			p.said[test] = append(p.said[test], line)
		}
	}
}

func (r *Reader) addGoTest(p *goPackage, test string, outcome suite.Outcome) {
	var how suite.Failure
	delete(p.running, test)
	if outcome == suite.Failed {
		p.failed, how.Lines = true, r.excerpt(strings.Join(p.said[test], "\n"))
		if parent := goParent(test, func(test string) bool { _, started := p.running[test]; return started }); parent != "" {
			how.Parent = r.name(p.path, parent)
		}
	}
	delete(p.said, test)
	r.Run.Add(r.name(p.path, test), outcome, how)
}

// goParent returns the test that started a subtest, or "". Not every slash in a name starts a level.
func goParent(test string, exists func(test string) bool) string {
	for end := strings.LastIndexByte(test, '/'); end > 0; end = strings.LastIndexByte(test[:end], '/') {
		if exists(test[:end]) {
			return test[:end]
		}
	}
	return ""
}

// explainGoFailure deals with a package that has failed other than by its tests' failing in good order.
func (r *Reader) explainGoFailure(p *goPackage, failedBuild, buildError string) {
	own := strings.Join(p.said[""], "\n")
	switch {
	case failedBuild != "" || strings.Contains(own, "[build failed]") || strings.Contains(own, "[setup failed]"):
		r.Run.AddGap("%s", withCause("package "+p.path+" does not build", r.excerpt(buildError)))
	case p.finished && p.failed:
	case p.finished:
		r.Run.AddGap("package %s fails outside its tests", p.path)
	case p.panicked != "":
		r.Run.AddGap("a panic in %s cut package %s short", p.panicked, p.path)
	default:
		// A timeout, an exit or another goroutine's panic gives no test a result. If only one was running, it is to blame.
		running := slices.DeleteFunc(slices.Sorted(maps.Keys(p.running)), func(test string) bool { return !p.running[test] })
		if len(running) == 0 || !isOneBranch(running) {
			r.Run.AddGap("%s", withCause("package "+p.path+" was cut short", r.excerpt(own)))
			return
		}
		r.Run.AddGap("package %s was cut short in %s", p.path, running[len(running)-1])
		for _, test := range slices.Backward(running) {
			r.addGoTest(p, test, suite.Failed)
		}
	}
}

// isOneBranch reports whether each of some sorted tests is a subtest of the one before.
func isOneBranch(tests []string) bool {
	for i := 1; i < len(tests); i++ {
		if !strings.HasPrefix(tests[i], tests[i-1]+"/") {
			return false
		}
	}
	return true
}

func withCause(what string, lines []string) string {
	if len(lines) == 0 || strings.HasPrefix(lines[0], "FAIL") {
		return what
	}
	return what + ": " + lines[0]
}
