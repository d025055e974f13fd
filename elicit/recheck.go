package elicit

import (
	"math/rand/v2"
	"slices"
)

// This file holds the two ways in which an interview doubts itself: asking
// again the answers that conflict, and ending with questions whose answers the
// net predicts.

// belief is a fact that the learner holds, with the answer that gave it.
type belief struct {
	fact
	number int // of that answer, from 1; 0 if the spec gave it
	// confirmed says that it was asked a second time.
	confirmed bool
}

// believe takes in the latest answer. With Options.Recheck, one to a question
// that was answered before replaces the earlier.
func (l *Learner) believe(f fact) {
	b := belief{fact: f, number: len(l.told)}
	at := -1
	if l.options.Recheck && l.poll == nil {
		at = slices.IndexFunc(l.beliefs, func(held belief) bool { return held.swap == f.swap })
	}
	if l.next.chosen = false; at < 0 {
		l.beliefs = append(l.beliefs, b)
		l.known.add(f)
		return
	}
	b.confirmed = true
	changed := l.beliefs[at].relation != f.relation
	l.beliefs[at], l.repeated = b, l.repeated+1
	if changed {
		beliefs := l.beliefs
		l.forget()
		for _, held := range beliefs {
			l.known.add(held.fact)
		}
		l.beliefs = beliefs
		l.renew()
	}
}

// doubted returns the conflicting facts that have not been asked again.
func (l *Learner) doubted() (doubts []belief) {
	if l.known.fault == nil || !l.options.Recheck || l.poll != nil {
		return nil
	}
	positions, _ := l.known.evidence()
	for _, position := range slices.Backward(positions) {
		if !l.beliefs[position].confirmed {
			doubts = append(doubts, l.beliefs[position])
		}
	}
	return doubts
}

// Check is the outcome of Options.Check.
type Check struct {
	// Asked counts the answers that were not Unsure.
	Asked     int `json:"asked"`
	Predicted int `json:"predicted"`
	// Missed holds the answers that went against the net.
	Missed []Comparison `json:"missed"`
}

// checkTries bounds the search for an unasked question, of which there may be none.
const checkTries = 500

// nextCheck returns a random question that has not been asked, is not forbidden,
// and that the net answers.
func (l *Learner) nextCheck() (swap, bool) {
	attributes := slices.Collect(l.asked().All())
	if len(l.checks) >= l.options.Check || len(attributes) == 0 || l.known.fault != nil {
		return swap{}, false
	}
	asked := map[string]bool{}
	for _, comparison := range l.told {
		asked[comparison.Question.String()] = true
	}
	random := rand.New(rand.NewPCG(l.options.Seed, uint64(len(l.checks))))
	for range checkTries {
		s := swap{attribute: attributes[random.IntN(len(attributes))]}
		for attribute, size := range l.domains {
			if attribute != s.attribute {
				s.context = s.context.with(attribute, random.IntN(size))
			}
		}
		values := random.Perm(l.domains[s.attribute])
		s.pair = pairOf(values[0], values[1])
		if l.predict(s) != unknown && !asked[l.question(s).String()] && !l.forbids(s) {
			return s, true
		}
	}
	return swap{}, false
}

func (l *Learner) predict(s swap) relation {
	return l.known.tables[s.attribute].groupOf(s.context).undisputed().relation(s.pair)
}

func (l *Learner) checkResult() *Check {
	if l.options.Check == 0 {
		return nil
	}
	check := &Check{Missed: []Comparison{}}
	for _, b := range l.checks {
		if b.relation == unknown {
			continue
		}
		if check.Asked++; l.predict(b.swap) == b.relation {
			check.Predicted++
		} else {
			check.Missed = append(check.Missed, l.told[b.number-1])
		}
	}
	return check
}
