package cut_test

import (
	"math/bits"
	"math/rand/v2"
	"testing"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/internal/cuttest"
	"github.com/sonde/sonde/internal/testkit"
)

func TestTheSampleSizeMeetsItsGuarantee(t *testing.T) {
	const epsilon, delta, trials = 0.1, 0.1, 300
	random, ladder := rand.New(rand.NewPCG(31, 31)), testkit.Build(60, func(from, to int) bool { return to == from+2 })
	for shape, bad := range map[cut.Shape]uint64{cut.Downstream: 1<<60 - 1<<20, cut.Window: 1<<48 - 1<<12} {
		failures := 0
		for range trials {
			var sample []cut.Observation
			for range cuttest.Must(shape.SampleSize(2, epsilon, delta)) {
				vertex := ladder.Name(random.IntN(60))
				verdict := cuttest.Truthful(ladder, bad)(cut.Question{Vertex: vertex})
				sample = append(sample, cut.Observation{Vertex: vertex, Verdict: verdict})
			}
			hypothesis := testkit.Set(ladder, cuttest.Must(cut.Fit(ladder, sample, shape)).Bad...)
			if float64(bits.OnesCount64(bad^hypothesis)) > epsilon*60 {
				failures++
			}
		}
		if failures > delta*trials {
			t.Errorf("%s: %d of %d samples gave an error above epsilon", shape, failures, trials)
		}
	}
}
