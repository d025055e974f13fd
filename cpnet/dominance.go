package cpnet

import (
	"context"

	"github.com/sonde/sonde/cpnet/internal/dominance"
	"github.com/sonde/sonde/cpnet/internal/rank"
)

// Verdict says how two outcomes compare.
type Verdict string

// The verdicts.
const (
	FirstBetter  Verdict = "a"
	SecondBetter Verdict = "b"
	Equal        Verdict = "equal"        // they are the same outcome, or only ties lie between them
	Incomparable Verdict = "incomparable" // the net does not order them
	Unknown      Verdict = "unknown"      // the search was cut short
)

// Dominance is a verdict with its proof.
type Dominance struct {
	Verdict Verdict `json:"verdict"`
	// Flips leads from the worse outcome to the better. Each step changes one
	// attribute to a value that the net prefers there, or ties with it. Between
	// equal outcomes, every step is a tie.
	Flips []Assignment `json:"flips"`
}

var verdicts = [...]Verdict{
	dominance.FirstBetter: FirstBetter, dominance.SecondBetter: SecondBetter, dominance.Equal: Equal,
	dominance.Incomparable: Incomparable, dominance.Unknown: Unknown,
}

// Compare decides whether one outcome dominates the other: whether improving flips
// and stated ties lead from the other to it. That can take exponential time: the
// verdict is Unknown if ctx ends first, or if the search outgrows about 2 GB.
// Forbidden outcomes may be steps of the proof. See also [Net.DecisiveTies].
func (n *Net) Compare(ctx context.Context, a, b Assignment) (Dominance, error) {
	first, err := n.Outcome(a)
	if err != nil {
		return Dominance{}, err
	}
	second, err := n.Outcome(b)
	if err != nil {
		return Dominance{}, err
	}
	r, err := n.reasoner()
	if err != nil {
		return Dominance{}, err
	}
	found, path := r.Compare(ctx, first, second)
	return Dominance{verdicts[found], n.assignments(path)}, nil
}

func (n *Net) assignments(outcomes [][]int) []Assignment {
	named := make([]Assignment, len(outcomes))
	for i, outcome := range outcomes {
		named[i] = n.Assignment(outcome)
	}
	return named
}

// reasoner returns what comparing and ranking need. It works that out once.
func (n *Net) reasoner() (*rank.Ranker, error) {
	stated, err := n.tabulate()
	if err != nil {
		return nil, err
	}
	n.cache.reasonOnce.Do(func() { n.cache.reasoner = rank.New(dominance.New(stated)) })
	return n.cache.reasoner, nil
}

// Ties reports whether a statement ties the outcome with the one that differs only
// in giving the attribute that value, and no other overrules it. It is false for
// positions that the net does not have.
func (n *Net) Ties(outcome Outcome, attribute, value int) bool {
	r, err := n.reasoner()
	if err != nil || !n.has(outcome) || attribute < 0 || attribute >= len(outcome) || value < 0 || value == outcome[attribute] {
		return false
	}
	return r.StatesTie(outcome, attribute, value)
}

// DecisiveTies names the attributes that have two tied values under which the
// preferences for another attribute differ. Through such a tie, each of two
// outcomes may lead to the other; they are then compared without it.
func (n *Net) DecisiveTies() (names []string) {
	r, err := n.reasoner()
	if err != nil {
		return nil
	}
	for attribute, m := range r.Full {
		if m.Decisive {
			names = append(names, n.attributes[attribute].Name)
		}
	}
	return names
}
