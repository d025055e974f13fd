package measure

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/graphfile"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/draw"
	"github.com/sonde/sonde/internal/numbers"
	"github.com/sonde/sonde/internal/phrase"
	"github.com/sonde/sonde/internal/schema"
	"github.com/sonde/sonde/internal/view"
)

// words is the session.Words of a search, and says what happens as it runs.
type words struct {
	search  *Search
	learner *recorder
	gauge   *gauge
	// announced holds the origins that are no longer news.
	announced []string
	// warned says that the user has been told of a long wait.
	warned bool
	// persists says that the user has resumed a search that had paused, and so stands by its command.
	persists bool
}

// Pose implements session.Words.
func (w *words) Pose(question cut.Question) view.Question {
	title, text := w.search.Site.Title(question.Vertex), "What does one run of %s measure"
	switch w.search.Measure.What {
	case schema.MeasureTime:
		text = "How long does one run of %s take"
	case schema.MeasureMemory:
		text = "How much memory does one run of %s take"
	}
	if text = fmt.Sprintf(text, title); w.gauge.unit() != "" {
		text += fmt.Sprintf(", in %s or with a unit", w.gauge.unit())
	}
	step := view.Step{Text: text + "?", Typed: "number", Choices: []view.Choice{{Key: 's', Word: "skip"}}}
	return view.Question{Steps: []view.Step{step}, Title: title, Vertices: []string{question.Vertex}}
}

// ParseAnswer implements session.Words.
func (w *words) ParseAnswer(_ cut.Question, text string) (cut.Reading, error) {
	if verdict, _ := graphfile.ParseVerdict(text); verdict == cut.Skip {
		return cut.Reading{Skipped: true}, nil
	}
	value, err := w.gauge.parse(text)
	return cut.Reading{Value: value}, err
}

// Describe implements session.Words.
func (w *words) Describe(question cut.Question, reading cut.Reading) string {
	if reading.Skipped {
		return "skip " + w.search.Site.Title(question.Vertex)
	}
	return fmt.Sprintf("%s at %s", numbers.Number{Value: reading.Value, Unit: w.gauge.unit()}, w.search.Site.Title(question.Vertex))
}

// mostFruitless is how many runs may give no number, with none that does, before a search
// pauses. A slip in the command would otherwise be tried on every vertex.
const mostFruitless = 5

func hasNumber(f fact) bool { return !f.Answer.Skipped }

func (w *words) pause(facts []fact) bool {
	return !w.persists && len(facts) >= mostFruitless && !slices.ContainsFunc(facts, hasNumber)
}

// begin takes back the runs that no longer hold, and says what may spoil the new ones.
func (w *words) begin(in *inquiry.Inquiry[cut.Question, cut.Reading]) error {
	s, fruitless := w.search, !slices.ContainsFunc(in.Facts(), hasNumber)
	if s.Priors != nil { // the site has weighed the vertices by now
		if err := w.learner.SetPriors(s.Priors()); err != nil {
			return err
		}
	}
	// Another command may give other levels, which would pass for a step.
	isStale := func(f fact) bool {
		return f.Log != "" && s.ByFormerCommand(f.Time) || f.Reason != "" && !f.Time.After(s.Settings.PreparedSince)
	}
	stale := slices.DeleteFunc(slices.Clone(in.Facts()), func(f fact) bool { return !isStale(f) })
	if len(stale) > 0 {
		s.Say("taking back %s of an earlier command or build, which cannot be compared with new ones", phrase.Count(len(stale), "run"))
	} else if fruitless && s.ByCommand() { // the user may have mended the cause elsewhere
		stale = slices.DeleteFunc(slices.Clone(in.Facts()), func(f fact) bool { return f.Reason == "" })
		w.persists = len(stale) >= mostFruitless
	}
	for _, f := range stale {
		if err := in.Undo(f.ID); err != nil {
			return err
		}
	}
	if warning := s.crowding(); warning != "" && s.ByCommand() {
		s.Say("warning: %s", warning)
	}
	return nil
}

