// Package vote decides a swap by several answers, of which some may be wrong.
package vote

import (
	"slices"

	"github.com/sonde/sonde/elicit/internal/pref"
	"github.com/sonde/sonde/elicit/internal/space"
	"github.com/sonde/sonde/internal/smallset"
)

// set holds positions of attributes, or of one attribute's values.
type set = smallset.Set

// Poll stands between a learner and answers that may be wrong. It decides each
// question by the votes of others that should have the same answer.
//
// Where maxWrong is positive this is the paper's MAL strategy: the voters differ
// from the question in one attribute each, and up to that many may be wrong.
// Voting stops once only one answer can explain the votes. Elsewhere the
// question is put up to three times, in a context that cannot matter if there is one.
type Poll struct {
	*space.Space
	MaxWrong int
	votes    map[pref.Swap][]pref.Relation
	// Disputed holds the attributes on which some votes took more than maxWrong to
	// be wrong, whatever the truth.
	Disputed set
}

// New returns a poll without votes, which withstands some wrong answers near any one question.
func New(sp *space.Space, maxWrong int) *Poll {
	return &Poll{Space: sp, MaxWrong: maxWrong, votes: map[pref.Swap][]pref.Relation{}}
}

// TolerableWrong is the bound of Theorem 6, which is one higher for an even
// number of attributes than the paper says.
func TolerableWrong(attributes, parents int) int { return max(0, (attributes-2)/2-parents) }

// repeats is how often a question is put where no neighbours can vote: the fewest that outvote one slip.
const repeats = 3

// MostVotes returns the most questions that deciding one can take.
func (p *Poll) MostVotes() int {
	if p.MaxWrong > 0 {
		return p.Domains.Varying().Size() - 1
	}
	return repeats
}

// Add records a vote.
func (p *Poll) Add(f pref.Fact) { p.votes[f.Swap] = append(p.votes[f.Swap], f.Relation) }

// voter is a question that votes, and which of the answers to it.
type voter struct {
	pref.Swap
	turn int
	// suspect says that it may differ from the question in a parent.
	suspect bool
}

func (p *Poll) voters(s pref.Swap, parents, suspects set) (voters []voter) {
	others := p.Domains.Varying().Without(s.Attribute)
	changes := slices.Collect((others &^ parents &^ suspects).All())
	if p.MaxWrong > 0 {
		changes = slices.AppendSeq(changes, suspects.All())
	} else {
		voters = append(voters, voter{Swap: s})
	}
	var hypothetical []voter // they vote only if the others do not decide
	for _, attribute := range changes {
		var options []pref.Swap
		for value := range p.Domains[attribute] {
			if neighbour := (pref.Swap{Attribute: s.Attribute, Context: s.Context.With(attribute, value), Pair: s.Pair}); neighbour != s {
				options = append(options, neighbour)
			}
		}
		// One value of each attribute votes, so that a parent has only one voice.
		at := slices.IndexFunc(options, func(option pref.Swap) bool { return len(p.votes[option]) > 0 })
		if at < 0 {
			at = slices.IndexFunc(options, func(option pref.Swap) bool { return !p.Forbids(option) })
		}
		if v := (voter{Swap: options[max(0, at)], suspect: suspects.Has(attribute)}); len(p.votes[v.Swap]) > 0 || !p.Forbids(v.Swap) {
			voters = append(voters, v)
		} else if p.MaxWrong > 0 {
			hypothetical = append(hypothetical, v)
		}
	}
	voters = append(voters, hypothetical...)
	for turn := 1; p.MaxWrong == 0 && len(voters) < repeats; turn++ {
		voters = append(voters, voter{Swap: s, turn: turn})
	}
	return voters[:min(len(voters), p.MostVotes())]
}

// Decide returns the answer to a swap, which is unknown if the votes leave it
// open, or else the question to ask next. Up to room of the suspects may be parents.
func (p *Poll) Decide(s pref.Swap, parents, suspects set, room int) (how pref.Relation, next pref.Swap, decided bool) {
	var sure, suspect [pref.Tied + 1]int
	waiting := false
	for _, v := range p.voters(s, parents, suspects) {
		switch votes := p.votes[v.Swap]; {
		case v.turn >= len(votes):
			if !waiting {
				next, waiting = v.Swap, true
			}
		case v.suspect:
			suspect[votes[v.turn]]++
		default:
			sure[votes[v.turn]]++
		}
	}
	// wrongVotes is the fewest wrong votes that each answer would take.
	var wrongVotes [pref.Tied + 1]int
	for answer := pref.Better; answer <= pref.Tied; answer++ {
		against := sure[pref.Better] + sure[pref.Worse] + sure[pref.Tied] - sure[answer]
		wrongVotes[answer] = against + max(0, suspect[pref.Better]+suspect[pref.Worse]+suspect[pref.Tied]-suspect[answer]-room)
	}
	answers := []pref.Relation{pref.Better, pref.Worse, pref.Tied}
	slices.SortStableFunc(answers, func(x, y pref.Relation) int { return wrongVotes[x] - wrongVotes[y] })
	switch leader, runnerUp := wrongVotes[answers[0]], wrongVotes[answers[1]]; {
	case runnerUp > leader && runnerUp > max(1, p.MaxWrong):
		if leader > max(1, p.MaxWrong) {
			p.Disputed = p.Disputed.With(s.Attribute)
		}
		return answers[0], pref.Swap{}, true
	case !waiting:
		return pref.Unknown, pref.Swap{}, true
	}
	return pref.Unknown, next, false
}
