package measured

import (
	"math"
	"slices"

	"github.com/sonde/sonde/cut/internal/posterior"
	"github.com/sonde/sonde/cut/internal/sampling"
)

// analysis is all that is made of one state of the runs.
type analysis struct {
	*posterior.Evidence
	Settings
	sample
	scale
	tested []node
	// runs counts them by place.
	runs []int
	// baseline is the node that others are compared with.
	baseline node
	steps    []*change
	// backgrounds holds a regression without any change for each kind of noise.
	backgrounds []*regression
	weighed     []*addition

	// explanation holds the likeliest changes, and further weighs one more beside them.
	explanation []*change
	further     *addition
}

func analyse(e *posterior.Evidence, settings Settings, runs []run, baseline node) *analysis {
	a := &analysis{Evidence: e, Settings: settings, scale: scaleOf(runs, baseline), tested: e.Tested(), baseline: baseline}
	heights := make([]float64, len(runs))
	for i, r := range runs {
		heights[i] = a.height(r.value)
	}
	finest := resolution(heights, a.least(a.Smallest, 1)/3)
	a.priorSquares = resolutionShare*finest*finest*a.tieDiscount(runs) + roundingShare*dot(heights, heights)
	a.runs = make([]int, len(a.tested))
	for i, isOutlier := range blatant(runs, heights, finest) {
		place := a.placeOf(runs[i].node)
		if a.runs[place]++; isOutlier {
			a.setAside++
		} else {
			a.heights, a.places = append(a.heights, heights[i]), append(a.places, place)
		}
	}
	a.steps = a.newSteps()
	for _, kind := range noises {
		a.backgrounds = append(a.backgrounds, a.background(kind))
	}
	a.explain()
	return a
}

func (a *analysis) placeOf(v node) int { return slices.Index(a.tested, v) }

// tieDiscount returns how much of the doubt about noise too fine to show is left. Each tie lessens it, so
// long as the number could be exact: no node has given two values, and none goes back on one upstream.
func (a *analysis) tieDiscount(runs []run) float64 {
	values, distinct := make([]*float64, len(a.tested)), map[float64]bool{}
	for _, r := range runs {
		place := a.placeOf(r.node)
		if values[place] != nil && *values[place] != r.value {
			return 1
		}
		values[place], distinct[r.value] = &r.value, true
	}
	rises, falls := false, false
	for place, value := range values {
		var below []int
		if class, _ := a.ClassOf(a.tested[place]); class >= 0 {
			below, _ = a.Class(class)
		}
		for other := range values {
			if value != nil && values[other] != nil && (a.tested[place] == a.baseline || slices.Contains(below, other)) {
				rises, falls = rises || *values[other] > *value, falls || *values[other] < *value
			}
		}
	}
	if rises && falls {
		return 1
	}
	return max(leastDiscount, math.Pow(discountPerTie, float64(len(runs)-len(distinct))))
}

// background returns the regression of a level, and of the small changes that every node may bring.
func (a *analysis) background(kind noise) *regression {
	level := &change{class: noClass, reach: slices.Repeat([]float64{1}, len(a.tested))}
	r := newRegression(&a.sample, newDrift(kind.drift, kind.persistence, len(a.heights))).with(level, 0)
	for _, step := range a.steps {
		if small := *step; kind.walk > 0 && step.prior > 0 {
			r = r.with(&small, kind.walk*step.prior)
		}
	}
	return r
}

// hypothesis is one change, or nil for none, beside some others.
type hypothesis struct {
	*change
	// fits is empty if the runs cannot show the change.
	fits fits
	mass float64
}

// size is what is known of the change's own. A step's includes what other changes bring in its class.
func (h *hypothesis) size() mixture {
	if h.isStep() {
		return h.fits.estimate(within(h.class))
	}
	return h.fits.estimate(only(h.change))
}

// addition is the posterior over one change, with others held in place.
type addition struct {
	beside []*change
	none   *hypothesis
	// steps is by class. All holds none, the steps and the ramps.
	steps, all []*hypothesis
}

