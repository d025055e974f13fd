package cut

import (
	"math"
	"slices"
)

// This file weighs the case that the test fails alike wherever it can be run. Then
// there is no origin, or there is one above or below all that can be tested.

// level is what is known of a test that seems to fail alike everywhere.
type level struct {
	model *rateModel
	// inBad holds, by class, the verdicts that its origins reach, and shares the
	// prior on those of its origins that tests could show.
	inBad  []tally
	shares []float64
	total  tally
	// gap is the rise that must be ruled out.
	gap float64
	// falls says that the test fails less often downstream.
	falls bool
}

// rise returns the odds of a rise by gap or more, and its fit in each class. With
// fall set, it weighs a fall instead.
func (l *level) rise(gap float64, fall bool) (odds float64, fits []verdictFit) {
	fits, best := make([]verdictFit, len(l.inBad)), l.model.bestLevel(l.total)
	for c, after := range l.inBad {
		before := l.total.minus(after)
		if fall {
			before, after = after, before
		}
		fits[c] = l.model.bestRise(after, before, gap)
		odds += l.shares[c] * math.Exp(min(50, fits[c].logOdds-best))
	}
	return odds, fits
}

// ruledOut returns the smallest rise, in whole percent, that is ruled out with
// some confidence, or 0 if none is. Given rates speak only of the rise that they imply.
func (l *level) ruledOut(confidence float64) float64 {
	isOut := func(gap float64) bool {
		odds, _ := l.rise(gap, false)
		return 1/(1+riseOdds*odds) >= confidence
	}
	sought := int(math.Ceil(100*l.gap - 1e-6))
	smallest := 0.0
	if isOut(l.gap) {
		smallest = float64(sought) / 100
	}
	if l.model.given() || sum(l.shares) == 0 {
		return smallest
	}
	percent := 100
	if smallest > 0 {
		percent = sought - 1
	}
	for ; percent > 0 && isOut(float64(percent)/100); percent-- {
		smallest = float64(percent) / 100
	}
	return smallest
}

// fallOdds returns the odds that the test fails less often after some node than before.
func (l *level) fallOdds(prior *ratePrior) float64 {
	odds, none := 0.0, prior.fitLevel(l.total).logOdds
	for c, after := range l.inBad {
		odds += l.shares[c] * math.Exp(min(50, prior.fit(l.total.minus(after), after).logOdds-none))
	}
	return odds
}

// edges are the borders of what can be tested.
type edges struct {
	// first and last hold the testable nodes with no other upstream, and downstream.
	first, last []node
	// above and below hold the possible origins that reach all testable nodes, and none.
	above, below []node
	hasGoodEnd   bool
}

func (f *flaky) findEdges() edges {
	var found edges
	testable := f.Marked(f.testable)
	reached, reaching := f.Downstream(testable...), f.Upstream(testable...)
	for _, v := range testable {
		if !slices.ContainsFunc(f.Parents(v), func(parent node) bool { return reached[parent] }) {
			found.first = append(found.first, v)
		}
		if !slices.ContainsFunc(f.Children(v), func(child node) bool { return reaching[child] }) {
			found.last = append(found.last, v)
		}
	}
	found.hasGoodEnd = slices.ContainsFunc(f.endNodes(Good), func(end node) bool { return f.testable[end] })
	found.below = f.Select(func(v node) bool { return f.evidence.classOf[v] >= 0 && !reaching[v] })
	found.above = f.Select(func(v node) bool { return f.evidence.classOf[v] >= 0 && reaching[v] })
	for _, v := range found.first {
		if len(found.above) > 0 {
			upstream := f.Upstream(v)
			found.above = slices.DeleteFunc(found.above, func(u node) bool { return !upstream[u] })
		}
	}
	return found
}

// dividesNothing reports whether some origins make all that can be tested bad, or none of it.
func (f *flaky) dividesNothing(origins []node) bool {
	isBad := f.Downstream(origins...)
	return !slices.ContainsFunc(f.edges.last, func(v node) bool { return isBad[v] }) ||
		!slices.ContainsFunc(f.edges.first, func(v node) bool { return !isBad[v] })
}

