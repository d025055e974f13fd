package interview

import (
	"math/rand/v2"
	"slices"

	"github.com/sonde/sonde/elicit/internal/pref"
)

// nextCheck returns a random question that has not been asked, is not forbidden,
// and that the net answers.
func (l *Interview) nextCheck() (pref.Swap, bool) {
	attributes := slices.Collect(l.Asked().All())
	if len(l.checks) >= l.options.Check || len(attributes) == 0 || l.known.fault != nil {
		return pref.Swap{}, false
	}
	random := rand.New(rand.NewPCG(l.options.Seed, uint64(len(l.checks))))
	for range checkTries {
		s := pref.Swap{Attribute: attributes[random.IntN(len(attributes))]}
		for attribute, size := range l.Domains {
			if attribute != s.Attribute {
				s.Context = s.Context.With(attribute, random.IntN(size))
			}
		}
		values := random.Perm(l.Domains[s.Attribute])
		s.Pair = pref.PairOf(values[0], values[1])
		if l.predict(s) != pref.Unknown && !slices.Contains(l.told, s) && !l.Forbids(s) {
			return s, true
		}
	}
	return pref.Swap{}, false
}

func (l *Interview) predict(s pref.Swap) pref.Relation {
	return l.known.tables[s.Attribute].GroupOf(s.Context).Undisputed().Relation(s.Pair)
}

// Checks returns how many checks the net predicted, and the numbers of the answers that it did not.
func (l *Interview) Checks() (predicted int, missed []int) {
	for _, b := range l.checks {
		switch {
		case b.Relation == pref.Unknown:
		case l.predict(b.Swap) == b.Relation:
			predicted++
		default:
			missed = append(missed, b.Number)
		}
	}
	return predicted, missed
}
