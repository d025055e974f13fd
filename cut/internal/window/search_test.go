package window_test

import (
	"math/bits"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/internal/cuttest"
	"github.com/sonde/sonde/internal/testkit"
)

func TestEveryWindowOfEverySmallOrder(t *testing.T) {
	for graph := range testkit.Orders(5) {
		for i, bad := range cuttest.BadSets(graph, cut.Window) {
			options := cut.Options{Jobs: 1 + i%3}
			if bad != 0 && i%2 == 0 {
				options.Bad = []string{graph.Name(bits.TrailingZeros64(bad))}
			}
			search := cuttest.Must(cut.NewWindowSearch(graph, options))
			bound := cuttest.Finish(t, search, options.Jobs, cuttest.Truthful(graph, bad))
			r := search.Result()
			if testkit.Set(graph, r.Bad...) != bad || cuttest.Found(graph, r) != testkit.Origins(graph, bad) ||
				r.Tests > *r.WorstCase || options.Jobs == 1 && r.Tests > bound {
				t.Fatalf("%s, window %b: %+v", cuttest.JSON(graph), bad, r)
			}
		}
	}
}

func TestAWindowOnAPathTakesTwoBinarySearches(t *testing.T) {
	line := testkit.Line(63)
	search := cuttest.Must(cut.NewWindowSearch(line, cut.Options{Bad: []string{"v31"}}))
	cuttest.Finish(t, search, 1, cuttest.Truthful(line, 1<<40-1<<20))
	if r := search.Result(); *r.WorstCase != 10 || r.Origins[0].Vertices[0] != "v20" || !slices.Equal(r.MendedBy, []string{"v40"}) {
		t.Errorf("%+v", r)
	}
}

func TestAWindowIsNotCertainPastASkip(t *testing.T) {
	options := cut.Options{Bad: []string{"v3"}, Presumed: []cut.Observation{{Vertex: "v0", Verdict: cut.Good}}}
	search := cuttest.Must(cut.NewWindowSearch(testkit.Line(7), options))
	cuttest.Finish(t, search, 1, cuttest.Spelt("sbbbsgg"))
	r := search.Result()
	if !slices.Equal(r.Origins[0].Vertices, []string{"v0", "v1"}) || len(r.MendedBy) > 0 ||
		!reflect.DeepEqual(r.MendedAmong, [][]string{{"v4", "v5"}}) {
		t.Errorf("%+v", r)
	}
}

// Whatever is skipped, and wherever the search stops, each claim is true.
func TestAWindowWithSkipsClaimsOnlyWhatIsTrue(t *testing.T) {
	random := rand.New(rand.NewPCG(32, 32))
	for graph := range testkit.Orders(5) {
		for _, bad := range cuttest.BadSets(graph, cut.Window) {
			var mends uint64
			for from, to := range graph.Edges() {
				mends |= (bad >> from & 1) << to &^ bad
			}
			oracle, origins := cuttest.Truthful(graph, bad).Skipping(graph, random.Uint64()&random.Uint64()), testkit.Origins(graph, bad)
			search := cuttest.Must(cut.NewWindowSearch(graph, cut.Options{}))
			for asked := search.Ask(1, nil); len(asked) > 0; asked = search.Ask(1, nil) {
				cuttest.Tell(t, search, asked[0].Vertex, oracle(asked[0]))
				r := search.Result()
				if testkit.Set(graph, r.MendedBy...)&^mends != 0 ||
					slices.ContainsFunc(r.MendedAmong, func(among []string) bool { return testkit.Set(graph, among...)&mends == 0 }) ||
					slices.ContainsFunc(r.Origins, func(o cut.Origin) bool { return testkit.Set(graph, o.Vertices...)&origins == 0 }) {
					t.Fatalf("%s, window %b: %+v", cuttest.JSON(graph), bad, r)
				}
			}
		}
	}
}

func TestAResumedWindowPromisesAnew(t *testing.T) {
	line, answer := testkit.Line(16), cuttest.Spelt("gggggggbbbgggggg")
	search := cuttest.Must(cut.NewWindowSearch(line, cut.Options{Good: []string{"v6", "v11"}, Bad: []string{"v8"}, Carried: 4}))
	for _, vertex := range []string{"v0", "v3", "v13", "v15"} {
		cuttest.Tell(t, search, vertex, cut.Good)
	}
	cuttest.Finish(t, search, 1, answer)
	if r := search.Result(); *r.WorstCase != 7 || r.Tests > 7 {
		t.Errorf("%d tests, with %d promised", r.Tests, *r.WorstCase)
	}
}
