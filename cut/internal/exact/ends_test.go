package exact_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/cuttest"
	"github.com/sonde/sonde/internal/testkit"
)

func TestLazyEndsCostAnEighthOfATest(t *testing.T) {
	for lazyBad, want := range map[bool]int{false: 128*8 + 16, true: 128*7 + 16} {
		options, total := cut.Options{Verify: true, LazyGood: true, LazyBad: lazyBad}, 0
		for culprit := 1; culprit <= 128; culprit++ {
			total += onLine(t, 128, culprit, options).Tests
		}
		if total != want {
			t.Errorf("lazy bad end %t: %d tests in all, want %d", lazyBad, total, want)
		}
		for _, never := range []int{0, 999} {
			if result := onLine(t, 128, never, options); result.Status != inquiry.Contradiction || result.Tests > 5 {
				t.Errorf("lazy bad end %t, failing from %d: %s after %d tests", lazyBad, never, result.Status, result.Tests)
			}
		}
	}
}

// Whatever the ends claim, an origin is true to the test at every moment, and has a failing run and, below a good end, a passing one.
func TestWrongLazyEndsGetNothingBlamed(t *testing.T) {
	testkit.Check(t, 1000, func(t *rapid.T) {
		graph, _, options := drawCase(t)
		options.Verify, options.LazyGood = true, true
		bad := testkit.DrawCut(t, graph, 3)
		search, answer := cuttest.Must(cut.New(graph, options)), cuttest.Truthful(graph, bad)
		var seen []cut.Verdict
		for asked := search.Ask(1, nil); len(asked) > 0; asked = search.Ask(1, nil) {
			seen = append(seen, answer(asked[0]))
			cuttest.Tell(t, search, asked[0].Vertex, answer(asked[0]))
			found := cuttest.Found(graph, search.Result())
			proven := slices.Contains(seen, cut.Bad) && (len(options.Good) == 0 || slices.Contains(seen, cut.Good))
			if found&^testkit.Origins(graph, bad) != 0 || found != 0 && !proven {
				t.Fatalf("%s, bad set %b, %+v: %+v", cuttest.JSON(graph), bad, options, search.Result())
			}
		}
	})
}
