package culprits_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/culprits"
	"github.com/sonde/sonde/internal/suite"
	"github.com/sonde/sonde/internal/testkit"
)

// life gives a test's outcome at each vertex of a line.
type life func(v int) suite.Outcome

// stages returns the life that has each outcome from a vertex on.
func stages(from map[int]suite.Outcome) life {
	return func(v int) suite.Outcome {
		for from[v] == "" {
			v--
		}
		return from[v]
	}
}

func breaksAt(culprit int) life {
	return stages(map[int]suite.Outcome{0: suite.Passed, culprit: suite.Failed})
}

// onLine returns a search of the 512 vertices after a good one.
func onLine(t *testing.T, jobs int) *culprits.Search {
	search, err := culprits.New(testkit.Line(513), cut.Options{Good: []string{"v0"}, Bad: []string{"v512"}, Jobs: jobs})
	if err != nil {
		t.Fatal(err)
	}
	return search
}

// finish runs a search of a line afresh, a round at a time.
func finish(t *testing.T, search *culprits.Search, jobs int, lives ...life) (ran []int, rounds int) {
	search.Reset()
	for questions := search.Ask(jobs, nil); len(questions) > 0; questions = search.Ask(jobs, nil) {
		for _, question := range questions {
			var v int
			fmt.Sscanf(question.Vertex, "v%d", &v)
			results := suite.Run{Tests: map[string]suite.Outcome{"steady": suite.Passed}}
			for i, life := range lives {
				if life(v) != suite.Missing {
					results.Tests[fmt.Sprint("t", i)] = life(v)
				}
			}
			if err := search.Tell(question, results); err != nil {
				t.Fatal(err)
			}
			ran = append(ran, v)
		}
		rounds++
	}
	return ran, rounds
}

func TestTwentyTestsWithThreeCulprits(t *testing.T) {
	const placements = 50
	for _, jobs := range []int{1, 4} {
		search, random := onLine(t, jobs), rand.New(rand.NewPCG(1, 2))
		total, most, waits := 0, 0, 0
		for i := range placements {
			planted := []int{1, 200, 400} // as far apart as can be
			if i > 0 {
				planted = []int{1 + random.IntN(512), 1 + random.IntN(512), 1 + random.IntN(512)}
			}
			var lives []life
			for test := range 20 {
				lives = append(lives, breaksAt(planted[test%3]))
			}
			ran, rounds := finish(t, search, jobs, lives...)
			total, most, waits = total+len(ran), max(most, len(ran)), waits+rounds
			for _, finding := range search.Findings() {
				for _, name := range finding.Tests {
					var test int
					fmt.Sscanf(name, "t%d", &test)
					if finding.Kind != culprits.Broken || !slices.Equal(finding.Vertices, []string{testkit.Name(planted[test%3])}) {
						t.Fatalf("with culprits %v, found %+v", planted, finding)
					}
				}
			}
		}
		t.Logf("%d jobs: %.1f runs in %.1f rounds, and at most %d", jobs, float64(total)/placements, float64(waits)/placements, most)
		if bound := search.WorstCase(3); most > bound || jobs == 1 && (bound != 26 || most != 26) {
			t.Errorf("%d jobs took %d runs, against a promise of %d", jobs, most, bound)
		}
	}
}

const passed, failed, skipped, missing = suite.Passed, suite.Failed, suite.Skipped, suite.Missing

type from = map[int]suite.Outcome

func TestRunsWithoutATest(t *testing.T) {
	for name, c := range map[string]struct {
		life        from
		first, last int // the suspects
		mostRuns    int
	}{
		"none":                      {from{0: passed, 300: failed}, 300, 300, 11},
		"broken at once":            {from{0: passed, 1: failed}, 1, 1, 11},
		"missing after it broke":    {from{0: passed, 100: failed, 200: missing, 300: failed}, 100, 100, 15},
		"missing on both sides":     {from{0: passed, 110: missing, 140: passed, 200: failed, 240: missing, 290: failed}, 200, 200, 16},
		"missing at the culprit":    {from{0: passed, 300: missing, 303: failed}, 300, 303, 18},
		"broken while switched off": {from{0: passed, 100: skipped, 400: failed}, 100, 400, 32},
	} {
		t.Run(name, func(t *testing.T) {
			search := onLine(t, 1)
			ran, _ := finish(t, search, 1, stages(c.life))
			var suspects []string
			for v := c.first; v <= c.last; v++ {
				suspects = append(suspects, testkit.Name(v))
			}
			if got := search.Findings()[0]; got.Kind != culprits.Broken || !slices.Equal(got.Vertices, suspects) {
				t.Errorf("found %+v", got)
			}
			if t.Logf("%d runs", len(ran)); len(ran) > c.mostRuns {
				t.Errorf("too many: %v", ran)
			}
		})
	}
}

