package cut

import (
	"cmp"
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
	// unseen is an origin that is believed in but has never failed, or none.
	// Two faults below it could be passing for one.
	unseen node
	rates  verdictFit
}

// suspect is one likely origin.
type suspect struct {
	*slot
	// nodes holds its likeliest place, and any that no test can tell from it.
	nodes      []node
	confidence float64
}

func (f *flaky) believe() *belief {
	if f.belief != nil {
		return f.belief
	}
	if f.evidence == nil {
		f.evidence = f.gather()
	}
	f.belief = f.weigh(f.evidence)
	if b := f.belief; b.confidence >= f.noise.Confidence || len(b.suspects) > 0 && b.suspects[0].confidence >= f.noise.Confidence {
		judged := *f.evidence
		judged.beliefs = f.judging
		f.belief = f.weigh(&judged)
	}
	return f.belief
}

func (f *flaky) weigh(e *evidence) *belief {
	b := &belief{unseen: none, confidence: 1}
	classes := e.bestExplanation()
	places := e.likeliestIn(classes)
	for i := range classes {
		s := e.slotBeside(without(classes, i), without(places, i), nil)
		if slices.Max(s.mass) > 0 {
			twins := f.twins(likeliest(s.mass))
			confidence := e.discounted(sum(pick(s.mass, twins)), s.fits[e.classOf[twins[0]]])
			b.suspects = append(b.suspects, suspect{s, twins, confidence})
		}
	}
	slices.SortStableFunc(b.suspects, func(x, y suspect) int { return cmp.Compare(y.confidence, x.confidence) })
	if wanted := f.options.Origins; wanted > 0 && len(b.suspects) >= wanted {
		b.suspects = b.suspects[:wanted]
	} else {
		b.focus = e.slotBeside(classes, places, f.Upstream(places...))
		b.exhaustive, b.confidence, b.rates = true, b.focus.noneMass, b.focus.none
	}
	least := b.confidence
	for _, s := range b.suspects {
		if b.confidence *= s.confidence; b.focus == nil || s.confidence < least {
			b.focus, least = s.slot, s.confidence
		}
		b.rates = s.fits[e.classOf[s.nodes[0]]]
	}
	if b.confidence >= f.noise.Confidence {
		b.unseen = f.neverFailed(b.suspects)
		b.done = b.unseen == none && (len(b.suspects) > 0 || e.total != tally{})
	}
	return b
}

// When a test that fails falsely also misses most failures, the rates are learnt
// too kindly by just those searches that go astray, and the posterior alone is
// wrong twice as often as it says. So above a false rate of poorFalseRate, the odds
// on a suspect are divided by caution. Both come from simulation.
const poorFalseRate, caution = 0.04, 5

// discounted returns the confidence to report for a posterior and its rates.
func (e *evidence) discounted(posterior float64, rates verdictFit) float64 {
	if _, falseRate := e.errorRates(rates); !e.cautious || falseRate <= poorFalseRate {
		return posterior
	}
	return posterior / (posterior + caution*max(0, 1-posterior))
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
	seen, below := f.worthTesting(), f.Downstream(v)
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

func (f *flaky) neverFailed(suspects []suspect) node {
	for _, s := range suspects {
		last := s.nodes[len(s.nodes)-1]
		failed := slices.ContainsFunc(f.evidence.stations, func(st station) bool { return st.node == last && st.seen.fails > 0 })
		if !failed && f.probe(last, f.skipped) >= 0 {
			return last
		}
	}
	return none
}
