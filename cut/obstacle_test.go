package cut_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/testkit"
)

type reliableSearch interface {
	inquiry.Learner[cut.Question, cut.Verdict]
	Result() cut.Result
}

// spelt answers vertex i by letter i of a word: good, bad or skip.
func spelt(letters string) func(cut.Question) cut.Verdict {
	line := testkit.Line(len(letters))
	return func(question cut.Question) cut.Verdict {
		v, _ := line.Index(question.Vertex)
		return map[byte]cut.Verdict{'g': cut.Good, 'b': cut.Bad, 's': cut.Skip}[letters[v]]
	}
}

func TestSkipsThatKeepASearchFromItsGoal(t *testing.T) {
	ends := cut.Options{Good: []string{"v0"}, Bad: []string{"v4"}}
	checked := ends
	checked.Verify = true
	for _, c := range []struct {
		answers  string
		options  cut.Options
		obstacle string
	}{
		{"sssss", cut.Options{}, "no vertex could be tested"},
		{"sssss", ends, "every test was skipped"},
		{"sssss", checked, "every test was skipped"},
		{"gsssb", checked, "every test but those of the ends was skipped"},
		{"gggss", cut.Options{}, "an origin may be among the vertices whose tests were skipped"},
		{"ggggs", checked, "the bad end could not be tested, and no other test was bad"},
		{"sbbbb", checked, "the good end could not be tested, and no other test was good"},
		{"sgbbs", checked, ""},
		{"ggssb", checked, ""},
		{"gggss", cut.Options{Untestable: []string{"v3", "v4"}}, ""},
	} {
		line := testkit.Line(5)
		for _, search := range []reliableSearch{must(cut.New(line, c.options)), must(cut.NewWindowSearch(line, c.options))} {
			finish(t, search, 1, spelt(c.answers))
			r := search.Result()
			if stopped := c.obstacle != ""; r.Obstacle != c.obstacle || stopped != (r.Status == inquiry.Stopped) || stopped && len(r.Origins) > 0 {
				t.Errorf("%T, %s, %+v: got %+v", search, c.answers, c.options, r)
			}
		}
	}
}

func TestAWindowIsNotCertainPastASkip(t *testing.T) {
	options := cut.Options{Bad: []string{"v3"}, Presumed: []cut.Observation{{Vertex: "v0", Verdict: cut.Good}}}
	search := must(cut.NewWindowSearch(testkit.Line(7), options))
	finish(t, search, 1, spelt("sbbbsgg"))
	r := search.Result()
	if !slices.Equal(r.Origins[0].Vertices, []string{"v0", "v1"}) || len(r.MendedBy) > 0 || !reflect.DeepEqual(r.MendedAmong, [][]string{{"v4", "v5"}}) {
		t.Errorf("%+v", r)
	}
}

// Whatever is skipped, and wherever the search stops, each claim is true.
func TestAWindowWithSkipsClaimsOnlyWhatIsTrue(t *testing.T) {
	random := rand.New(rand.NewPCG(32, 32))
	for graph := range testkit.Orders(5) {
		for _, bad := range badSets(graph, cut.Window) {
			var mends uint64
			for from, to := range graph.Edges() {
				mends |= (bad >> from & 1) << to &^ bad
			}
			skipped := random.Uint64() & random.Uint64()
			search := must(cut.NewWindowSearch(graph, cut.Options{}))
			for asked := search.Ask(1, nil); len(asked) > 0; asked = search.Ask(1, nil) {
				verdict := truthful(graph, bad)(asked[0])
				if skipped&testkit.Set(graph, asked[0].Vertex) != 0 {
					verdict = cut.Skip
				}
				if err := search.Tell(asked[0], verdict); err != nil {
					t.Fatal(err)
				}
				r := search.Result()
				if testkit.Set(graph, r.MendedBy...)&^mends != 0 ||
					slices.ContainsFunc(r.MendedAmong, func(among []string) bool { return testkit.Set(graph, among...)&mends == 0 }) ||
					slices.ContainsFunc(r.Origins, func(o cut.Origin) bool { return testkit.Set(graph, o.Vertices...)&testkit.Origins(graph, bad) == 0 }) {
					t.Fatalf("%s, window %b: %+v", must(graph.MarshalJSON()), bad, r)
				}
			}
		}
	}
}

func TestAResumedWindowPromisesAnew(t *testing.T) {
	line, answer := testkit.Line(16), spelt("gggggggbbbgggggg")
	search := must(cut.NewWindowSearch(line, cut.Options{Good: []string{"v6", "v11"}, Bad: []string{"v8"}, Carried: 4}))
	for _, vertex := range []string{"v0", "v3", "v13", "v15"} {
		if err := search.Tell(cut.Question{Vertex: vertex}, cut.Good); err != nil {
			t.Fatal(err)
		}
	}
	finish(t, search, 1, answer)
	if r := search.Result(); *r.WorstCase != 7 || r.Tests > 7 {
		t.Errorf("%d tests, with %d promised", r.Tests, *r.WorstCase)
	}
}

func TestWhatASkippedPresumedEndHadDecidedIsSearchedWithinThePromise(t *testing.T) {
	for graph := range testkit.Orders(5) {
		end := graph.Name(graph.Len() - 1)
		search := must(cut.New(graph, cut.Options{Strategy: cut.Chains, Presumed: []cut.Observation{{Vertex: end, Verdict: cut.Good}}}))
		for _, bad := range testkit.Cuts(graph) {
			search.Reset()
			if err := search.Tell(cut.Question{Vertex: end}, cut.Skip); err != nil {
				t.Fatal(err)
			}
			bound := finish(t, search, 1, truthful(graph, bad))
			if r := search.Result(); r.Tests > bound || (testkit.Set(graph, r.Bad...)^bad)&^testkit.Set(graph, end) != 0 {
				t.Fatalf("%s, bad set %b, bound %d: %+v", must(graph.MarshalJSON()), bad, bound, r)
			}
		}
	}
}
