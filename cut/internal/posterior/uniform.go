package posterior

import (
	"math"
	"slices"

	"github.com/sonde/sonde/cut/internal/sampling"
)

// Uniform is the case that runs are alike wherever they can be made. Then there is
// no origin, or there is one above or below all that can be tested.
type Uniform struct {
	// Rivals holds the origins that runs could show, by what they would make bad.
	Rivals []Rival
	// Leading says that this case is the likelier. The search then goes on until
	// [Belief.Conclude] makes it sure enough.
	Leading bool
}

// Rival is a class of single origins.
type Rival struct {
	// Bad holds the tested nodes that they reach.
	Bad []node
	// Prior is their share of the prior. It is 0 if runs could show none of them.
	Prior float64
}

// NoChange is a search's judgement of a leading [Uniform].
type NoChange[P any] struct {
	// Odds are those against it, from every source of doubt.
	Odds float64
	// Rivals holds, for each rival, the best fit with a change that is large enough to
	// matter. The next tests are chosen to refute them. It is nil if none is left.
	Rivals []Fit[P]
	// Check is a node to test first, for a doubt that the rivals do not cover, or poset.None.
	Check node
	Side  Side
}

// Side says what nodes are whose runs are all alike.
type Side uint8

// The sides.
const (
	// Neither blames nothing.
	Neither Side = iota
	// AllGood blames any bad end below all that can be tested.
	AllGood
	// AllBad blames the top of the graph.
	AllBad
	// Reversed is for runs that do change, the wrong way. It neither blames nor clears.
	Reversed
)

// seemsUniform reports whether no change anywhere is worth confirming, beside any one origin.
func (sc *scorer[P]) seemsUniform() bool {
	alone, odds := sc.additionsTo(nil), 0.0
	for c, fit := range alone.fits {
		odds += sc.classes[c].weight * sampling.Odds(fit.LogOdds-alone.none.LogOdds)
	}
	return odds*uniformOddsToAsk < sc.uniformOdds()
}

// uniformOdds returns the prior odds on no change by which to decide whether to confirm it.
func (e *Evidence) uniformOdds() float64 {
	if e.runs < uniformAfter {
		return uniformOddsToAsk
	}
	return uniformOddsToConfirm
}

// weighUniform sets the belief when no origin that runs could show is likelier than
// none. Hidden says that one which they could not show is.
func (b *Belief[P]) weighUniform(hidden bool) {
	sc := b.scorer
	alone := sc.beside(nil, nil, nil)
	b.exhaustive, b.focus, b.Params = true, alone, alone.none.Params
	if len(sc.First) == 0 || sc.runs == 0 {
		return
	}
	unseen := sumAt(alone.mass, slices.Concat(sc.Above, sc.Below))
	behind := alone.noneMass/uniformOddsToAsk*sc.uniformOdds()+unseen < 1-alone.noneMass-unseen
	b.Uniform = &Uniform{Rivals: make([]Rival, len(sc.classes)), Leading: hidden || !behind}
	for c, share := range b.visible().openShares(sc.Evidence) {
		bad := make([]node, len(sc.classes[c].reaches))
		for i, place := range sc.classes[c].reaches {
			bad[i] = sc.tested[place].node
		}
		b.Uniform.Rivals[c] = Rival{bad, share}
	}
}

// visible returns a posterior, yet to be filled, over the single origins that runs could show.
func (b *Belief[P]) visible() *conditional[P] {
	p := &conditional[P]{elsewhere: b.focus.elsewhere, barred: make([]bool, b.scorer.Len())}
	for _, v := range slices.Concat(b.scorer.Above, b.scorer.Below) {
		p.barred[v] = true
	}
	return p
}

// Conclude completes a belief whose Uniform is leading.
func (b *Belief[P]) Conclude(judged NoChange[P]) {
	e := b.scorer.Evidence
	if judged.Rivals != nil {
		b.focus = b.visible()
		b.focus.fits, b.focus.none = judged.Rivals, Fit[P]{math.Inf(-1), b.Params}
		b.focus.spread(e)
		b.focus.setNone(uniformMassToAsk / (1 - uniformMassToAsk))
	}
	b.Confidence, b.check, b.reversed = 1/(1+judged.Odds), judged.Check, judged.Side == Reversed
	switch {
	case judged.Side == AllBad && len(e.Above) > 0:
		b.Suspects = []Suspect{{Nodes: e.Above, Confidence: b.Confidence}}
	case judged.Side == AllBad:
		b.suspect(e.First)
	case judged.Side == AllGood:
		b.suspect(slices.DeleteFunc(slices.Clone(e.BadEnds), func(end node) bool { return !slices.Contains(e.Below, end) }))
	}
	if e.Origins > 0 && len(b.Suspects) >= e.Origins {
		b.Suspects, b.exhaustive = b.Suspects[:e.Origins], false
	}
	b.decide()
}

// suspect adds a suspect for each of some nodes, or one for those that no test tells apart.
func (b *Belief[P]) suspect(nodes []node) {
	for _, v := range nodes {
		if !slices.ContainsFunc(b.Suspects, func(s Suspect) bool { return slices.Contains(s.Nodes, v) }) {
			b.Suspects = append(b.Suspects, Suspect{Nodes: b.scorer.indistinguishable(v), Confidence: b.Confidence})
		}
	}
}
