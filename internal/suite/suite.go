// Package suite is what one run of a test suite says of each of its tests.
//
// A journal holds a [Run] as it stands, so a JSON name here must never change.
package suite

import (
	"fmt"
	"slices"
)

// Outcome is what one run says of one test.
type Outcome string

// The outcomes.
const (
	Passed  Outcome = "passed"
	Failed  Outcome = "failed"
	Mixed   Outcome = "mixed"   // it ran more than once, and both passed and failed
	Skipped Outcome = "skipped" // the suite has switched it off, or expects it to fail
	Missing Outcome = "missing" // the run has no result for it
)

// And returns the outcome of a test that had both.
func (o Outcome) And(other Outcome) Outcome {
	switch {
	case o == other, other == Missing, other == Skipped && o != Missing:
		return o
	case o == Missing, o == Skipped:
		return other
	}
	return Mixed
}

// Run is one run of a suite. Without tests, it is a skip.
type Run struct {
	Tests map[string]Outcome `json:"tests,omitempty"`
	// Failures says more of those that failed.
	Failures map[string]Failure `json:"failures,omitempty"`
	// Gaps says why tests may be missing, such as that a package did not build.
	Gaps []string `json:"gaps,omitempty"`
	// Cached says that go test repeated some results of an earlier run.
	Cached bool `json:"cached,omitempty"`
}

// Failure is what is known of a test that failed.
type Failure struct {
	// Parent is the test that this is a subtest of, if any.
	Parent string `json:"parent,omitempty"`
	// Lines is the start of what it said.
	Lines []string `json:"lines,omitempty"`
}

// Outcome returns what the run says of a test.
func (r Run) Outcome(test string) Outcome {
	if outcome, ok := r.Tests[test]; ok {
		return outcome
	}
	return Missing
}

// IsSkip reports whether the run has no results.
func (r Run) IsSkip() bool { return len(r.Tests) == 0 }

// Count returns how many tests had an outcome.
func (r Run) Count(outcome Outcome) (count int) {
	for _, other := range r.Tests {
		if other == outcome {
			count++
		}
	}
	return count
}

// Add adds a result. Failure is kept if it is the test's first.
func (r *Run) Add(test string, outcome Outcome, failure Failure) {
	if r.Tests == nil {
		r.Tests = map[string]Outcome{}
	}
	r.Tests[test] = r.Outcome(test).And(outcome)
	if _, known := r.Failures[test]; outcome == Failed && !known {
		if r.Failures == nil {
			r.Failures = map[string]Failure{}
		}
		r.Failures[test] = failure
	}
}

// AddGap adds a reason why tests may be missing.
func (r *Run) AddGap(format string, args ...any) {
	if gap := fmt.Sprintf(format, args...); !slices.Contains(r.Gaps, gap) {
		r.Gaps = append(r.Gaps, gap)
	}
}

// Check refuses a run with an outcome that no suite gives.
func (r Run) Check() error {
	for test, outcome := range r.Tests {
		if outcome != Passed && outcome != Failed && outcome != Mixed && outcome != Skipped {
			return fmt.Errorf("test %q: %q is not an outcome", test, outcome)
		}
	}
	return nil
}
