package suitefile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/sonde/sonde/internal/lazy"
	"github.com/sonde/sonde/internal/suite"
	"github.com/sonde/sonde/internal/textio"
)

// This file follows the specification of TAP 14, which reads the earlier versions too.

var (
	// startsTAP takes no bare "ok" for a start, since go test and others print that too.
	startsTAP = lazy.Regexp(`^(TAP version \d+\s*$|1\.\.\d+\s*(#|$)|(not )?ok (\d+( |$)|- )|(?i:Bail out!))`)
	tapPoint  = lazy.Regexp(`^(not )?ok(?: +(\d+))?(?: +(.*))?$`)
	tapPlan   = lazy.Regexp(`^1\.\.(\d+)\s*(#.*)?$`)
	// tapDirective matches a description, and what follows its first "#" that is not escaped and starts a word.
	tapDirective = lazy.Regexp(`^((?:[^\\]|\\.)*?(?:^|\s|\\\\))#\s*(?i:(skip|todo|time=)?)`)
	tapEscapes   = strings.NewReplacer(`\\`, `\`, `\#`, `#`)
	// proveHeading matches the line that "prove -v" puts before each file's output.
	proveHeading = lazy.Regexp(`^(?:\[[\d:]+\] )?(\S+) \.{2,} *$`)
)

// point is a test point, with those of its subtest.
type point struct {
	// name is "" if the point has no description.
	name     string
	number   string
	outcome  suite.Outcome
	said     strings.Builder
	children []*point
}

// tapDocument is a stream of TAP, or as much of it as has been read.
type tapDocument struct {
	scope string
	// levels holds the points at each depth that no parent has yet ended.
	levels [][]*point
	// planned is how many points the plan gives, or -1, and planFirst says that it came before them.
	planned   int
	planFirst bool
	bailedOut bool
	// last is the latest point, and yamlEnd the line that ends its YAML block, if that is being read.
	last    *point
	yamlEnd string
}

func newTAPDocument(scope string) *tapDocument {
	return &tapDocument{scope: scope, planned: -1, levels: make([][]*point, 1)}
}

// readTAP reads one document or several, as a loop over test programs prints them.
func (r *Reader) readTAP(file *textio.File, scope string) {
	d, byScope := newTAPDocument(scope), map[string][]*point{}
	byProve := false
	next := func(scope string) {
		byScope[d.scope] = append(byScope[d.scope], r.endDocument(d)...)
		d = newTAPDocument(scope)
	}
	defer func() {
		next("")
		for _, scope := range slices.Sorted(maps.Keys(byScope)) {
			r.addPoints(byScope[scope], scope, "", false)
		}
	}()
	for _, line := range file.Lines() {
		line = strings.TrimRight(line, " \t")
		if d.readYAML(line) {
			continue
		}
		text := strings.TrimLeft(line, " ")
		indent := len(line) - len(text)
		heading, plan := proveHeading().FindStringSubmatch(line), tapPlan().FindStringSubmatch(line)
		result := tapPoint().FindStringSubmatch(text)
		switch {
		case indent%4 != 0:
		case len(text) >= 9 && strings.EqualFold(text[:9], "Bail out!"):
			r.Run.AddGap("%s", r.name(d.scope, tapEscapes.Replace(text)))
			d.bailedOut = true
			return
		case heading != nil:
			next(r.name(scope, heading[1]))
			byProve = true
		case strings.HasPrefix(line, "TAP version "):
			next(d.scope)
		case plan != nil:
			if d.planned >= 0 {
				next(d.scope)
			}
			d.planned, _ = strconv.Atoi(plan[1]) // too large a number gives the largest
			d.planFirst = len(d.levels[0]) == 0
		case line == "ok" && byProve: // its verdict on the file
		case result != nil && !strings.HasPrefix(result[3], "\t") && indent/4 < deepestSuite:
			if d.planned >= 0 && !d.planFirst {
				next(d.scope)
			}
			d.add(indent/4, result[1] != "", result[2], result[3])
		case strings.HasPrefix(text, "# Subtest"):
			d.last = nil
		case strings.HasPrefix(text, "#") && !byProve: // prove does not keep comments beside their tests
			d.hear(strings.TrimPrefix(text[1:], " "))
		}
	}
}

// readYAML reports whether a line belongs to a YAML block, which may quote anything.
func (d *tapDocument) readYAML(line string) bool {
	margin := strings.TrimSuffix(d.yamlEnd, "...")
	switch indent := len(line) - len(strings.TrimLeft(line, " ")); {
	case d.yamlEnd == "" && d.last != nil && indent > 0 && line[indent:] == "---":
		d.yamlEnd = line[:indent] + "..."
	case d.yamlEnd == "":
		return false
	case line == d.yamlEnd:
		d.yamlEnd, d.last = "", nil
	case line != "" && !strings.HasPrefix(line, margin):
		d.yamlEnd = "" // it was never ended
		return false
	case !strings.HasPrefix(line, margin+"duration_ms:"):
		d.hear(strings.TrimPrefix(line, margin))
	}
	return true
}

func (d *tapDocument) hear(line string) {
	const enough = 2 << 10
	if d.last != nil && d.last.outcome == suite.Failed && d.last.said.Len() < enough {
		d.last.said.WriteString(line + "\n")
	}
}

// add adds a test point, which ends any subtest before it.
func (d *tapDocument) add(depth int, failed bool, number, rest string) {
	for len(d.levels) < depth+2 {
		d.levels = append(d.levels, nil)
	}
	p := &point{outcome: suite.Passed, children: d.levels[depth+1]}
	if failed {
		p.outcome = suite.Failed
	}
	if directive := tapDirective().FindStringSubmatch(rest); directive != nil && directive[2] != "" {
		// node-tap adds the time, which is no part of the name.
		rest = directive[1]
		if !strings.EqualFold(directive[2], "time=") {
			p.outcome = suite.Skipped
		}
	}
	rest = strings.TrimSpace(rest)
	if rest == "-" || strings.HasPrefix(rest, "- ") {
		rest = strings.TrimSpace(rest[1:])
	}
	p.name, p.number = tapEscapes.Replace(rest), cmp.Or(number, strconv.Itoa(len(d.levels[depth])+1))
	nameByNumber(p.children, len(p.children))
	d.levels, d.last = append(d.levels[:depth], append(d.levels[depth], p)), p
}

// A test that is known only by its place has the number of its like in its name. A commit
// that adds one then makes it missing, and cannot pass another test's result off as its own.

// nameByNumber names the points without a description, among so many.
func nameByNumber(points []*point, of int) {
	for _, p := range points {
		p.name = cmp.Or(p.name, fmt.Sprintf("test %s of %d", p.number, of))
	}
}

// endDocument returns the points of a document that is over.
func (r *Reader) endDocument(d *tapDocument) []*point {
	switch ran, what := len(d.levels[0]), cmp.Or(d.scope, "the TAP"); {
	case d.bailedOut: // that is gap enough
	case ran < d.planned:
		r.Run.AddGap("%s ends after %d of the %d tests in its plan", what, ran, d.planned)
	case d.planned < 0 && (ran > 0 || len(d.levels) > 1):
		r.Run.AddGap("%s has no plan, so it may have been cut short", what)
	}
	nameByNumber(d.levels[0], max(d.planned, len(d.levels[0])))
	return d.levels[0]
}

// addPoints adds the points of one level. Excused says that a parent is marked TODO or SKIP.
func (r *Reader) addPoints(points []*point, scope, parent string, excused bool) {
	all, seen := map[string]int{}, map[string]int{}
	for _, p := range points {
		all[r.name(p.name)]++
	}
	for _, p := range points {
		own, name := r.name(p.name), r.name(scope, p.name)
		// TAP has no retries, so a description that comes again is another test's.
		if seen[own]++; all[own] > 1 {
			name = fmt.Sprintf("%s #%d of %d", name, seen[own], all[own])
		}
		if excused && p.outcome == suite.Failed {
			p.outcome = suite.Skipped
		}
		r.Run.Add(name, p.outcome, suite.Failure{Parent: parent, Lines: r.excerpt(p.said.String())})
		r.addPoints(p.children, name, name, p.outcome == suite.Skipped)
	}
}
