//go:build unix

package gitsearch

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/gittest"
	"github.com/sonde/sonde/internal/schema"
)

func TestMain(m *testing.M) { gittest.Main(m) }

// line makes commits that each change a file of their own, such as part7.c.
func line(commits int) string {
	return fmt.Sprintf(`for i in $(seq %d); do
		printf 'commit refs/heads/main\ncommitter T <t@example.invalid> %%d +0000\ndata <<E\nc%%d\nE\n' $i $i
		printf 'M 644 inline part%%d.c\ndata <<E\nint value%%d;\nE\n\n' $i $i
	done | git fast-import --quiet; git reset -q --hard
	`, commits)
}

func setupOf(f *gittest.Fixture, commits []string) Setup {
	steps, graph, err := ReadSteps(f.Context(), f.Repo, commits[len(commits)-1])
	f.Check(err)
	return Setup{
		Repo: f.Repo, Graph: graph, Steps: steps, Options: cut.Options{Bad: commits[len(commits)-1:], Origins: 1, Verify: true},
		NewLearner: func(graph *dag.Graph, options cut.Options) (Learner, error) { return cut.New(graph, options) },
		Readings:   &schema.Readings{}, Save: func() error { return nil }, Test: func() string { return "" }, Notify: f.Say,
	}
}

// run is a search as a session drives it.
type run struct {
	*Search
	*inquiry.Inquiry[cut.Question, cut.Verdict]
}

func start(f *gittest.Fixture, setup Setup, earlier ...Fact) run {
	search, err := New(setup)
	f.Check(err)
	in, err := inquiry.New[cut.Question, cut.Verdict](search, inquiry.Options[cut.Question, cut.Verdict]{
		Jobs: setup.Options.Jobs, History: inquiry.History[cut.Question, cut.Verdict]{Facts: earlier, LastID: 1000},
		Changed: func(fact Fact, undone bool) {
			f.Check(search.Advance(f.Context(), map[bool]*Fact{false: &fact}[undone]))
		},
	})
	f.Check(err)
	f.Check(search.Advance(f.Context(), nil))
	return run{search, in}
}

// finish answers the newest open question until none is left.
func (r run) finish(f *gittest.Fixture, test func(hash string) Fact) cut.Result {
	for open := r.Open(); len(open) > 0; open = r.Open() {
		fact := test(open[len(open)-1].Question.Vertex)
		fact.Question = open[len(open)-1].Question
		f.Check(r.Inquiry.Tell(fact))
	}
	return r.Result()
}

// failingFrom is a test that is bad from one commit on, and cannot be run before another.
func failingFrom(commits []string, culprit, testable int) func(string) Fact {
	return func(hash string) Fact {
		switch at := slices.Index(commits, hash); {
		case at < testable:
			return Fact{Answer: cut.Skip}
		case at < culprit:
			return Fact{Answer: cut.Good}
		}
		return Fact{Answer: cut.Bad}
	}
}

func names(result cut.Result, hash string) bool {
	return result.Status == inquiry.Complete && len(result.Origins) == 1 && slices.Equal(result.Origins[0].Vertices, []string{hash})
}

func TestASearchWithoutAGoodCommitSurvivesJobsSlipsAndAJournal(t *testing.T) {
	t.Parallel()
	f := gittest.New(t, line(100)+"git tag v1.0 HEAD~20; git tag v1.1-rc1 HEAD~16")
	commits, random := f.Commits(), rand.New(rand.NewPCG(1, 1))
	shared := setupOf(f, commits)
	for _, culprit := range append(random.Perm(99)[:20], 0, 78, 79, 98) {
		culprit++
		setup := shared
		setup.Readings, setup.Options.Jobs, setup.Weigh = &schema.Readings{}, 1+random.IntN(3), culprit%4 == 0
		test, slip := failingFrom(commits, culprit, 0), random.IntN(4)
		r := start(f, setup)
		r.finish(f, func(hash string) Fact {
			if len(r.Facts()) == slip {
				return Fact{Answer: map[cut.Verdict]cut.Verdict{cut.Good: cut.Bad, cut.Bad: cut.Good}[test(hash).Answer]}
			}
			return test(hash)
		})
		if slip < len(r.Facts()) {
			f.Check(r.Undo(r.Facts()[slip].ID))
		}
		result := r.finish(f, test)
		if !names(result, commits[culprit]) || result.Tests != len(r.Facts()) {
			t.Fatalf("culprit %d with a slip at %d: %+v", culprit, slip, result)
		}

		saved, _ := json.Marshal(setup.Readings)
		setup.Readings, setup.Repo.Dir = &schema.Readings{}, f.Path("gone")
		f.Check(json.Unmarshal(saved, setup.Readings))
		if again := start(f, setup, r.Facts()...).Result(); !names(again, commits[culprit]) {
			t.Fatalf("culprit %d, from a journal: %+v", culprit, again)
		}
	}
	f.WantSaid("v1.0 passes, so searching the 20 commits from there to ")
}

