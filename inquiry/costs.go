package inquiry

import "slices"

// Costs is what answers take, where a question needs a setup, such as a build, that its repeats do not.
type Costs[Q Question] struct {
	// Setup and Answer are the typical seconds of each step.
	Setup, Answer float64
	// Ready holds the questions that need no setup now, each as often as it can be asked at once without one.
	Ready []Q
}

// CostAware is a [Learner] that chooses its questions by what they cost. [Inquiry.Run]
// tells it the costs before it asks, once a setup has been timed.
type CostAware[Q Question] interface {
	SetCosts(costs Costs[Q])
}

// SetupKeeper is an [Answerer] that keeps what it has set up.
type SetupKeeper[Q Question] interface {
	// Ready is as in [Costs].
	Ready() []Q
}

// shareCosts tells a cost-aware learner what the answers so far have taken.
func (in *Inquiry[Q, A]) shareCosts(answerer Answerer[Q, A]) {
	learner, aware := in.learner.(CostAware[Q])
	keeper, keeps := answerer.(SetupKeeper[Q])
	if !aware || !keeps {
		return
	}
	var setups []float64
	seconds, answers := 0.0, 0.0
	for _, fact := range in.facts {
		if fact.Reason != "" {
			continue
		}
		if fact.SetupSeconds > 0 {
			setups = append(setups, fact.SetupSeconds)
		}
		if setups != nil { // an earlier answer's time may include a build
			seconds, answers = seconds+fact.Seconds, answers+1
		}
	}
	if setups != nil {
		// The lower median, since a first build takes far longer than those that follow it.
		slices.Sort(setups)
		learner.SetCosts(Costs[Q]{Setup: setups[(len(setups)-1)/2], Answer: seconds / answers, Ready: keeper.Ready()})
	}
}
