package measure

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"sync"

	"github.com/sonde/sonde/command"
	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/internal/console"
	"github.com/sonde/sonde/internal/failure"
	"github.com/sonde/sonde/internal/numbers"
	"github.com/sonde/sonde/internal/schema"
	"github.com/sonde/sonde/internal/testlog"
)

// gauge turns runs, and what a person types, into numbers of one unit. Several jobs may use it at once.
type gauge struct {
	search  *Search
	what    string
	warmups int
	pick    *regexp.Regexp

	mutex sync.Mutex
	// first is the unit of the first number, and is nil until there is one.
	first *string
	// source is the first number read from an output in this run, and mixed warns of one that is unlike it.
	source *numbers.Found
	mixed  string
	// news holds what has yet to be said.
	news []string
}

func newGauge(s *Search) *gauge {
	g := &gauge{search: s, what: s.Measure.What, warmups: s.Measure.Warmups, first: s.Measure.Unit}
	if s.Measure.Pick != "" {
		g.pick, _ = failure.Pattern(s.Measure.Pick) // it has been checked
	}
	return g
}

func (g *gauge) task([]fact) command.Task[cut.Question, cut.Reading] {
	return command.MeasureVertices(g.search.Site, command.Gauge{Read: g.read, Memory: g.what == schema.MeasureMemory, Warmups: g.warmups})
}

func (g *gauge) read(run command.Run) (float64, error) {
	switch g.what {
	case schema.MeasureTime:
		return run.Time.Seconds(), nil
	case schema.MeasureMemory:
		return float64(run.PeakBytes), nil
	}
	found, err := numbers.InOutput(run.Output, g.pick)
	// Standard error is full of stray numbers, so only a pattern may look there.
	if errors.Is(err, numbers.ErrMissing) && g.pick != nil {
		if both, _, unread := testlog.Read(run.Log); unread == nil {
			found, err = numbers.InOutput(both, g.pick)
		}
	}
	if errors.Is(err, numbers.ErrMissing) {
		return 0, &command.SkipError{Reason: "the command printed " + err.Error()}
	}
	var value float64
	if err == nil {
		g.noteSource(found)
		value, err = g.convert(found.Number)
	}
	if err != nil {
		return 0, console.Refuse("%w; see %s", err, run.Log)
	}
	return value, nil
}

// parse reads what a person has typed. A plain number is in the search's unit.
func (g *gauge) parse(text string) (float64, error) {
	n, err := numbers.Parse(text)
	if err != nil {
		return 0, fmt.Errorf("%w; give what was measured, or skip", err)
	}
	n.Unit = cmp.Or(n.Unit, g.unit())
	return g.convert(n)
}

// convert returns a number in the unit of the first.
func (g *gauge) convert(n numbers.Number) (float64, error) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.first == nil {
		g.first = new(cmp.Or(ownUnit(g.what), n.Unit))
	}
	value, ok := n.In(*g.first)
	switch {
	case ok:
		return value, nil
	case *g.first == "":
		return 0, fmt.Errorf("%s cannot be compared with the earlier numbers, which have no unit", n)
	}
	return 0, fmt.Errorf("%s cannot be compared with numbers in %s", n, *g.first)
}

// unit returns that of the search's numbers, or "" if it has none yet.
func (g *gauge) unit() string {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.first == nil {
		return ownUnit(g.what)
	}
	return *g.first
}

// keep has the journal note the unit, once a number counts. It returns what there is to say of the numbers that have been read.
func (g *gauge) keep() (news []string) {
	unit := g.unit()
	g.mutex.Lock()
	news, g.news, g.first = g.news, nil, &unit
	g.mutex.Unlock()
	if g.search.Measure.Unit == nil {
		g.search.Measure.Unit = &unit
		if err := g.search.RecordSettings(); err != nil {
			news = append(news, "sonde: "+err.Error())
		}
	}
	return news
}

// noteSource keeps which number of an output was read first, and whether a later one is of another sort.
func (g *gauge) noteSource(found numbers.Found) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	switch {
	case g.source == nil:
		g.source, g.news = &found, append(g.news, "reading "+found.Source)
	case g.mixed == "" && !found.IsLike(*g.source):
		g.mixed = fmt.Sprintf("one run's number is %s, and another's %s; if those are not the same thing, search again with --pick",
			g.source.Source, found.Source)
		g.news = append(g.news, "warning: "+g.mixed)
	}
}

// doubt returns the warning of noteSource, or "".
func (g *gauge) doubt() string {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	return g.mixed
}

// forget lets the next number set the unit, when none is left.
func (g *gauge) forget() {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.first, g.search.Measure.Unit = nil, nil
}
