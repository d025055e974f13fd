package sampling_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sonde/sonde/cut/internal/sampling"
	"github.com/sonde/sonde/internal/testkit"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
	"pgregory.net/rapid"
)

func TestNormaliseTakesOddsOfAnySize(t *testing.T) {
	testkit.Check(t, 200, func(t *rapid.T) {
		logOdds := rapid.SliceOfN(rapid.Float64Range(-5000, 5000), 1, 20).Draw(t, "log odds")
		chances, total := slices.Clone(logOdds), floats.LogSumExp(logOdds)
		sampling.Normalise(chances)
		for i, chance := range chances {
			if want := math.Exp(logOdds[i] - total); !(math.Abs(chance-want) < 1e-9) {
				t.Fatalf("chance %d is %v, not %v", i, chance, want)
			}
		}
	})
}

// Only the two slices at an index's borders can be drawn either way.
func TestStratifiedGivesEachIndexItsShareWithinTwo(t *testing.T) {
	testkit.Check(t, 200, func(t *rapid.T) {
		weights := rapid.SliceOfN(rapid.Float64Range(0.001, 1000), 1, 20).Draw(t, "weights")
		count, drawn := rapid.IntRange(1, 500).Draw(t, "count"), make([]float64, len(weights))
		for _, i := range sampling.Stratified(weights, count) {
			drawn[i]++
		}
		for i, weight := range weights {
			if share := float64(count) * weight / floats.Sum(weights); math.Abs(drawn[i]-share) >= 2 {
				t.Fatalf("index %d was drawn %v times, for a share of %v", i, drawn[i], share)
			}
		}
	})
}

func TestUrnDrawsInProportion(t *testing.T) {
	expected, random := []float64{100, 4000, 900, 2500, 2500}, rand.New(rand.NewPCG(1, 1))
	var urn sampling.Urn
	for item, weight := range expected {
		urn.Add(int32(item), weight)
	}
	drawn := make([]float64, urn.Len())
	for range int(urn.Total()) {
		drawn[urn.Draw(random)]++
	}
	if p := (distuv.ChiSquared{K: float64(urn.Len() - 1)}).Survival(stat.ChiSquare(drawn, expected)); p < 0.001 {
		t.Errorf("drew %v, not about %v", drawn, expected)
	}
}
