package measured

import (
	"cmp"
	"math"
	"slices"

	"github.com/sonde/sonde/cut/internal/posterior"
	"github.com/sonde/sonde/cut/internal/sampling"
	"github.com/sonde/sonde/internal/poset"
)

// rival is a hypothesis that the next run is to tell from others.
type rival struct {
	// step is nil unless the hypothesis is of a step, which may then be at any node of its class.
	step   *change
	weight float64
	// forecast returns the mean and the variance of the next run, at a node that has some share of each change.
	forecast func(share func(*change) float64) (mean, variance float64)
}

// contest is the hypotheses between which the search most needs to decide.
type contest struct {
	*judgement
	rivals []rival
	// size is that of the step in question, in standard deviations of a run.
	size float64
	// likely is by node: its prior, with the guesses that only guide the choice. totals adds that up by class.
	likely, totals []float64
	worths         map[node]float64
}

// newContest takes up the least sure of the suspects, or else the doubts.
func newContest(j *judgement, likely []float64) *contest {
	c := &contest{judgement: j, likely: likely, totals: make([]float64, len(j.steps)), worths: map[node]float64{}}
	for v, prior := range likely {
		if class, _ := j.ClassOf(node(v)); class >= 0 {
			c.totals[class] += prior
		}
	}
	var focus *finding
	for _, f := range j.sought {
		if f.among != nil && (focus == nil || f.suspect.Confidence < focus.suspect.Confidence) {
			focus = f
		}
	}
	// Until the suspects are placed, they blur what is known of the rest.
	if focus != nil && 1-focus.suspect.Confidence >= min(peeking*j.doubt, (1-j.Confidence)/2/float64(len(j.sought))) {
		c.locate(focus)
	} else {
		c.settle()
	}
	slices.SortStableFunc(c.rivals, func(a, b rival) int { return cmp.Compare(b.weight, a.weight) })
	return c
}

// locate sets the contest for where a step is.
func (c *contest) locate(f *finding) {
	c.size = math.Abs(f.height) / math.Sqrt(f.fits.best().variance())
	all := sampling.Sum(c.totals)
	for _, h := range f.among.all {
		if h.mass == 0 {
			continue
		}
		r := rival{weight: h.mass, forecast: h.fits.best().forecast}
		if h.change != nil && h.isStep() {
			_, share := c.Class(h.class)
			r.step, r.weight = h.change, h.mass*c.totals[h.class]/all/share
		}
		c.rivals = append(c.rivals, r)
	}
}

// settle sets the contest between no further step and those that are not ruled out.
func (c *contest) settle() {
	plain := c.likeliestFit()
	c.size = math.Abs(c.smallest(c.sign)) / math.Sqrt(plain.variance())
	total := 0.0
	for _, d := range c.doubts {
		_, share := c.Class(d.class)
		// The greatest doubt decides when the search ends, and the widest is likeliest to be right.
		weight := math.Pow(d.chance/c.doubt, 2) * (share + 1/float64(len(c.doubts))) * max(1, d.excess*d.excess)
		if weight > 0 {
			c.rivals, total = append(c.rivals, rival{d.change, weight, d.forecast(plain)}), total+weight
		}
	}
	c.rivals = append(c.rivals, rival{weight: max(total, leastShare), forecast: plain.forecast})
}

// forecast returns that of the fit which does most to keep a doubt alive, given that the step is as large as it must be.
// Plain serves for a step that the runs cannot yet show.
func (d doubt) forecast(plain fit) func(share func(*change) float64) (mean, variance float64) {
	var worst *regression
	var size student
	return func(share func(*change) float64) (mean, variance float64) {
		if worst == nil {
			worst, size = d.worstFit(plain)
		}
		mean, variance = worst.forecast(share)
		if short := d.height - size.mean; short*d.height > 0 {
			mean += short * worst.slope(share, within(d.class))
		}
		return mean, variance
	}
}

func (d doubt) worstFit(plain fit) (worst *regression, size student) {
	if len(d.fits) == 0 {
		return plain.with(d.change, leastShare), student{}
	}
	highest := math.Inf(-1)
	for _, f := range d.fits {
		own := f.estimate(within(d.class))
		if blame := f.logOdds + math.Log(mixture{{own, 1}}.beyond(d.height)); worst == nil || blame > highest {
			worst, size, highest = f.regression, own, blame
		}
	}
	return worst, size
}

