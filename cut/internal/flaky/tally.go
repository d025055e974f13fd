package flaky

import (
	"math"

	"github.com/sonde/sonde/cut/internal/problem"
)

// tally counts the verdicts on some nodes.
type tally struct{ fails, passes int }

func (t tally) plus(u tally) tally  { return tally{t.fails + u.fails, t.passes + u.passes} }
func (t tally) minus(u tally) tally { return tally{t.fails - u.fails, t.passes - u.passes} }
func (t tally) runs() int           { return t.fails + t.passes }

// rate returns the share of failures, or a half if there was no run.
func (t tally) rate() float64 {
	if t.runs() == 0 {
		return 0.5
	}
	return float64(t.fails) / float64(t.runs())
}

// possibleRate keeps a rate from 0 and 1.
func possibleRate(rate float64) float64 { return min(1-leastRate, max(leastRate, rate)) }

func (t tally) logLikelihood(rate float64) float64 {
	rate = possibleRate(rate)
	return float64(t.fails)*math.Log(rate) + float64(t.passes)*math.Log1p(-rate)
}

// verdicts holds the tally of each node.
type verdicts struct {
	at    []tally
	total tally
}

func (v *verdicts) add(at node, label problem.Label) {
	one := tally{passes: 1}
	if label == problem.Bad {
		one = tally{fails: 1}
	}
	v.at[at], v.total = v.at[at].plus(one), v.total.plus(one)
}

func (v *verdicts) sum(nodes []node) (sum tally) {
	for _, at := range nodes {
		sum = sum.plus(v.at[at])
	}
	return sum
}
