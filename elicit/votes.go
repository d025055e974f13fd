package elicit

import "slices"

// poll stands between a learner and answers that may be wrong. It decides each
// question by the votes of others that should have the same answer.
//
// Where maxWrong is positive this is the paper's MAL strategy: the voters differ
// from the question in one attribute each, and up to that many may be wrong.
// Voting stops once only one answer can explain the votes. Elsewhere the
// question is put up to three times, in a context that cannot matter if there is one.
type poll struct {
	*menu
	maxWrong int
	votes    map[swap][]relation
	// disputed holds the attributes on which some votes took more than maxWrong to
	// be wrong, whatever the truth.
	disputed set
}

// tolerableWrong is the bound of Theorem 6, which is one higher for an even
// number of attributes than the paper says.
func tolerableWrong(attributes, parents int) int { return max(0, (attributes-2)/2-parents) }

const repeats = 3

// mostVotes returns the most questions that deciding one can take.
func (p *poll) mostVotes() int {
	if p.maxWrong > 0 {
		return p.domains.varying().Size() - 1
	}
	return repeats
}

func (p *poll) add(f fact) { p.votes[f.swap] = append(p.votes[f.swap], f.relation) }

// voter is a question that votes, and which of the answers to it.
type voter struct {
	swap
	turn int
	// suspect says that it may differ from the question in a parent.
	suspect bool
}

func (p *poll) voters(s swap, parents, suspects set) (voters []voter) {
	others := p.domains.varying().Without(s.attribute)
	changes := slices.Collect((others &^ parents &^ suspects).All())
	if p.maxWrong > 0 {
		changes = slices.AppendSeq(changes, suspects.All())
	} else {
		voters = append(voters, voter{swap: s})
	}
	var hypothetical []voter // they vote only if the others do not decide
	for _, attribute := range changes {
		var options []swap
		for value := range p.domains[attribute] {
			if neighbour := (swap{s.attribute, s.context.with(attribute, value), s.pair}); neighbour != s {
				options = append(options, neighbour)
			}
		}
		// One value of each attribute votes, so that a parent has only one voice.
		at := slices.IndexFunc(options, func(option swap) bool { return len(p.votes[option]) > 0 })
		if at < 0 {
			at = slices.IndexFunc(options, func(option swap) bool { return !p.forbids(option) })
		}
		if v := (voter{swap: options[max(0, at)], suspect: suspects.Has(attribute)}); len(p.votes[v.swap]) > 0 || !p.forbids(v.swap) {
			voters = append(voters, v)
		} else if p.maxWrong > 0 {
			hypothetical = append(hypothetical, v)
		}
	}
	voters = append(voters, hypothetical...)
	for turn := 1; p.maxWrong == 0 && len(voters) < repeats; turn++ {
		voters = append(voters, voter{swap: s, turn: turn})
	}
	return voters[:min(len(voters), p.mostVotes())]
}

// decide returns the answer to a swap, which is unknown if the votes leave it
// open, or else the question to ask next. Up to room of the suspects may be parents.
func (p *poll) decide(s swap, parents, suspects set, room int) (how relation, next swap, decided bool) {
	var sure, suspect [tied + 1]int
	waiting := false
	for _, v := range p.voters(s, parents, suspects) {
		switch votes := p.votes[v.swap]; {
		case v.turn >= len(votes):
			if !waiting {
				next, waiting = v.swap, true
			}
		case v.suspect:
			suspect[votes[v.turn]]++
		default:
			sure[votes[v.turn]]++
		}
	}
	// wrongVotes is the fewest wrong votes that each answer would take.
	var wrongVotes [tied + 1]int
	for answer := better; answer <= tied; answer++ {
		against := sure[better] + sure[worse] + sure[tied] - sure[answer]
		wrongVotes[answer] = against + max(0, suspect[better]+suspect[worse]+suspect[tied]-suspect[answer]-room)
	}
	answers := []relation{better, worse, tied}
	slices.SortStableFunc(answers, func(x, y relation) int { return wrongVotes[x] - wrongVotes[y] })
	switch leader, runnerUp := wrongVotes[answers[0]], wrongVotes[answers[1]]; {
	case runnerUp > leader && runnerUp > max(1, p.maxWrong):
		if leader > max(1, p.maxWrong) {
			p.disputed = p.disputed.With(s.attribute)
		}
		return answers[0], swap{}, true
	case !waiting:
		return unknown, swap{}, true
	}
	return unknown, next, false
}
