package cut

import (
	"math/bits"
	"slices"

	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/inquiry"
)

// Predictor is the online learner (sections 3.2 and 3.3). It predicts vertices
// that others choose, and each mistake halves what is undecided on a chain. As an
// [inquiry.Learner] it asks nothing.
type Predictor struct{ p *predictor }

type predictor struct {
	*problem
	shape           Shape
	chainOf         [][]node // by node
	bound, mistakes int
	sightings       []sighting
	inference
	// known draws a cut's consequences one sighting at a time.
	known *knowledge
}

// Prediction is a verdict foretold.
type Prediction struct {
	Verdict Verdict `json:"verdict"`
	// Proven says that it follows from what has been told.
	Proven bool `json:"proven"`
}

func floorLog(n int) int { return bits.Len(uint(n)) - 1 }

// NewPredictor returns a learner that has been told nothing.
func NewPredictor(graph *dag.Graph, shape Shape) (*Predictor, error) {
	p, err := newProblem(graph, Options{})
	if err != nil {
		return nil, err
	}
	if err := shape.check(); err != nil {
		return nil, err
	}
	all := slices.Repeat([]bool{true}, p.Len())
	cover := p.MinimumCover(all)
	chains := cover.Chains
	if cheap := p.CheapChains(all, cover); mistakesOn(cheap, shape) < mistakesOn(chains, shape) {
		chains = cheap
	}
	l := &Predictor{&predictor{problem: p, shape: shape, chainOf: make([][]node, p.Len()), bound: mistakesOn(chains, shape)}}
	for _, chain := range chains {
		for _, v := range chain {
			l.p.chainOf[v] = chain
		}
	}
	l.Reset()
	return l, nil
}

// mistakesOn bounds the mistakes on some chains. A window costs one to find, and
// then a threshold on each side.
func mistakesOn(chains [][]node, shape Shape) (total int) {
	for _, chain := range chains {
		worst := floorLog(len(chain) + 1)
		for above := 1; shape == Window && above <= len(chain); above *= 2 {
			worst = max(worst, 1+floorLog(above)+floorLog(len(chain)+1-above))
		}
		total += worst
	}
	return total
}

// MistakeBound returns the most mistakes that any stream can cause, if its verdicts fit
// the shape.
func (l *Predictor) MistakeBound() int { return l.p.bound }

// Mistakes counts the verdicts told that went against the prediction.
func (l *Predictor) Mistakes() int { return l.p.mistakes }

// Predict returns the likelier verdict on a vertex.
func (l *Predictor) Predict(vertex string) (Prediction, error) {
	found, err := l.p.Graph.Find(vertex)
	if err != nil {
		return Prediction{}, err
	}
	v, labels := l.p.NodeOf(found), l.p.labels
	if labels[v] != undecided {
		return Prediction{[]Verdict{good: Good, bad: Bad}[labels[v]], true}, nil
	}
	chain := l.p.chainOf[v]
	at, _ := slices.BinarySearch(chain, v)
	low, high := at, at+1
	for low > 0 && labels[chain[low-1]] == undecided {
		low--
	}
	for high < len(chain) && labels[chain[high]] == undecided {
		high++
	}
	// Go with the nearer end of the undecided stretch.
	nearBad := false
	switch {
	case l.p.shape != Window, high < len(chain) && labels[chain[high]] == bad:
		nearBad = high-at < at-low+1
	case low > 0 && labels[chain[low-1]] == bad:
		nearBad = at-low+1 < high-at
	}
	if nearBad {
		return Prediction{Verdict: Bad}, nil
	}
	return Prediction{Verdict: Good}, nil
}

// Tell gives the truth about a vertex.
func (l *Predictor) Tell(question Question, verdict Verdict) error {
	p := l.p
	seen, err := p.sight(Observation{Vertex: question.Vertex, Verdict: verdict}, false)
	if err != nil {
		return err
	}
	predicted, _ := l.Predict(question.Vertex) // the vertex has been found
	if p.sightings = append(p.sightings, seen); verdict != Skip && predicted.Verdict != verdict {
		p.mistakes++
	}
	if p.shape != Window {
		p.known.add(seen)
		p.conflict = p.known.conflict
	} else if !predicted.Proven || predicted.Verdict != verdict {
		p.inference = p.infer(Window, p.sightings)
	}
	return nil
}

// Reset forgets every verdict that was told.
func (l *Predictor) Reset() {
	p := l.p
	p.sightings, p.mistakes, p.known = nil, 0, newKnowledge(p.problem)
	p.inference = inference{labels: p.known.labels}
}

// Ask proposes nothing: the stream chooses.
func (*Predictor) Ask(int, []Question) []Question { return nil }

// Needs reports false: the predictor waits for no vertex.
func (*Predictor) Needs(Question) bool { return false }

// Conflict returns the verdicts that do not fit the shape, or nil.
func (l *Predictor) Conflict() *Conflict { return l.p.conflict }

// Progress is Complete at any moment, unless the verdicts conflict.
func (l *Predictor) Progress() inquiry.Progress {
	p := l.p
	progress := inquiry.Progress{Status: inquiry.Complete, Answered: len(p.sightings), Decided: p.known.decided, Total: p.Len()}
	if p.shape == Window {
		progress.Decided = len(p.Select(func(v node) bool { return p.labels[v] != undecided }))
	}
	if p.conflict != nil {
		progress.Status = inquiry.Contradiction
	}
	return progress
}