// weighLevel returns the belief when no origin that tests could show is likelier
// than none. Leads says that one which they could not show is.
func (f *flaky) weighLevel(model *rateModel, e *evidence, leads bool) *belief {
	blind := slices.Concat(f.edges.above, f.edges.below)
	hoped := e.slotBeside(nil, nil, nil)
	b := &belief{check: none, exhaustive: true, focus: hoped, fit: hoped.none}
	if len(f.edges.first) == 0 || e.total.runs() == 0 {
		return b
	}
	rival := &slot{elsewhere: hoped.elsewhere, barred: make([]bool, f.Len())}
	for _, v := range blind {
		rival.barred[v] = true
	}
	l := &level{model: model, shares: e.openShares(rival), total: e.total}
	for _, a := range hoped.accounts {
		l.inBad = append(l.inBad, a.inBad)
	}
	isBad, sideOdds := model.levelIsBad(e.total, len(f.endNodes(Bad)) > 0 && len(f.edges.below) == 0)
	atTop := isBad && !f.edges.hasGoodEnd
	b.level, l.gap = l, model.gapSought(e.total, atTop)
	unseen := sum(pick(hoped.mass, blind))
	if !leads && hoped.noneMass/levelOddsHoped*e.levelOdds()+unseen < 1-hoped.noneMass-unseen {
		b.fit.doubted = false // the rates are not contradicted while some origin may fit them
		return b
	}

	var odds float64
	odds, rival.fits = l.rise(l.gap, false)
	odds *= riseOdds
	if odds > 0 {
		rival.none = verdictFit{logOdds: math.Inf(-1), rates: b.fit.rates}
		e.spread(rival)
		rival.setNone(levelMassWhenAsking / (1 - levelMassWhenAsking))
		b.focus = rival
	}
	// The focus knows nothing of the remaining rivals, so each names its own test.
	greatest := odds
	add := func(more float64, check node) {
		if odds += more; more > greatest {
			greatest, b.check = more, check
		}
	}
	fall, either := l.fallOdds(f.learnt.wary), f.leastTested(slices.Concat(f.edges.first, f.edges.last))
	if l.falls = fall/(1+fall) >= max(f.noise.Confidence, 0.95); !l.falls {
		if fall > suspectedFall {
			add(1, either)
		}
		if !f.edges.hasGoodEnd || len(f.edges.below) > 0 {
			add(sideOdds, either)
		}
		if atTop {
			fall, _ = l.rise(l.gap, true)
			add(fallOdds*fall, either)
			add(f.oneRootIsGood(l))
		}
	}
	b.confidence = 1 / (1 + odds)
	if model.good != nil && isBad && f.edges.hasGoodEnd && b.confidence > 0.5 {
		b.fit.doubted = true // a good end fails as if it were bad
	}
	switch {
	case l.falls:
	case atTop && len(f.edges.above) > 0:
		b.suspects = []suspect{{nodes: f.edges.above, confidence: b.confidence}}
	case atTop:
		b.suspects = f.suspectsAt(f.edges.first, b.confidence)
	case !isBad:
		b.suspects = f.suspectsAt(slices.DeleteFunc(f.endNodes(Bad), func(end node) bool {
			return !slices.Contains(f.edges.below, end)
		}), b.confidence)
	}
	if wanted := f.options.Origins; wanted > 0 && len(b.suspects) >= wanted {
		b.suspects, b.exhaustive = b.suspects[:wanted], false
	}
	return b
}

// oneRootIsGood returns the odds that, of several first nodes, one is good and
// all else is bad, and the likeliest such node.
func (f *flaky) oneRootIsGood(l *level) (odds float64, likeliest node) {
	if len(f.edges.first) < 2 {
		return 0, none
	}
	highest, best := -1.0, l.model.bestLevel(l.total)
	for _, v := range f.edges.first {
		seen := f.evidence.seenAt(v)
		one := math.Exp(min(50, l.model.bestRise(l.total.minus(seen), seen, l.gap).logOdds-best))
		if odds += one / float64(len(f.edges.first)); one > highest {
			highest, likeliest = one, v
		}
	}
	return odds, likeliest
}

// suspectsAt returns a suspect for each of some nodes, or one for those that are twins.
func (f *flaky) suspectsAt(nodes []node, confidence float64) (suspects []suspect) {
	for _, v := range nodes {
		if !slices.ContainsFunc(suspects, func(s suspect) bool { return slices.Contains(s.nodes, v) }) {
			suspects = append(suspects, suspect{nodes: f.twins(v), confidence: confidence})
		}
	}
	return suspects
}

func (f *flaky) leastTested(nodes []node) node {
	if len(nodes) == 0 {
		return none
	}
	return slices.MinFunc(nodes, func(a, b node) int { return f.evidence.seenAt(a).runs() - f.evidence.seenAt(b).runs() })
}