func TestWhatTheEndsLeaveOut(t *testing.T) {
	for _, c := range []struct {
		good, bad suite.Outcome
		reason    culprits.Reason
		obstacle  culprits.Obstacle
		status    inquiry.Status
	}{
		{failed, failed, culprits.FailsAtBoth, culprits.AllFailedBefore, inquiry.Contradiction},
		{missing, failed, culprits.MissingAtGood, culprits.NonePassed, inquiry.Stopped},
		{skipped, failed, culprits.SkippedAtGood, culprits.NonePassed, inquiry.Stopped},
		{passed, suite.Mixed, culprits.MixedAtEnd, culprits.NothingFails, inquiry.Contradiction},
		{passed, missing, culprits.MissingAtBad, culprits.NothingFails, inquiry.Contradiction},
		{passed, skipped, culprits.SkippedAtBad, culprits.NothingFails, inquiry.Contradiction},
		{failed, passed, culprits.Mended, culprits.NothingFails, inquiry.Contradiction},
	} {
		search := onLine(t, 1)
		ran, _ := finish(t, search, 1, stages(from{0: c.good, 300: c.bad}))
		left := search.LeftOut()
		if len(ran) != 2 || len(left) != 1 || left[0].Reason != c.reason || search.Obstacle() != c.obstacle ||
			search.Progress().Status != c.status || len(search.Findings()) > 0 {
			t.Errorf("%s, then %s: ran %v, and left out %v; %s, %+v", c.good, c.bad, ran, left, search.Obstacle(), search.Progress())
		}
	}
}

func TestAParentIsSearchedForOnlyIfNoSubtestIs(t *testing.T) {
	var good, bad suite.Run
	for _, test := range []string{"a", "a/x", "a/x/y", "b"} {
		good.Add(test, passed, suite.Failure{})
	}
	for test, parent := range map[string]string{"a": "", "a/x": "a", "a/x/y": "a/x", "b": "", "b/new": "b"} {
		bad.Add(test, failed, suite.Failure{Parent: parent})
	}
	search := onLine(t, 1)
	if err := errors.Join(search.Tell(cut.Question{Vertex: "v0"}, good), search.Tell(cut.Question{Vertex: "v512"}, bad)); err != nil {
		t.Fatal(err)
	}
	const want = "[a/x/y b] [{missing_at_good_end [b/new]} {subtests_searched [a a/x]}]"
	if got := fmt.Sprint(search.Findings()[0].Tests, search.LeftOut()); got != want {
		t.Errorf("got %s", got)
	}
}

func TestPriorsSaveRuns(t *testing.T) {
	priors := slices.Repeat([]float64{1}, 513)
	priors[37], priors[200], priors[411] = 500, 500, 500
	search, err := culprits.New(testkit.Line(513), cut.Options{Good: []string{"v0"}, Bad: []string{"v512"}, Priors: priors})
	if err != nil {
		t.Fatal(err)
	}
	ran, _ := finish(t, search, 1, breaksAt(37), breaksAt(200), breaksAt(411))
	if t.Logf("%d runs, against a promise of %d", len(ran), search.WorstCase(3)); len(ran) > 16 || len(search.Findings()) != 3 {
		t.Errorf("found %+v after %v", search.Findings(), ran)
	}
}

func TestOthersGoOnPastAContradiction(t *testing.T) {
	search := onLine(t, 1)
	returns := stages(from{0: passed, 50: failed, 200: passed, 400: failed})
	finish(t, search, 1, breaksAt(100), returns)
	findings := search.Findings()
	if search.Progress().Status != inquiry.Contradiction || findings[0].Vertices[0] != "v100" ||
		findings[1].Kind != culprits.Contradictory {
		t.Errorf("%+v, with %+v", search.Progress(), findings)
	}
}

func TestAParentIsSearchedForOnlyIfItFailsWithoutItsSubtest(t *testing.T) {
	for own, want := range map[int]string{20: "[parent] v20 [sub] v451 ", 500: "[sub] v451 "} {
		search := onLine(t, 1)
		err := inquiry.Run(t.Context(), search, func(question cut.Question) (run suite.Run, _ error) {
			var v int
			fmt.Sscanf(question.Vertex, "v%d", &v)
			run.Add("sub", breaksAt(451)(v), suite.Failure{Parent: "parent"})
			run.Add("parent", breaksAt(min(own, 451))(v), suite.Failure{})
			return run, nil
		})
		got := ""
		for _, finding := range search.Findings() {
			got += fmt.Sprintf("%v %s ", finding.Tests, finding.Vertices[0])
		}
		if err != nil || got != want {
			t.Errorf("with the parent's own fault at %d: got %s, %v", own, got, err)
		}
	}
}
