package exact_test

import (
	"math/bits"
	"math/rand/v2"
	"testing"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/cuttest"
	"github.com/sonde/sonde/internal/testkit"
)

func TestJobsSaveRounds(t *testing.T) {
	for _, jobs := range []int{1, 3, 7} {
		search := cuttest.Must(cut.New(testkit.Line(512), cut.Options{Bad: []string{"v511"}, Origins: 1, Jobs: jobs}))
		if rounds, least := search.Simulate(1, 30).Rounds, 9/float64(bits.Len(uint(jobs))); rounds > least+0.5 {
			t.Errorf("%d jobs take %.1f rounds, against %.1f", jobs, rounds, least)
		}
	}
}

// The last tenth of a line is 30 times as suspect, and every eighth vertex costs
// a twentieth as much to test.
func TestWeightsLowerTheExpectedCost(t *testing.T) {
	line, suspects := testkit.Line(500), []int{}
	weights := make([]cut.Weight, line.Len())
	for v := range weights {
		weights[v] = cut.Weight{Vertex: line.Name(v), Prior: 1, Cost: 20}
		if v >= 450 {
			weights[v].Prior = 30
		}
		if v%8 == 0 {
			weights[v].Cost = 1
		}
		for range int(weights[v].Prior) {
			suspects = append(suspects, v)
		}
	}
	meanCost := func(given []cut.Weight) (total float64) {
		random := rand.New(rand.NewPCG(15, 15))
		search := cuttest.Must(cut.New(line, cut.Options{Bad: []string{"v499"}, Origins: 1, Weights: given}))
		for range 100 {
			culprit := suspects[random.IntN(len(suspects))]
			search.Reset()
			err := inquiry.Run(t.Context(), search, func(question cut.Question) (cut.Verdict, error) {
				v, _ := line.Index(question.Vertex)
				if total += weights[v].Cost / 100; v >= culprit {
					return cut.Bad, nil
				}
				return cut.Good, nil
			})
			if origins := search.Origins(); err != nil || origins[0].Vertices[0] != line.Name(culprit) {
				t.Fatal(origins, err)
			}
		}
		return total
	}
	without, with := meanCost(nil), meanCost(weights)
	if t.Logf("mean cost %.0f without weights, %.0f with", without, with); with > without/2 {
		t.Fail()
	}
}
