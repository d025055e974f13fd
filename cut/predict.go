package cut

import (
	"github.com/sonde/sonde/cut/internal/online"
	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/inquiry"
)

// Predictor is the online learner (sections 3.2 and 3.3). It predicts vertices
// that others choose, and each mistake halves what is undecided on a chain. As an
// [inquiry.Learner] it asks nothing.
type Predictor struct{ p *online.Predictor }

// Prediction is a verdict foretold.
type Prediction struct {
	Verdict Verdict `json:"verdict"`
	// Proven says that it follows from what has been told.
	Proven bool `json:"proven"`
}

// NewPredictor returns a learner that has been told nothing.
func NewPredictor(graph *dag.Graph, shape Shape) (*Predictor, error) {
	p, err := newProblem(graph, Options{})
	if err != nil {
		return nil, err
	}
	if err := shape.check(); err != nil {
		return nil, err
	}
	return &Predictor{online.New(p, shape.class())}, nil
}

// MistakeBound returns the most mistakes that any stream can cause, if its verdicts fit
// the shape.
func (l *Predictor) MistakeBound() int { return l.p.Bound }

// Mistakes counts the verdicts told that went against the prediction.
func (l *Predictor) Mistakes() int { return l.p.Mistakes }

// Predict returns the likelier verdict on a vertex.
func (l *Predictor) Predict(vertex string) (Prediction, error) {
	found, err := l.p.Graph.Find(vertex)
	if err != nil {
		return Prediction{}, err
	}
	label, proven := l.p.Predict(found)
	return Prediction{verdictOf[label], proven}, nil
}

// Tell gives the truth about a vertex.
func (l *Predictor) Tell(question Question, verdict Verdict) error {
	return tell(l.p.Problem, l.p.Tell, question, verdict)
}

// Reset forgets every verdict that was told.
func (l *Predictor) Reset() { l.p.Reset() }

// Ask proposes nothing: the stream chooses.
func (*Predictor) Ask(int, []Question) []Question { return nil }

// Needs reports false: the predictor waits for no vertex.
func (*Predictor) Needs(Question) bool { return false }

// Conflict returns the verdicts that do not fit the shape, or nil.
func (l *Predictor) Conflict() *Conflict { return conflictOf(l.p.Problem, l.p.Conflict) }

// Progress is Complete at any moment, unless the verdicts conflict.
func (l *Predictor) Progress() inquiry.Progress { return l.p.Progress() }