// mass returns, by node, the chance that the step in question is there.
func (c *contest) mass() []float64 {
	byClass, mass := make([]float64, len(c.totals)), make([]float64, c.Len())
	for _, r := range c.rivals {
		if r.step != nil {
			byClass[r.step.class] += r.weight
		}
	}
	total := sampling.Sum(byClass)
	for v := range mass {
		if class, _ := c.ClassOf(node(v)); class >= 0 && total > 0 {
			mass[v] = byClass[class] / total * c.likely[v] / c.totals[class]
		}
	}
	return mass
}

// alternatives returns the nodes whose runs may tell more than the one that divides the suspects: those
// that have been run, and the middles of the likeliest classes.
func (c *contest) alternatives() []node {
	nodes, classes := slices.Concat([]node{c.baseline}, c.tested), 0
	for _, r := range c.rivals {
		if r.step == nil || classes == mostDivided {
			continue
		}
		middle := c.middleOf(r.step.class)
		if nodes, classes = append(nodes, middle), classes+1; classes == 1 {
			// A class that reaches no run, or all, shows first at a node with nothing below it, or above.
			below := c.Downstream(middle)
			nodes = append(nodes,
				c.LeastTested(slices.DeleteFunc(slices.Clone(c.Last), func(v node) bool { return !below[v] })),
				c.LeastTested(slices.DeleteFunc(slices.Clone(c.First), func(v node) bool { return below[v] })))
		}
	}
	slices.Sort(nodes)
	return slices.DeleteFunc(slices.Compact(nodes), func(v node) bool {
		return v == poset.None || !c.Testable(v) || v != c.baseline && slices.Contains(c.GoodEnds, v)
	})
}

// sharesAt returns how much of each change has come by a node.
func (c *contest) sharesAt(v node) func(*change) float64 {
	if place := c.placeOf(v); place >= 0 {
		return at(place)
	}
	upstream, reached, ramps := c.Upstream(v), make([]float64, len(c.totals)), map[*change]float64{}
	for u, isUpstream := range upstream {
		if class, _ := c.ClassOf(node(u)); isUpstream && class >= 0 {
			reached[class] += c.likely[u] / c.totals[class]
		}
	}
	return func(ch *change) float64 {
		if ch.isStep() {
			return min(1, reached[ch.class])
		}
		if _, known := ramps[ch]; ch.isRamp() && !known {
			before, all := 0.0, 0.0
			for u := ch.from; u <= ch.to; u++ {
				if class, _ := c.ClassOf(u); class >= 0 {
					if all++; upstream[u] {
						before++
					}
				}
			}
			ramps[ch] = before / all
		}
		if ch.isRamp() {
			return ramps[ch]
		}
		return 1
	}
}

// outcome is the forecast of a run under a hypothesis that has some weight.
type outcome struct{ weight, mean, variance float64 }

// worth returns what a run of a node tells of which rival is right, in nats. It is Kolchinsky
// and Tracey's estimate of a mixture's entropy from the distances between its parts.
func (c *contest) worth(v node) float64 {
	if worth, known := c.worths[v]; known {
		return worth
	}
	shares, total := c.sharesAt(v), 0.0
	var outcomes []outcome
	for _, r := range c.rivals[:min(len(c.rivals), mostRivals)] {
		total += r.weight
		if r.step == nil {
			mean, variance := r.forecast(shares)
			outcomes = append(outcomes, outcome{r.weight, mean, variance})
			continue
		}
		for reached, chance := range []float64{1 - shares(r.step), shares(r.step)} {
			if chance > leastShare {
				mean, variance := r.forecast(func(ch *change) float64 {
					if ch == r.step {
						return float64(reached)
					}
					return shares(ch)
				})
				outcomes = append(outcomes, outcome{r.weight * chance, mean, variance})
			}
		}
	}
	worth := 0.0
	for _, a := range outcomes {
		alike := 0.0
		for _, b := range outcomes {
			gap := a.mean - b.mean
			alike += b.weight / total * (leastError + (1-leastError)*math.Exp(-gap*gap/(a.variance+b.variance)/2))
		}
		if alike > 0 {
			worth -= a.weight / total * math.Log(alike)
		}
	}
	c.worths[v] = worth
	return worth
}

// Forecast takes a run as a verdict, which is right if it falls on its own side of the middle of a step of some size.
func (*model) Forecast(size float64) (bad, good posterior.Forecast) {
	wrong := max(leastError, math.Erfc(size/2/math.Sqrt2)/2)
	return posterior.Chance(1 - wrong), posterior.Chance(wrong)
}
