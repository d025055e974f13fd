package elicit_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/sonde/sonde/elicit"
	"github.com/sonde/sonde/internal/testkit"
)

// shape is a class of nets, with the rows of its best known covering array.
type shape struct{ attributes, values, parents, rows int }

var shapes = []shape{
	{6, 3, 1, 3}, {10, 2, 1, 2}, {30, 2, 1, 2}, {8, 4, 1, 4},
	{10, 2, 2, 6}, {20, 2, 2, 8}, {5, 3, 2, 9}, {10, 2, 3, 12},
}

// cost returns the mean questions that Auto asks about random nets, and the mean
// for the paper's method at its best: an optimal sort in each row of the best
// known array, and a binary search for each parent.
func (s shape) cost(t testing.TB, random *rand.Rand, nets int) (asked, published float64) {
	meanSort := []float64{2: 1, 3: 8.0 / 3, 4: 14.0 / 3}[s.values]
	sizes := slices.Repeat([]int{s.values}, s.attributes)
	learner := newLearner(t, sizes, elicit.Options{Parents: s.parents})
	for range nets {
		p := randomPerson(random, sizes, s.parents)
		learner.Reset()
		asked += float64(len(interview(t, learner, p.answer)))
		p.requireExact(t, learner.Result())
		for _, taste := range p.tastes {
			published += float64(s.rows)*meanSort + float64(len(taste.parents))*math.Log2(float64(s.attributes-1))
		}
	}
	return asked / float64(nets), published / float64(nets)
}

func relativeCost(t testing.TB, seed uint64, nets int) float64 {
	random := rand.New(rand.NewPCG(seed, 0))
	var ratios []float64
	for _, s := range shapes {
		asked, published := s.cost(t, random, nets)
		ratios = append(ratios, asked/published)
	}
	return stat.GeometricMean(ratios, nil)
}

func TestAutoBeatsThePublishedMethod(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	if ratio := relativeCost(t, 1, 12); ratio > 0.89 {
		t.Errorf("asked %.3f times as many questions, want at most 0.89", ratio)
	}
}

// BenchmarkQuestions reports question counts; run it with -benchtime 200x.
func BenchmarkQuestions(b *testing.B) {
	for _, s := range shapes {
		b.Run(fmt.Sprintf("attributes=%d/values=%d/parents=%d", s.attributes, s.values, s.parents), func(b *testing.B) {
			asked, published := s.cost(b, rand.New(rand.NewPCG(1, 0)), b.N)
			b.ReportMetric(asked, "questions")
			b.ReportMetric(asked/published, "of-published")
		})
	}
}