func TestNothingIsBlamedWithoutAPass(t *testing.T) {
	t.Parallel()
	f := gittest.New(t, line(100))
	commits := f.Commits()
	for testable, want := range map[int]string{0: "back to the first", 50: "could not be tested"} {
		result := start(f, setupOf(f, commits)).finish(f, failingFrom(commits, 0, testable))
		if result.Status != inquiry.Stopped || len(result.Origins) > 0 || !strings.Contains(result.Obstacle, want) || result.Tests > 7 {
			t.Errorf("testable from %d: %+v", testable, result)
		}
	}
	// The step 64 back is too old to test, and the spare before it passes.
	if result := start(f, setupOf(f, commits)).finish(f, failingFrom(commits, 70, 50)); !names(result, commits[70]) {
		t.Errorf("got %+v", result)
	}
	if result := start(f, setupOf(f, commits)).finish(f, failingFrom(commits, 999, 0)); result.Status != inquiry.Contradiction {
		t.Errorf("with a bad end that passes, got %+v", result)
	}
}

func TestStepsGrowAndPreferReleases(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		line, releases := make([]string, 2+random.IntN(1<<random.IntN(13))), map[string]string{}
		every := 1 + random.IntN(200)
		for i := range line {
			if line[i] = fmt.Sprint(i); random.IntN(every) == 0 {
				releases[line[i]] = "v" + line[i]
			}
		}
		steps, last := chooseSteps(line, releases), 0
		for i, step := range steps[1:] {
			if step.Back <= steps[i].Back || step.Hash != line[step.Back] {
				t.Fatalf("out of order: %v", steps)
			}
			if !step.Spare && step.Back < len(line)-1 && step.Back < max(firstStep/2, 2*last) {
				t.Fatalf("too short a step: %v", steps)
			}
			if !step.Spare {
				last = step.Back
			}
		}
		if last != len(line)-1 {
			t.Fatalf("the first commit of %d is no step: %v", len(line), steps)
		}
	}
}

func rangeSetup(f *gittest.Fixture, commits []string) Setup {
	setup := setupOf(f, commits)
	var builder dag.Builder
	for i := range commits[1:] {
		builder.Edge(commits[i], commits[i+1])
	}
	setup.Graph, _ = builder.Graph()
	setup.Steps, setup.Weigh, setup.Options.Good, setup.Options.LazyGood = nil, true, commits[:1], true
	return setup
}

func TestTheFailuresOutputLeadsToTheCulpritAndAWrongOneCostsLittle(t *testing.T) {
	t.Parallel()
	f := gittest.New(t, line(129))
	commits := f.Commits()
	for _, c := range []struct {
		printed string
		most    int
	}{{"error: value40 is not defined", 5}, {"error: value99 is not defined", 11}, {"", 8}} {
		f.Check(os.WriteFile(f.Path("../log"), []byte("compiling part7.c\n\n\n"+c.printed), 0o666))
		f.Check(os.WriteFile(f.Path("../pass"), []byte("compiling part7.c\n"), 0o666))
		r := start(f, rangeSetup(f, commits))
		result := r.finish(f, func(hash string) Fact {
			fact := failingFrom(commits, 39, 0)(hash)
			fact.Log = f.Path(map[cut.Verdict]string{cut.Bad: "../log", cut.Good: "../pass"}[fact.Answer])
			return fact
		})
		if !names(result, commits[39]) || result.Tests > min(c.most+2, *result.WorstCase) {
			t.Errorf("after %q: %d tests, %+v", c.printed, result.Tests, result.Origins)
		}
		if suspect, place, of := r.Rank(commits[39]); c.most == 5 &&
			(place != 1 || of != 128 || !slices.Equal(suspect.Words, []string{"value40"})) {
			t.Errorf("got %+v, at place %d of %d", suspect, place, of)
		}
	}
}

func TestTheSuspectsLeftAreThoseThatExplainEveryTest(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		var builder dag.Builder
		for v := range 12 {
			for parent := range builder.Vertex(fmt.Sprint(v)) {
				if random.IntN(4) == 0 {
					builder.Link(parent, v)
				}
			}
		}
		graph, _ := builder.Graph()
		reaches := func(from, to int) bool { return from == to || graph.Path(from, to) != nil }
		search, _ := cut.New(graph, cut.Options{Origins: 1})
		culprit, tested := random.IntN(12), random.Perm(12)[:3]
		for _, v := range tested {
			_ = search.Tell(cut.Question{Vertex: graph.Name(v)}, map[bool]cut.Verdict{true: cut.Bad, false: cut.Good}[reaches(culprit, v)])
		}
		open := unexplained(graph, search.Result(), false)
		for v := range 12 {
			if want := !slices.ContainsFunc(tested, func(at int) bool { return reaches(v, at) != reaches(culprit, at) }); open(v) != want {
				t.Fatalf("culprit %d, tests of %v: vertex %d is open: %t", culprit, tested, v, open(v))
			}
		}
	}
}
