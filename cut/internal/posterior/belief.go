package posterior

import (
	"cmp"
	"math"
	"slices"

	"github.com/sonde/sonde/cut/internal/sampling"
)

// Belief is what a search makes of the runs so far. It holds until the next is added.
type Belief[P any] struct {
	// Suspects holds the likely origins, surest first.
	Suspects []Suspect
	// Confidence is the chance that what would be reported now is right.
	Confidence float64
	// Done says that no more runs are needed.
	Done bool
	// Blocked says that nodes which cannot be run have ended the search, with every
	// node that was suspect at the start still suspect.
	Blocked bool
	// Params is the estimate under the likeliest explanation.
	Params P
	// Uniform is set if the runs seem alike wherever they can be made.
	Uniform *Uniform

	scorer *scorer[P]
	// exhaustive says that the confidence includes there being no further origin.
	exhaustive bool
	reversed   bool // as in a NoChange
	// focus is the posterior of the origin that most needs a test.
	focus *conditional[P]
	// check is a node to be tested before any that the focus suggests, or none.
	check node
	// The rest is as in an Opinion.
	checks       []node
	worth        func(v node) float64
	alternatives []node
}

// Suspect is one likely origin.
type Suspect struct {
	// Nodes holds its likeliest place, and any that no test can tell from it.
	Nodes      []node
	Confidence float64
	// Sure says that it may be reported as an origin.
	Sure bool
}

func (s Suspect) last() node { return s.Nodes[len(s.Nodes)-1] }

// judgement is a suspect with what it would bring to a belief.
type judgement[P any] struct {
	Suspect
	focus  *conditional[P]
	check  node
	params P
}

// Weigh returns the belief. The two likelihoods hold the same runs, and may be the
// same. The optimistic one finds the suspects, so its prior on the parameters affects
// the cost. The conservative one sets their confidence.
func Weigh[P any](e *Evidence, optimistic, conservative Likelihood[P]) *Belief[P] {
	b := &Belief[P]{scorer: &scorer[P]{Evidence: e, Likelihood: optimistic}, check: none}
	classes := b.scorer.bestExplanation()
	places := e.likeliestIn(classes)
	if nothing := e.dividesNothing(places); nothing || len(places) == 1 && b.scorer.seemsUniform() {
		b.weighUniform(nothing && len(places) > 0)
	} else {
		b.weighOrigins(&scorer[P]{Evidence: e, Likelihood: conservative}, classes, places)
	}
	b.decide()
	return b
}

// weighOrigins judges each origin of the best explanation and, unless enough are
// found, the chance of a further one. The least sure of these becomes the focus.
func (b *Belief[P]) weighOrigins(conservative *scorer[P], classes []int, places []node) {
	var judged []judgement[P]
	for i := range classes {
		if j, ok := judge(b.scorer, conservative, without(classes, i), without(places, i)); ok {
			judged = append(judged, j)
		}
	}
	slices.SortStableFunc(judged, func(x, y judgement[P]) int { return cmp.Compare(y.Confidence, x.Confidence) })
	if wanted := b.scorer.Origins; wanted > 0 && len(judged) >= wanted {
		judged, b.Confidence = judged[:wanted], 1
	} else {
		// The shares of a further origin add up to one over where it could be.
		b.focus = conservative.beside(classes, places, conservative.Upstream(places...))
		b.focus.scaleNone(max(leastFreeShare, sampling.Sum(b.focus.openShares(conservative.Evidence))) / furtherOriginOdds)
		b.exhaustive, b.Confidence, b.Params = true, b.focus.noneMass, b.focus.none.Params
	}
	least := b.Confidence
	b.Suspects = make([]Suspect, len(judged))
	for i, j := range slices.Backward(judged) {
		if b.Confidence *= j.Confidence; b.focus == nil || j.Confidence < least {
			b.focus, b.check, least = j.focus, j.check, j.Confidence
		}
		b.Suspects[i], b.Params = j.Suspect, j.params
	}
}

func without[T any](items []T, i int) []T { return slices.Concat(items[:i], items[i+1:]) }

// judge finds the likeliest place for one origin beside some others. Its
// confidence sets that place against three rivals: any other place, no change
// anywhere, and separate faults just below it.
func judge[P any](optimistic, sc *scorer[P], classes []int, places []node) (j judgement[P], ok bool) {
	found := optimistic.beside(classes, places, nil)
	if slices.Max(found.mass) == 0 {
		return j, false
	}
	judged := sc.beside(classes, places, nil)
	j.Nodes, j.focus, j.check = sc.indistinguishable(likeliest(judged.mass)), judged, none
	if len(j.Nodes) == 0 {
		return j, false
	}
	last := j.last()
	class := int(sc.classOf[last])
	j.params = found.fits[class].Params

	// If nothing changes anywhere, then for any prior that was fixed beforehand the
	// odds against that reach k in at most one search of k (Ville's inequality). So
	// here the optimistic prior is safe.
	uniform, support := sc.FitUniform(), found.fits[class].LogOdds+math.Log(sumAt(sc.share, j.Nodes))
	for _, other := range classes {
		support += math.Log(sc.classes[other].weight)
	}
	if len(classes) == 0 {
		judged.scaleNone(0)
	}
	uniformMass := uniformOddsToJudge(sc.runs) * sampling.Odds(uniform.LogOdds-support) * sumAt(judged.mass, j.Nodes)
	if uniformMass > judged.noneMass {
		judged.none = uniform
	}
	judged.setNone(judged.noneMass + uniformMass)
	j.Confidence = sumAt(judged.mass, j.Nodes)

	if len(sc.Children(last)) > 1 && sc.testable[last] {
		risk := forkOdds * sc.oddsOfGood(last, class, classes) * j.Confidence
		if risk > 1-j.Confidence && j.Confidence > judgeFrom {
			j.check = last
		}
		j.Confidence /= 1 + risk
	}
	if sumAt(found.mass, j.Nodes) < min(judgeFrom, sc.Confidence) {
		j.focus = found
	}
	return j, true
}

// oddsOfGood returns how much likelier the runs are if v is good, and all else as
// origins in its class and in some others would have it.
func (sc *scorer[P]) oddsOfGood(v node, class int, others []int) float64 {
	base, reached := sc.hypothesisOf(others)
	h, _ := sc.extend(base, reached, others, class)
	whole := sc.weigh(h).LogOdds
	h.bad = slices.DeleteFunc(h.bad, func(u node) bool { return u == v })
	return sampling.Odds(sc.weigh(h).LogOdds - whole)
}