// crowding warns of runs that share a machine, or is "".
func (s *Search) crowding() string {
	t := s.Settings
	if t.Jobs == 1 || len(t.Command.Args) == 0 || len(t.Command.Launcher) > 0 || s.Measure.What == schema.MeasureMemory {
		return ""
	}
	timed := "timed runs"
	if s.Measure.What == schema.MeasureOutput {
		timed = "if the number is a speed, runs"
	}
	return fmt.Sprintf("with --jobs %d, %s share this machine and slow each other; use one job, or a --launcher that gives each its own",
		t.Jobs, timed)
}

func (w *words) news(told *fact) (lines []string) {
	s := w.search
	switch {
	case told == nil:
		if len(w.learner.runs) == 0 {
			w.gauge.forget()
		}
	case told.Reason != "" && told.Log != "":
		lines = append(lines, told.Reason+"; see "+s.LogNow(told.Log))
	case told.Reason != "":
		lines = append(lines, told.Reason)
	case hasNumber(*told):
		lines = slices.Concat(w.gauge.keep(), w.slip(*told), w.outlook())
	}
	var now []string
	for _, origin := range w.learner.Origins() {
		if now = append(now, origin.Vertices[0]); !slices.Contains(w.announced, origin.Vertices[0]) {
			lines = append(lines, "found "+s.originTitle(origin))
		}
	}
	w.announced = now
	return lines
}

// slip warns of a typed number that is so far from the one before that it may be in another unit.
func (w *words) slip(told fact) []string {
	runs, unit := w.learner.runs, w.gauge.unit()
	if told.Log != "" || len(runs) < 2 || unit == "" {
		return nil
	}
	if ratio := told.Answer.Value / runs[len(runs)-2].value; ratio > 0 && math.Abs(math.Log10(ratio)) > 2 {
		return []string{fmt.Sprintf("warning: that is far from the run before, and a plain number is in %s; undo takes it back", unit)}
	}
	return nil
}

// outlookEvery is how many runs pass before a search looks again at whether it is in for a long wait.
const outlookEvery = 8

// outlook warns, once, of noise that is large beside what has to be found or ruled out.
func (w *words) outlook() []string {
	runs := len(w.learner.runs)
	if w.warned || runs < 2*outlookEvery || runs%outlookEvery > 0 || w.learner.Progress().Status != inquiry.Stopped {
		return nil
	}
	r := w.report(w.learner.Result())
	if r.Levels == nil {
		return nil
	}
	sought, _ := w.search.sought() // the learner has been built from it
	ends := r.Levels.Ends
	least := cmp.Or(sought.SmallestAmount, sought.SmallestShare*math.Abs(ends.Before))
	if w.search.Options.Origins == 1 { // then a large step ends the search, and nothing is ruled out
		least = max(least, math.Abs(ends.After-ends.Before))
	}
	if w.warned = r.Levels.Noise > least; !w.warned {
		return nil
	}
	return []string{fmt.Sprintf("a run varies by about %s, so to find or rule out a step of %s may take hundreds of runs; "+
		"a longer test, a quieter machine or a larger --smallest-change would end sooner", r.noise(), r.SmallestChange)}
}

func (w *words) drawing() *draw.Search {
	return &draw.Search{File: w.search.File, Result: new(w.learner.Result()), Title: w.search.Label}
}

func (w *words) illustrate(bool) view.Illustration {
	shown := view.Illustration{Title: "Where does the number change?", TakesNumbers: true, Graph: w.drawing()}
	r := w.report(*shown.Graph.Result)
	for _, origin := range r.Origins {
		shown.Findings = append(shown.Findings, w.search.originTitle(origin)+": "+r.change(*origin.Change))
	}
	if r.Levels != nil {
		shown.Findings = append(shown.Findings, "between the ends: "+r.change(r.Levels.Ends.Change))
	}
	shown.Plot = r.plot()
	return shown
}
