package measured

import (
	"cmp"
	"math"
	"slices"
)

// bound is a tested node, at which a ramp may start or end.
type bound struct {
	node node
	// counts holds, by class, the possible origins up to the node, and total all of them.
	counts []float64
	total  float64
	// reached holds, by place, those of them that reach a tested node.
	reached []float64
}

// newBounds returns the start of the order, its end, and up to mostBounds tested nodes between.
func (a *analysis) newBounds() []bound {
	stops := slices.Compact(slices.Sorted(slices.Values(append(slices.Clone(a.tested), node(a.Len()-1)))))
	bounds := []bound{{node: -1, counts: make([]float64, a.Classes()), reached: make([]float64, len(a.tested))}}
	for i, stop := range stops {
		if (len(stops)-1-i)%(1+len(stops)/mostBounds) != 0 {
			continue
		}
		last := bounds[len(bounds)-1]
		b := bound{stop, slices.Clone(last.counts), last.total, make([]float64, len(a.tested))}
		for v := last.node + 1; v <= stop; v++ {
			if class, _ := a.ClassOf(v); class >= 0 && a.steps[class].prior > 0 {
				b.counts[class], b.total = b.counts[class]+1, b.total+1
			}
		}
		for class, count := range b.counts {
			reaches, _ := a.Class(class)
			for _, place := range reaches {
				b.reached[place] += count
			}
		}
		if b.total > last.total {
			bounds = append(bounds, b)
		}
	}
	return bounds
}

// newRamps returns the ramps from each bound to each later one. Each stands for those that start
// and end near there: the start is anywhere, and every order of width is as likely.
func (a *analysis) newRamps() (ramps []*change) {
	bounds := a.newBounds()
	last := len(bounds) - 1
	all := bounds[last].total
	near := func(i int) float64 { return (bounds[min(last, i+1)].total - bounds[max(0, i-1)].total) / 2 }
	for i, from := range bounds {
		for j := i + 1; j <= last; j++ {
			to := bounds[j]
			ramp := &change{class: noClass, from: from.node + 1, to: to.node, nodes: to.total - from.total}
			if ramp.nodes < 2 {
				continue
			}
			ramp.reach, ramp.parts = difference(from.reached, to.reached, ramp.nodes), difference(from.counts, to.counts, ramp.nodes)
			ramp.prior = rampShare * (1 - wholeRampShare) * near(i) / all * min(1, near(j)/ramp.nodes) / math.Log(1+all)
			if i == 0 && j == last {
				ramp.prior += rampShare * wholeRampShare
			}
			ramps = append(ramps, ramp)
		}
	}
	return ramps
}

func difference(from, to []float64, unit float64) []float64 {
	shares := make([]float64, len(from))
	for i := range shares {
		shares[i] = (to[i] - from[i]) / unit
	}
	return shares
}

// likelyRamps returns the few ramps that do most for a regression.
func (a *analysis) likelyRamps(r *regression) []*change {
	type scored struct {
		*change
		logOdds float64
	}
	var all []scored
	for _, ramp := range a.ramps {
		if with := r.with(ramp, 0); with != nil {
			all = append(all, scored{ramp, math.Log(ramp.prior) + with.logLikelihood() + a.logPrior(with, ramp)})
		}
	}
	slices.SortStableFunc(all, func(x, y scored) int { return cmp.Compare(y.logOdds, x.logOdds) })
	ramps := make([]*change, min(len(all), mostRamps))
	for i := range ramps {
		ramps[i] = all[i].change
	}
	return ramps
}
