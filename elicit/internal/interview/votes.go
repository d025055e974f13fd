package interview

import (
	"github.com/sonde/sonde/elicit/internal/pref"
	"github.com/sonde/sonde/elicit/internal/vote"
)

func (l *Interview) tolerableWrong() int {
	maxWrong := vote.TolerableWrong(l.Domains.Varying().Size(), l.class.maxParents)
	if l.options.MaxWrong > 0 {
		return min(maxWrong, l.options.MaxWrong)
	}
	return maxWrong
}

// countAround takes in whatever a vote has helped to decide. Votes that were
// gathered on another way round the forbidden combinations would else be wasted.
func (l *Interview) countAround(ballot pref.Swap) {
	t, centres := l.known.tables[ballot.Attribute], []pref.Swap{ballot}
	for attribute := range l.Domains.Varying().Without(ballot.Attribute).All() {
		for value := range l.Domains[attribute] {
			centres = append(centres, t.Swap(ballot.Context.With(attribute, value), ballot.Pair))
		}
	}
	for _, centre := range centres {
		if !l.Asked().Has(ballot.Attribute) || t.Follows(centre) {
			continue
		}
		if how, _, decided := l.poll.Decide(centre, t.Parents, t.Suspects, t.Room); decided && how != pref.Unknown {
			l.believe(pref.Fact{Swap: centre, Relation: how})
		}
	}
}

// votesEach returns the most answers that one fact can take.
func (l *Interview) votesEach() int {
	if l.poll == nil {
		return 1
	}
	return l.poll.MostVotes()
}
