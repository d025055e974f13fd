package cut

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// This file imagines truths with any number of origins. In its model each node
// starts a fault by itself, at a rate that is learnt as the search goes.

// sampledLeads is how many leads the worlds take care to explain.
const sampledLeads = 16

// urn draws items in proportion to their weights.
type urn struct {
	items   []node
	running []float64 // total weight up to each item
}

func (u *urn) add(item node, weight float64) {
	u.items, u.running = append(u.items, item), append(u.running, u.total()+weight)
}

func (u *urn) total() float64 {
	if len(u.running) == 0 {
		return 0
	}
	return u.running[len(u.running)-1]
}

func (u *urn) at(weight float64) node {
	i, _ := slices.BinarySearch(u.running, weight)
	return u.items[min(i, len(u.items)-1)]
}

func (u *urn) draw(random *rand.Rand) node { return u.at(random.Float64() * u.total()) }

// manyFaults returns worlds over the field that fit what is known.
func (k *knowledge) manyFaults(f *field, random *rand.Rand) *worlds {
	count := worldCount(f.Order, 1024)
	w := &worlds{region: f.region, count: count, bad: f.NewMatrix(count)}
	var anywhere urn
	for v, global := range f.nodes {
		anywhere.add(node(v), k.prior[global])
	}
	leads := f.leads[:min(len(f.leads), sampledLeads)]
	causes := k.causesOf(f, leads)
	faultSeen := len(f.leads)+len(f.proven) > 0
	for world, rate := range k.faultRates(f, leads, count) {
		unexplained, faults := leadSet(1)<<len(leads)-1, 0
		start := func(v node) {
			w.bad.Set(v, world)
			unexplained &^= causes.explains[v]
			faults++
		}
		for at := random.ExpFloat64() / rate; at < anywhere.total(); at += random.ExpFloat64() / rate {
			start(anywhere.at(at))
		}
		for unexplained != 0 {
			start(causes.draw(unexplained, rate, random))
		}
		// People search because something is wrong.
		if !faultSeen && faults == 0 && world%8 != 0 {
			start(anywhere.draw(random))
		}
		for _, lead := range f.leads {
			w.bad.Set(lead, world)
		}
	}
	f.Spread(w.bad)
	return w
}

// faultRates draws rates, in faults for each unit of prior weight, from their
// posterior. The prior favours few faults but has a long tail, so that a graph
// that is half bad is soon recognised as such.
func (k *knowledge) faultRates(f *field, leads []node, count int) []float64 {
	total, cleared := sum(k.prior), 0.0
	for v, mark := range k.labels {
		if mark == good {
			cleared += k.prior[v]
		}
	}
	var trailWeights []float64
	for _, trail := range f.trails(leads) {
		trailWeights = append(trailWeights, sum(pick(k.prior, f.global(trail.suspects))))
	}
	var rates, logOdds []float64
	for faults := 0.5; faults <= min(float64(k.Len()), 1<<14); faults *= math.Sqrt2 {
		rate := faults / total
		odds := -math.Log(faults) + float64(len(f.proven))*math.Log(rate) - rate*cleared
		for _, weight := range trailWeights {
			odds += math.Log(chanceOfFault(rate, weight))
		}
		rates, logOdds = append(rates, rate), append(logOdds, odds)
	}
	normalise(logOdds)
	return pick(rates, stratified(logOdds, count))
}

func chanceOfFault(rate, weight float64) float64 { return max(1e-15, -math.Expm1(-rate*weight)) }

// normalise turns logarithms of odds into probabilities, in place, and returns
// the logarithm of their total.
func normalise(logOdds []float64) float64 {
	highest := slices.Max(logOdds)
	for i := range logOdds {
		logOdds[i] = math.Exp(logOdds[i] - highest)
	}
	total := sum(logOdds)
	for i := range logOdds {
		logOdds[i] /= total
	}
	return highest + math.Log(total)
}

// causes sorts the nodes above some leads by which of the leads they explain.
type causes struct {
	explains []leadSet // by node
	sets     []leadSet
	urns     []urn     // the nodes of each set
	above    []float64 // the weight at or above each lead
	choice   urn       // scratch for draw
}

func (k *knowledge) causesOf(f *field, leads []node) *causes {
	c := &causes{explains: f.explains(leads), above: make([]float64, len(leads))}
	index := map[leadSet]int{}
	for v, set := range c.explains {
		if set == 0 {
			continue
		}
		if _, known := index[set]; !known {
			index[set] = len(c.sets)
			c.sets, c.urns = append(c.sets, set), append(c.urns, urn{})
		}
		c.urns[index[set]].add(node(v), k.prior[f.nodes[v]])
		for rest := uint64(set); rest != 0; rest &= rest - 1 {
			c.above[bits.TrailingZeros64(rest)] += k.prior[f.nodes[v]]
		}
	}
	return c
}

// draw returns an origin for the first unexplained lead. A node that explains
// other leads too is likelier by the odds against each having its own fault.
func (c *causes) draw(unexplained leadSet, rate float64, random *rand.Rand) node {
	first := unexplained & -unexplained
	var ownFault [sampledLeads]float64
	for rest := uint64(unexplained &^ first); rest != 0; rest &= rest - 1 {
		lead := bits.TrailingZeros64(rest)
		ownFault[lead] = chanceOfFault(rate, c.above[lead])
	}
	c.choice = urn{c.choice.items[:0], c.choice.running[:0]}
	for i, set := range c.sets {
		if set&first == 0 {
			continue
		}
		weight := c.urns[i].total()
		for rest := uint64(set & unexplained &^ first); rest != 0; rest &= rest - 1 {
			weight /= ownFault[bits.TrailingZeros64(rest)]
		}
		c.choice.add(node(i), weight)
	}
	return c.urns[c.choice.draw(random)].draw(random)
}
