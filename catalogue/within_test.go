package catalogue

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSplitOutdoneAgreesWithBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for round := range 300 {
		options := make([]option, 25)
		for i := range options {
			options[i] = option{Row: Row{Line: i}, kind: []string{"a", "b"}[random.IntN(2)]}
			for range round % 4 {
				options[i].merits = append(options[i].merits, float64(random.IntN(5)))
			}
		}
		sortByMerit(options)
		best, outdone := splitOutdone(options)
		for i, o := range slices.Concat(best, outdone) {
			if want := slices.ContainsFunc(options, func(rival option) bool { return rival.outdoes(o) }); want != (i >= len(best)) {
				t.Fatalf("round %d: that %v is outdone is %v", round, o.merits, want)
			}
		}
	}
}
