package culprits

import (
	"maps"
	"slices"

	"github.com/sonde/sonde/internal/suite"
)

// This file decides, from the runs at the ends, which tests are searched for.

// Reason says why a test is not searched for.
type Reason string

// The reasons. With the first four, the test fails at the bad end.
const (
	FailsAtBoth   Reason = "fails_at_both_ends"
	MissingAtGood Reason = "missing_at_good_end"
	SkippedAtGood Reason = "skipped_at_good_end"
	HasSubtests   Reason = "subtests_searched" // it fails with a subtest, which is searched for in its place
	MixedAtEnd    Reason = "mixed_at_an_end"
	MissingAtBad  Reason = "missing_at_bad_end" // and it passes at a good one
	SkippedAtBad  Reason = "skipped_at_bad_end" // likewise
	Mended        Reason = "fails_at_good_end_only"
)

var reasons = []Reason{FailsAtBoth, MissingAtGood, SkippedAtGood, MixedAtEnd, MissingAtBad, SkippedAtBad, Mended, HasSubtests}

// LeftOut is the tests that are not searched for, for one reason.
type LeftOut struct {
	Reason Reason   `json:"reason"`
	Tests  []string `json:"tests"`
}

// LeftOut returns the tests that are not searched for, but for those that fail
// nowhere and have not stopped running. It is empty until the ends have given results.
func (s *Search) LeftOut() []LeftOut {
	left := []LeftOut{}
	for _, reason := range reasons {
		if tests := s.state().leftOut[reason]; len(tests) > 0 {
			left = append(left, LeftOut{reason, tests})
		}
	}
	return left
}

// Obstacle says why there is no test to search for.
type Obstacle string

// The obstacles.
const (
	NoResultsAtBad  Obstacle = "no_results_at_bad_end"
	NoResultsAtGood Obstacle = "no_results_at_good_end"
	NothingFails    Obstacle = "nothing_fails"
	AllFailedBefore Obstacle = "all_fail_at_good_end"
	NonePassed      Obstacle = "none_passes_at_good_end"
)

// Obstacle returns why there is no test to search for, or "" if there is one or may yet be.
func (s *Search) Obstacle() Obstacle { return s.state().obstacle }

// runsAt returns the runs with results at some vertices.
func (s *Search) runsAt(vertices ...string) []run {
	return slices.DeleteFunc(slices.Clone(s.runs), func(r run) bool { return r.IsSkip() || !slices.Contains(vertices, r.vertex) })
}

// choose returns the tests to search for, in order, and notes in a state what became of the others.
func (s *Search) choose(now *state) []string {
	badEnd, goodEnds := s.Ends()
	bad, good := s.runsAt(badEnd), s.runsAt(goodEnds...)
	now.endsLeft = slices.DeleteFunc(slices.Clone(s.ends), s.hasRun)
	switch {
	case len(bad) == 0 && s.hasRun(badEnd):
		now.endsLeft, now.obstacle = nil, NoResultsAtBad
		return nil
	case len(now.endsLeft) > 0:
		return nil
	case len(good) == 0:
		now.obstacle = NoResultsAtGood
		return nil
	}
	names := map[string]suite.Outcome{}
	for _, r := range slices.Concat(bad, good) {
		maps.Copy(names, r.Tests)
	}
	var chosen []string
	now.leftOut = map[Reason][]string{}
	for _, test := range slices.Sorted(maps.Keys(names)) {
		if reason, search := judge(test, bad, good); search {
			chosen = append(chosen, test)
		} else if reason != "" {
			now.leftOut[reason] = append(now.leftOut[reason], test)
		}
	}
	chosen, now.leftOut[HasSubtests] = withoutParents(chosen, bad, s.runs)
	if len(chosen) == 0 {
		now.obstacle = obstacleOf(now.leftOut)
	}
	return chosen
}

// judge says whether a test is to be searched for, or else why not, if that is worth saying.
func judge(test string, bad, good []run) (reason Reason, search bool) {
	has := func(runs []run, outcome suite.Outcome) bool {
		return slices.ContainsFunc(runs, func(r run) bool { return r.Outcome(test) == outcome })
	}
	// Two runs of one end that disagree are a contradiction, for the test's search to report.
	failedBefore := slices.ContainsFunc(good, func(r run) bool {
		passes := func(again run) bool { return again.vertex == r.vertex && again.Outcome(test) == suite.Passed }
		return r.Outcome(test) == suite.Failed && !slices.ContainsFunc(good, passes)
	})
	fails, passed := has(bad, suite.Failed), has(good, suite.Passed)
	switch {
	case has(bad, suite.Mixed), has(good, suite.Mixed):
		return MixedAtEnd, false
	case fails && failedBefore:
		return FailsAtBoth, false
	case fails && passed:
		return "", true
	case fails && has(good, suite.Skipped):
		return SkippedAtGood, false
	case fails:
		return MissingAtGood, false
	case failedBefore:
		return Mended, false
	case !passed, has(bad, suite.Passed):
		return "", false
	case has(bad, suite.Skipped):
		return SkippedAtBad, false
	}
	return MissingAtBad, false
}

// withoutParents sets aside the tests that have a subtest among the others, until a run shows one to
// fail without that. Their culprit would only repeat the first of their subtests'.
func withoutParents(tests []string, bad, all []run) (kept, parents []string) {
	// above returns the tests that have a subtest among those that count.
	above := func(counts func(test string) bool) map[string]bool {
		found := map[string]bool{}
		for _, r := range bad {
			for _, test := range tests {
				for parent := r.Failures[test].Parent; parent != "" && !found[parent] && counts(test); parent = r.Failures[parent].Parent {
					found[parent] = true
				}
			}
		}
		return found
	}
	aside := above(func(string) bool { return true })
	for _, r := range all {
		explained := above(func(test string) bool { return r.Outcome(test) != suite.Passed })
		maps.DeleteFunc(aside, func(test string, _ bool) bool { return r.Outcome(test) == suite.Failed && !explained[test] })
	}
	for _, test := range tests {
		if aside[test] {
			parents = append(parents, test)
		} else {
			kept = append(kept, test)
		}
	}
	return kept, parents
}

func obstacleOf(leftOut map[Reason][]string) Obstacle {
	switch {
	case len(leftOut[MissingAtGood])+len(leftOut[SkippedAtGood]) > 0:
		return NonePassed
	case len(leftOut[FailsAtBoth]) > 0:
		return AllFailedBefore
	}
	return NothingFails
}