// best returns the likeliest hypothesis with a change, or nil if the runs can show none.
func (d *addition) best() (best *hypothesis) {
	for _, h := range d.all[1:] {
		if h.mass > 0 && (best == nil || h.mass > best.mass) {
			best = h
		}
	}
	return best
}

// pooled returns the fits of all the hypotheses, at their odds.
func (d *addition) pooled() (all fits) {
	for _, h := range d.all {
		all = append(all, h.fits...)
	}
	return all
}

// beside weighs one more change beside some others.
func (a *analysis) beside(others []*change) *addition {
	for _, known := range a.weighed {
		isHeld := func(c *change) bool { return slices.Contains(known.beside, c) }
		if len(known.beside) == len(others) && !slices.ContainsFunc(others, func(c *change) bool { return !isHeld(c) }) {
			return known
		}
	}
	held := slices.Clone(a.backgrounds)
	for i := range held {
		for _, other := range others {
			if with := held[i].with(other, 0); with != nil {
				held[i] = with
			}
		}
	}
	odds := furtherChangeOdds
	if len(others) == 0 {
		odds = firstChangeOdds
	}
	d := &addition{beside: slices.Clone(others), none: &hypothesis{fits: a.fit(held, nil, 1)}}
	weigh := func(c *change) *hypothesis { return &hypothesis{change: c, fits: a.fit(held, c, odds*c.prior)} }
	for _, step := range a.steps {
		d.steps = append(d.steps, weigh(step))
	}
	d.all = append([]*hypothesis{d.none}, d.steps...)
	if d.normalise(); d.best() != nil {
		for _, ramp := range a.rampsAround(a.middleOf(d.best().class)) {
			d.all = append(d.all, weigh(ramp))
		}
		d.normalise()
	}
	a.weighed = append(a.weighed, d)
	return d
}

func (d *addition) normalise() {
	masses := make([]float64, len(d.all))
	for i, h := range d.all {
		masses[i] = h.fits.logOdds()
	}
	sampling.Normalise(masses)
	for i, h := range d.all {
		h.mass = masses[i]
	}
}

// fit returns the fits of one more change, at some odds, under each kind of noise.
func (a *analysis) fit(held []*regression, c *change, odds float64) (all fits) {
	least := a.least(a.Smallest, 1)
	for i, r := range held {
		sized := func(r *regression) float64 {
			// The walk is for what does not matter, and must not stand in for steps.
			logPrior := -walkTail * math.Log1p(noises[i].walk*r.variance()/(least*least))
			if c == nil {
				return logPrior
			}
			size := r.estimate(only(c))
			if c.isRamp() { // nor must a ramp that is steep enough for one of its nodes to matter
				logPrior -= math.Pow(max(0, math.Abs(size.mean)-size.scale)/c.nodes/(steepestRamp*least), 6)
			}
			return logPrior + a.logDensity(size)
		}
		if c != nil {
			if r = r.with(c, 0); r == nil || odds == 0 {
				return nil
			}
		}
		all = append(all, r.withOutliers(math.Log(odds*noises[i].prior), sized)...)
	}
	return all
}

// logDensity returns the prior of a change's size, blurred by the error of its estimate. Sizes from
// the smallest that matters up to many times that are all plausible.
func (a *analysis) logDensity(size student) float64 {
	width := math.Hypot(sizeWidth*a.least(a.Smallest, 1), size.scale)
	side := 0.5
	if a.Worse != 0 {
		worse := math.Erfc(-a.Worse*size.mean/size.scale/math.Sqrt2) / 2
		side = worse*(1-betterShare) + (1-worse)*betterShare
	}
	return math.Log(side*sizeTail/width) - (1+sizeTail)*math.Log1p(math.Abs(size.mean)/width)
}

// explain adds changes while they are likelier than not, and after each lets the others move or go.
func (a *analysis) explain() {
	for turns := 0; ; turns++ {
		if a.further = a.beside(a.explanation); a.further.none.mass >= 0.5 || turns == mostChanges {
			return
		}
		a.explanation = append(a.explanation, a.further.best().change)
		for range len(a.explanation) - 1 {
			a.explanation = a.explanation[1:]
			if again := a.beside(a.explanation); again.none.mass < 0.5 {
				a.explanation = append(a.explanation, again.best().change)
			}
		}
	}
}
