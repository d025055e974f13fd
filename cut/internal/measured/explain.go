package measured

import (
	"cmp"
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
	baseline     node
	steps, ramps []*change
	ties         ties
	// matters is the least height of a rise that does, and resolution the least gap between heights.
	matters, resolution float64
	// backgrounds holds a regression without any change for each kind of noise.
	noises      []noise
	backgrounds []*regression
	weighed     []*addition

	// explanation holds the likeliest changes, and further weighs one more beside them.
	explanation []*change
	further     *addition
}

func analyse(e *posterior.Evidence, settings Settings, runs []run, baseline node) *analysis {
	a := analysis{Evidence: e, Settings: settings, scale: scaleOf(runs, baseline, settings.Smallest), tested: e.Tested(), baseline: baseline}
	heights := make([]float64, len(runs))
	a.runs = make([]int, len(a.tested))
	for i, r := range runs {
		heights[i] = a.height(r.value)
		a.runs[a.placeOf(r.node)]++
	}
	a.matters, a.ties = a.least(a.Smallest, 1), a.tiesIn(runs)
	a.resolution = resolution(heights, a.matters/3)
	a.priorSquares = resolutionShare*a.resolution*a.resolution*a.ties.discount + roundingShare*dot(heights, heights)
	a.steps = a.newSteps()
	a.ramps = a.newRamps()
	if a.noises = noises; len(a.steps) > manyClasses {
		a.noises = fewerNoises
	}
	marks := blatant(runs, heights, a.resolution)
	if len(runs) >= tailRuns {
		rough := a
		rough.noises, rough.ramps = noises[:1], nil
		if held := rough.without(marks, runs, heights).heldUp(runs, heights); held != nil {
			marks = held
		}
	}
	return a.without(marks, runs, heights)
}

// without completes a copy of an analysis, with some runs set aside.
func (a analysis) without(marks []bool, runs []run, heights []float64) *analysis {
	for i, isOutlier := range marks {
		if isOutlier {
			a.setAside++
		} else {
			a.besideSetAside = append(a.besideSetAside, (i > 0 && marks[i-1]) || (i+1 < len(marks) && marks[i+1]))
			a.heights, a.places = append(a.heights, heights[i]), append(a.places, a.placeOf(runs[i].node))
		}
	}
	a.mostOutliers = max(1, min(mostOutliers, int(mostOutlierShare*float64(len(runs)))-a.setAside))
	for _, kind := range a.noises {
		a.backgrounds = append(a.backgrounds, a.background(kind))
	}
	a.explain()
	return &a
}

func (a *analysis) placeOf(v node) int { return slices.Index(a.tested, v) }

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
	// odds are the prior ones on a change, and leader is the best fit.
	odds   float64
	leader fit
	none   *hypothesis
	// steps is by class. All holds none, the steps and the ramps.
	steps, all []*hypothesis
}

// best returns the likeliest change of those that the runs speak for, or nil unless those outweigh there being none.
func (d *addition) best() (best *hypothesis) {
	total := 0.0
	for _, h := range d.all[1:] {
		if h.mass <= d.none.mass*d.odds*h.prior {
			continue
		}
		if total += h.mass; best == nil || h.mass > best.mass {
			best = h
		}
	}
	if total <= d.none.mass {
		return nil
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
		isNew := func(c *change) bool { return !slices.Contains(known.beside, c) }
		if len(known.beside) == len(others) && !slices.ContainsFunc(others, isNew) {
			return known
		}
	}
	held := slices.Clone(a.backgrounds)
	for i := range held {
		for _, other := range others {
			held[i] = cmp.Or(held[i].with(other, 0), held[i])
		}
	}
	d := &addition{beside: slices.Clone(others), odds: furtherChangeOdds}
	if len(others) == 0 {
		d.odds = firstChangeOdds
	}
	a.weigh(d, held, append([]*change{nil}, a.steps...))
	d.none, d.steps = d.all[0], d.all[1:]
	plain := held[0]
	for _, t := range d.leader.terms {
		if t.change == nil {
			plain = cmp.Or(plain.without(t.run), plain)
		}
	}
	a.weigh(d, held, a.likelyRamps(plain))
	d.normalise()
	a.weighed = append(a.weighed, d)
	return d
}

// weigh adds a hypothesis for each of some changes, with its fits under each kind of noise.
func (a *analysis) weigh(d *addition, held []*regression, changes []*change) {
	type start struct {
		*hypothesis
		fit
		logPrior float64
		sized    func(*regression) float64
	}
	var starts []start
	for _, c := range changes {
		h, odds := &hypothesis{change: c}, 1.0
		if d.all = append(d.all, h); c != nil {
			odds = d.odds * c.prior
		}
		for i, r := range held {
			if c != nil {
				r = r.with(c, 0)
			}
			if r == nil || odds == 0 {
				break
			}
			sized := func(r *regression) float64 { return a.logPrior(r, c) + a.logPriorOfWalk(r, a.noises[i].walk) }
			logPrior := math.Log(odds * a.noises[i].prior)
			starts = append(starts, start{h, fit{r, logPrior + r.logLikelihood() + sized(r)}, logPrior, sized})
		}
	}
	// The best go first, so that little is spent on the outliers of those that are far behind.
	slices.SortStableFunc(starts, func(x, y start) int { return cmp.Compare(y.logOdds, x.logOdds) })
	for _, s := range starts {
		s.fits = append(s.fits, s.withOutliers(s.logPrior, s.sized, &d.leader)...)
	}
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

// logPriorOfWalk holds the walk to what does not matter, so that it cannot stand in for steps.
func (a *analysis) logPriorOfWalk(r *regression, walk float64) float64 {
	if walk == 0 {
		return 0
	}
	return -walkTail * math.Log1p(walk*r.variance()/(a.matters*a.matters))
}

// logPrior returns that of the size of a change in a regression; or 0 for none.
func (a *analysis) logPrior(r *regression, c *change) float64 {
	if c == nil {
		return 0
	}
	// Sizes from the smallest that matters up to many times that are all plausible. The error of the estimate blurs that.
	size := r.estimate(only(c))
	width, side := math.Hypot(sizeWidth*a.matters, size.scale), 0.5
	if a.Worse != 0 {
		worse := math.Erfc(-a.Worse*size.mean/size.scale/math.Sqrt2) / 2
		side = worse*(1-betterShare) + (1-worse)*betterShare
	}
	return math.Log(side*sizeTail/width) - (1+sizeTail)*math.Log1p(math.Abs(size.mean)/width)
}

// explain adds changes while they are likelier than not, and after each lets the others move or go.
func (a *analysis) explain() {
	for seen := []*addition{}; ; seen = append(seen, a.further) {
		a.further = a.beside(a.explanation)
		added := a.further.best()
		if added == nil || len(a.explanation) == mostChanges || len(seen) == 2*mostChanges || slices.Contains(seen, a.further) {
			return
		}
		a.explanation = append(a.explanation, added.change)
		for range len(a.explanation) - 1 {
			a.explanation = a.explanation[1:]
			if moved := a.beside(a.explanation).best(); moved != nil {
				a.explanation = append(a.explanation, moved.change)
			}
		}
	}
}
