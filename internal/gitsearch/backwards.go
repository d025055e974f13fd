package gitsearch

import (
	"context"
	"fmt"
	"slices"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/gitrepo"
	"github.com/sonde/sonde/internal/phrase"
	"github.com/sonde/sonde/internal/schema"
)

// This file looks for a good commit, and then searches the gap between that and the last bad step.

// Stepping reports whether the search has yet to find a good commit. Answers that contradict each other end that.
func (s *Search) Stepping() bool {
	return s.setup.Steps != nil && !s.inGap && s.outer.Progress().Status != inquiry.Contradiction
}

// verdicts returns the verdict at each step, or "".
func (s *Search) verdicts() []cut.Verdict {
	verdicts := make([]cut.Verdict, len(s.setup.Steps))
	for i, step := range s.setup.Steps {
		if slices.Contains(s.setup.Options.Untestable, step.Hash) {
			verdicts[i] = cut.Skip
		}
		for _, seen := range s.told {
			if seen.Vertex == step.Hash && (seen.Verdict != cut.Skip || verdicts[i] == "") {
				verdicts[i] = seen.Verdict
			}
		}
	}
	return verdicts
}

// lastBad returns the oldest step that failed, or else the first.
func lastBad(verdicts []cut.Verdict) int {
	for i, verdict := range slices.Backward(verdicts) {
		if verdict == cut.Bad {
			return i
		}
	}
	return 0
}

// nextSteps returns the steps worth testing, the most urgent first.
func (s *Search) nextSteps() (questions []cut.Question) {
	steps, verdicts, options := s.setup.Steps, s.verdicts(), s.setup.Options
	if slices.Contains(verdicts, cut.Good) {
		return nil
	}
	want := func(i int) {
		if question := (cut.Question{Vertex: steps[i].Hash}); verdicts[i] == "" && !slices.Contains(questions, question) {
			questions = append(questions, question)
		}
	}
	if options.Verify && !options.LazyBad && !slices.Contains(verdicts, cut.Bad) {
		want(0)
	}
	// Commits are often too old to test, so after a skip the search turns back before it goes further.
	from := lastBad(verdicts) + 1
	if skip := slices.Index(verdicts[from:], cut.Skip); skip > 0 && skip <= spares {
		want(from + skip/2)
	}
	for i := from; i < len(steps); i++ {
		if !steps[i].Spare {
			want(i)
		}
	}
	return questions
}

func (s *Search) whileStepping(ofSteps cut.Result) cut.Result {
	result := cut.Result{
		Status: inquiry.Stopped, MorePossible: true, Origins: []cut.Origin{},
		Bad: ofSteps.Bad, Undecided: ofSteps.Undecided, LastGood: []string{}, CutEdges: [][2]string{},
	}
	verdicts := s.verdicts()
	switch oldest := s.setup.Steps[lastBad(verdicts)]; {
	case s.trouble != nil:
		result.Obstacle = "the commits after the good one cannot be read: " + s.trouble.Error()
	case slices.Contains(verdicts, cut.Good), s.nextSteps() != nil:
	case verdicts[len(verdicts)-1] == cut.Bad:
		result.Obstacle = "the test failed at every commit tried, back to the first"
	default:
		result.Obstacle = fmt.Sprintf("no test passed, and the commits tried before %.12s could not be tested", oldest.Hash)
	}
	return result
}

// enterKnownGap moves on to the gap that has been read, if the answers have led there.
func (s *Search) enterKnownGap() error {
	gap := s.setup.Readings.Gap
	if s.inGap || gap == nil {
		return nil
	}
	verdicts, good, bad := s.verdicts(), s.stepOf(gap.Good), s.stepOf(gap.Bad)
	if verdicts[good] != cut.Good || bad > 0 && verdicts[bad] != cut.Bad {
		return nil
	}
	entered, err := s.gapStage()
	if err == nil {
		s.outer, s.inGap = entered, true
	}
	return err
}

func (s *Search) stepOf(hash string) int {
	return slices.IndexFunc(s.setup.Steps, func(step schema.Step) bool { return step.Hash == hash })
}

// gapStage returns the search of the gap. Its graph has the other steps too, so that every answer keeps its meaning.
func (s *Search) gapStage() (*stage, error) {
	gap, steps := s.setup.Readings.Gap, s.setup.Steps
	good, bad := s.stepOf(gap.Good), s.stepOf(gap.Bad)
	if bad < 0 || good <= bad {
		return nil, fmt.Errorf("%.12s and %.12s are not steps of this search", gap.Good, gap.Bad)
	}
	between, err := gap.Graph.Build()
	if err != nil {
		return nil, err
	}
	var builder dag.Builder
	chain(&builder, steps[good:])
	for from, to := range between.Edges() {
		builder.Edge(between.Name(from), between.Name(to))
	}
	chain(&builder, steps[:bad+1])
	graph, err := builder.Graph()
	if err != nil {
		return nil, err
	}
	options := s.setup.Options
	options.Carried = max(options.Carried, len(s.told))
	st, err := s.newStage(graph, options, &s.setup.Readings.Priors)
	if err != nil {
		return nil, err
	}
	for _, step := range slices.Concat(steps[:bad], steps[good:]) {
		st.outside = append(st.outside, step.Hash)
	}
	return st, nil
}

// readGap reads the commits after the first step that has passed.
func (s *Search) readGap(ctx context.Context) (changed bool, err error) {
	verdicts := s.verdicts()
	at := slices.Index(verdicts, cut.Good)
	if !s.Stepping() || at <= 0 {
		return false, nil
	}
	readings, good, bad := s.setup.Readings, s.setup.Steps[at], s.setup.Steps[lastBad(verdicts[:at])]
	selected := gitrepo.Range{Old: []string{good.Hash}, New: []string{bad.Hash}, FirstParent: readings.FirstParent,
		Folder: s.setup.Repo.Dir}
	read, err := s.setup.Repo.History(ctx, selected)
	if s.trouble = err; err != nil {
		return false, err
	}
	readings.Gap, readings.Priors = &schema.Gap{Good: good.Hash, Bad: bad.Hash, Graph: schema.GraphOf(read.Graph)}, schema.Priors{}
	s.say("%s passes, so searching the %s from there to %s", nameOf(good), phrase.Count(read.Graph.Len()-1, "commit"), nameOf(bad))
	return true, s.enterKnownGap()
}

func nameOf(step schema.Step) string {
	if step.Tag != "" {
		return step.Tag
	}
	return fmt.Sprintf("%.12s", step.Hash)
}
