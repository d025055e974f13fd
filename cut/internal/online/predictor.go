// Package online predicts the verdicts on vertices that others choose. Each mistake
// halves what is undecided on a chain, which bounds their number. See sections 3.2
// and 3.3 of Gärtner and Garriga, "The Cost of Learning Directed Cuts", ECML 2007.
package online

import (
	"math/bits"
	"slices"

	"github.com/sonde/sonde/cut/internal/deduce"
	"github.com/sonde/sonde/cut/internal/problem"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/poset"
)

type node = poset.Node

// Predictor is the online learner. Only its methods change it.
type Predictor struct {
	*problem.Problem
	deduce.Inference
	// Mistakes counts the facts that went against the prediction, and Bound is
	// the most that facts which fit the shape can cause.
	Mistakes, Bound int

	shape   deduce.Shape
	chainOf [][]node // by node
	facts   []problem.Fact
	// known draws a cut's consequences one fact at a time.
	known *deduce.Knowledge
}

// New returns a learner that has been told nothing.
func New(p *problem.Problem, shape deduce.Shape) *Predictor {
	all := slices.Repeat([]bool{true}, p.Len())
	cover := p.MinimumCover(all)
	chains := cover.Chains
	if cheap := p.CheapChains(all, cover); mistakesOn(cheap, shape) < mistakesOn(chains, shape) {
		chains = cheap
	}
	l := &Predictor{Problem: p, shape: shape, chainOf: make([][]node, p.Len()), Bound: mistakesOn(chains, shape)}
	for _, chain := range chains {
		for _, v := range chain {
			l.chainOf[v] = chain
		}
	}
	l.Reset()
	return l
}

func floorLog(n int) int { return bits.Len(uint(n)) - 1 }

// mistakesOn bounds the mistakes on some chains. A window costs one to find, and
// then a threshold on each side.
func mistakesOn(chains [][]node, shape deduce.Shape) (total int) {
	for _, chain := range chains {
		worst := floorLog(len(chain) + 1)
		for above := 1; shape == deduce.Window && above <= len(chain); above *= 2 {
			worst = max(worst, 1+floorLog(above)+floorLog(len(chain)+1-above))
		}
		total += worst
	}
	return total
}

// Reset forgets every fact that was told.
func (l *Predictor) Reset() {
	l.facts, l.Mistakes, l.known = nil, 0, deduce.New(l.Problem)
	l.Inference = deduce.Inference{Labels: l.known.Labels}
}

// Predict returns the likelier label of a vertex, and whether it follows from the facts.
func (l *Predictor) Predict(vertex int) (label problem.Label, proven bool) {
	v, labels := l.NodeOf(vertex), l.Labels
	if labels[v] != problem.Undecided {
		return labels[v], true
	}
	chain := l.chainOf[v]
	at, _ := slices.BinarySearch(chain, v)
	low, high := at, at+1
	for low > 0 && labels[chain[low-1]] == problem.Undecided {
		low--
	}
	for high < len(chain) && labels[chain[high]] == problem.Undecided {
		high++
	}
	// Go with the nearer end of the undecided segment.
	nearBad := false
	switch {
	case l.shape != deduce.Window, high < len(chain) && labels[chain[high]] == problem.Bad:
		nearBad = high-at < at-low+1
	case low > 0 && labels[chain[low-1]] == problem.Bad:
		nearBad = at-low+1 < high-at
	}
	if nearBad {
		return problem.Bad, false
	}
	return problem.Good, false
}

// Tell gives the truth about a vertex.
func (l *Predictor) Tell(fact problem.Fact) {
	predicted, proven := l.Predict(fact.Vertex)
	if l.facts = append(l.facts, fact); !fact.Skipped() && predicted != fact.Label {
		l.Mistakes++
	}
	if l.shape == deduce.Cut {
		l.known.Add(fact)
		l.Conflict = l.known.Conflict
	} else if !proven || predicted != fact.Label {
		l.Inference = l.shape.Infer(l.Problem, l.facts)
	}
}

// Progress is Complete at any moment, unless the facts conflict.
func (l *Predictor) Progress() inquiry.Progress {
	progress := inquiry.Progress{Status: inquiry.Complete, Answered: len(l.facts), Decided: l.known.Decided, Total: l.Len()}
	if l.shape == deduce.Window {
		progress.Decided = l.Decided()
	}
	if l.Conflict != nil {
		progress.Status = inquiry.Contradiction
	}
	return progress
}
