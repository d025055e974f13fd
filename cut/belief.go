package cut

import (
	"cmp"
	"math"
	"slices"
)

// belief is what a flaky search makes of the verdicts so far.
type belief struct {
	// suspects holds the likely origins, surest first.
	suspects []suspect
	// confidence is the chance that what would be reported now is right.
	confidence float64
	// exhaustive says that this includes there being no further origin.
	exhaustive bool
	done       bool
	// focus is the slot that most needs a test.
	focus *slot
	// check is a node to be tested before any that the focus suggests, or none.
	check node
	fit   verdictFit
	// level is set if the test seems to fail alike wherever it can be run.
	level *level
	// contradicted says that the rates which were given have been set aside.
	contradicted bool
}

// suspect is one likely origin.
type suspect struct {
	// nodes holds its likeliest place, and any that no test can tell from it.
	nodes      []node
	confidence float64
	// focus and check are as in a belief.
	focus *slot
	check node
	fit   verdictFit
}

func (f *flaky) believe() *belief {
	if f.belief != nil {
		return f.belief
	}
	if f.evidence == nil {
		f.gather()
	}
	if f.belief = f.weigh(f.model); f.belief.fit.doubted {
		f.belief = f.weigh(f.learnt)
		f.belief.contradicted = true
	}
	b := f.belief
	b.done = b.confidence >= f.noise.Confidence && f.evidence.total.runs() > 0
	for _, s := range b.suspects {
		if v := f.neverFailed(s); b.done && v != none {
			b.done, b.check = false, v
		}
	}
	return b
}

func (f *flaky) weigh(model *rateModel) *belief {
	e := f.evidence.under(model.hopeful)
	classes := e.bestExplanation()
	places := e.likeliestIn(classes)
	if nothing := f.dividesNothing(places); nothing || len(places) == 1 && e.seemsLevel() {
		return f.weighLevel(model, e, nothing && len(places) > 0)
	}
	b, judged := &belief{check: none, confidence: 1}, e.under(model.wary)
	for i := range classes {
		if s, ok := f.judge(e, judged, without(classes, i), without(places, i)); ok {
			b.suspects = append(b.suspects, s)
		}
	}
	slices.SortStableFunc(b.suspects, func(x, y suspect) int { return cmp.Compare(y.confidence, x.confidence) })
	if wanted := f.options.Origins; wanted > 0 && len(b.suspects) >= wanted {
		b.suspects = b.suspects[:wanted]
	} else {
		// The shares of a further origin add up to one over where it could be.
		b.focus = judged.slotBeside(classes, places, f.Upstream(places...))
		b.focus.scaleNone(max(leastFreeShare, sum(judged.openShares(b.focus))) / furtherOriginOdds)
		b.exhaustive, b.confidence, b.fit = true, b.focus.noneMass, b.focus.none
	}
	least := b.confidence
	for _, s := range slices.Backward(b.suspects) {
		if b.confidence *= s.confidence; b.focus == nil || s.confidence < least {
			b.focus, b.check, least = s.focus, s.check, s.confidence
		}
		b.fit = s.fit
	}
	return b
}

// judge finds the likeliest place for one origin beside some others. Its
// confidence sets that place against three rivals: any other place, no change
// anywhere, and separate faults just below it.
func (f *flaky) judge(hopeful, e *evidence, classes []int, places []node) (suspect, bool) {
	hoped := hopeful.slotBeside(classes, places, nil)
	if slices.Max(hoped.mass) == 0 {
		return suspect{}, false
	}
	judged := e.slotBeside(classes, places, nil)
	s := suspect{nodes: f.twins(likeliest(judged.mass)), focus: judged, check: none}
	if len(s.nodes) == 0 {
		return s, false
	}
	last := s.nodes[len(s.nodes)-1]
	class := e.classOf[last]
	s.fit = hoped.fits[class]

	// If nothing changes anywhere, then for any prior that was fixed beforehand the
	// odds against that reach k in at most one search of k (Ville's inequality). So
	// here the suspect may have the benefit of hope.
	level, support := e.likelihood.fitLevel(e.total), s.fit.logOdds+math.Log(sum(pick(e.share, s.nodes)))
	for _, other := range classes {
		support += math.Log(e.classes[other].weight)
	}
	if len(classes) == 0 {
		judged.scaleNone(0)
	}
	levelMass := levelOddsFeared(e.total.runs()) * math.Exp(min(50, level.logOdds-support)) * sum(pick(judged.mass, s.nodes))
	if levelMass > judged.noneMass {
		judged.none = level
	}
	judged.setNone(judged.noneMass + levelMass)
	s.confidence = sum(pick(judged.mass, s.nodes))

	if len(f.Children(last)) > 1 && f.testable[last] {
		below := judged.accounts[class]
		whole := e.fit(below).logOdds
		below.inBad = below.inBad.minus(e.seenAt(last))
		risk := forkOdds * math.Exp(min(50, e.fit(below).logOdds-whole)) * s.confidence
		if risk > 1-s.confidence && s.confidence > judgeFrom {
			s.check = last
		}
		s.confidence /= 1 + risk
	}
	if sum(pick(hoped.mass, s.nodes)) < min(judgeFrom, f.noise.Confidence) {
		s.focus = hoped
	}
	return s, true
}

func without[T any](items []T, i int) []T { return slices.Concat(items[:i], items[i+1:]) }

// likeliest returns the node with the most mass; of equals, the most downstream,
// which claims least.
func likeliest(mass []float64) node {
	best := 0
	for v := range mass {
		if mass[v] >= mass[best] {
			best = v
		}
	}
	return node(best)
}

// likeliestIn returns a node to stand for each of some classes.
func (e *evidence) likeliestIn(classes []int) []node {
	best := slices.Repeat([]node{none}, len(e.classes))
	for v, c := range e.classOf {
		if c >= 0 && (best[c] == none || e.share[v] >= e.share[best[c]]) {
			best[c] = node(v)
		}
	}
	places := make([]node, len(classes))
	for i, c := range classes {
		places[i] = best[c]
	}
	return places
}

// twins returns the possible origins, v among them, that reach the same
// testable nodes as v does.
func (f *flaky) twins(v node) []node {
	if !slices.Contains(f.skipped, true) {
		return []node{v}
	}
	seen, below := slices.Clone(f.testable), f.Downstream(v)
	for _, end := range f.endNodes(Bad) {
		seen[end] = true
	}
	reachesMore := f.Upstream(f.Select(func(u node) bool { return seen[u] && !below[u] })...)
	twins := f.Select(func(u node) bool { return f.evidence.classOf[u] == f.evidence.classOf[v] && !reachesMore[u] })
	implied := make([]bool, f.Len()) // below a testable node that every twin reaches
	for _, u := range f.Marked(below) {
		implied[u] = slices.ContainsFunc(f.Parents(u), func(parent node) bool { return implied[parent] })
		if seen[u] && !implied[u] && len(twins) > 1 {
			above := f.Upstream(u)
			twins, implied[u] = slices.DeleteFunc(twins, func(twin node) bool { return !above[twin] }), true
		}
	}
	return twins
}

// neverFailed returns a suspect's last node if it can be tested and has yet to
// fail, or none. Nothing is blamed without a failure to show.
func (f *flaky) neverFailed(s suspect) node {
	if last := s.nodes[len(s.nodes)-1]; f.testable[last] && !f.evidence.seenAt(last).looksBad() {
		return last
	}
	return none
}
