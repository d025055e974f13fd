// Package rank puts many outcomes in an order that agrees with dominance, and finds which of
// them dominate which. It knows attributes and values only by position.
package rank

import (
	"cmp"
	"slices"
	"sync"

	"github.com/sonde/sonde/cpnet/internal/dominance"
	"github.com/sonde/sonde/internal/smallset"
)

// set holds positions of attributes, or of one attribute's values.
type set = smallset.Set

// Ranker orders the outcomes of one net. It is safe for concurrent use.
type Ranker struct {
	*dominance.Reasoner
	// sync.OnceValues would be shorter, but a net that holds a func is never reflect.DeepEqual to another.
	spaceOnce sync.Once
	whole     *space
	spaceErr  error
}

// New returns a ranker that builds the graph of all outcomes when it is first needed.
func New(reasoner *dominance.Reasoner) *Ranker { return &Ranker{Reasoner: reasoner} }

// space returns the graph of all outcomes, for nets that penalties cannot rank.
func (r *Ranker) space() (*space, error) {
	r.spaceOnce.Do(func() { r.whole, r.spaceErr = r.newSpace() })
	return r.whole, r.spaceErr
}

// listing is some outcomes, put in order.
type listing struct {
	*dominance.Reasoner
	// whole is nil if the net is ranked by penalties.
	whole *space
	// places is by position. Better outcomes have lower places, and equal ones the same.
	places [][]float64
	ranked []int
}

func (r *Ranker) order(outcomes [][]int) (l *listing, err error) {
	l = &listing{Reasoner: r.Reasoner}
	var place func([]int) []float64
	sweep, acyclic := dominance.OrderOf(l.Full)
	if _, count := numberOutcomes(l.Full); !acyclic || l.Decisive && count <= MaxOutcomes {
		if l.whole, err = r.space(); err != nil {
			return nil, err
		}
		place = l.whole.place
	} else {
		place = byPenalty(l.Plain, sweep)
	}
	for position, outcome := range outcomes {
		l.places, l.ranked = append(l.places, place(outcome)), append(l.ranked, position)
	}
	slices.SortFunc(l.ranked, func(i, j int) int {
		if order := slices.Compare(l.places[i], l.places[j]); order != 0 {
			return order
		}
		return cmp.Or(slices.Compare(outcomes[i], outcomes[j]), i-j)
	})
	return l, nil
}

// byPenalty places an outcome by its penalty, then its depths, then its values.
func byPenalty(plain []*dominance.Moves, sweep []int) func([]int) []float64 {
	weights := dominance.PenaltyWeights(plain, sweep)
	// Past this, a penalty is not exact, and the depths alone decide.
	exact := slices.Max(weights) < maxExactWeight
	return func(outcome []int) []float64 {
		place := make([]float64, 1, 1+2*len(outcome))
		for _, attribute := range sweep {
			m := plain[attribute]
			depth := float64(m.Depth[m.At(outcome)+outcome[attribute]])
			if place = append(place, depth); exact {
				place[0] += weights[attribute] * depth
			}
		}
		for _, value := range firstOfTies(plain, outcome) {
			place = append(place, float64(value))
		}
		return place
	}
}

// Rank returns the positions of some outcomes, best first.
func (r *Ranker) Rank(outcomes [][]int) ([]int, error) {
	l, err := r.order(outcomes)
	if err != nil {
		return nil, err
	}
	return l.ranked, nil
}
