package learnertest_test

import (
	"fmt"
	"iter"
	"slices"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/elicit"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/learnertest"
	"pgregory.net/rapid"
)

// person has a hidden net. The spec may state some of it, and forbid a value or a pair of them.
type person struct{ net, spec *cpnet.Net }

func drawPerson(t *rapid.T, parents int) person {
	var attributes []cpnet.Attribute
	for i, size := range rapid.SliceOfN(rapid.IntRange(2, 3), 2, 4).Draw(t, "sizes") {
		attributes = append(attributes, cpnet.Attribute{Name: fmt.Sprint("x", i), Values: []string{"0", "1", "2"}[:size]})
	}
	must := func(net *cpnet.Net, err error) *cpnet.Net {
		if err != nil {
			t.Fatal(err)
		}
		return net
	}
	net := must(cpnet.Random(attributes, parents, rapid.Uint64().Draw(t, "net")))
	stated := net.Statements()[:rapid.IntRange(0, 2).Draw(t, "stated")]
	var constraints cpnet.Constraints
	if size := rapid.IntRange(0, 2).Draw(t, "forbidden"); size > 0 {
		constraints.Forbidden = []cpnet.Assignment{net.Assignment(cpnet.Outcome{1, 1}[:size])}
	}
	return person{net, must(must(cpnet.New(attributes, stated)).Constrain(constraints))}
}

// swaps yields every question.
func (p person) swaps() iter.Seq[elicit.Question] {
	return func(yield func(elicit.Question) bool) {
		attributes := p.net.Attributes()
		for a := make(cpnet.Outcome, len(attributes)); ; {
			for attribute := range a {
				for b := slices.Clone(a); b[attribute] > 0; {
					if b[attribute]--; !yield(elicit.Question{A: p.net.Assignment(a), B: p.net.Assignment(b)}) {
						return
					}
				}
			}
			at := 0
			for ; at < len(a) && a[at] == len(attributes[at].Values)-1; at++ {
				a[at] = 0
			}
			if at == len(a) {
				return
			}
			a[at]++
		}
	}
}

func prefers(net *cpnet.Net, question elicit.Question) elicit.Answer {
	a, _ := net.Outcome(question.A)
	b, _ := net.Outcome(question.B)
	for attribute := range a {
		switch {
		case a[attribute] == b[attribute]:
		case net.Improves(b, attribute, a[attribute]):
			return elicit.A
		case net.Improves(a, attribute, b[attribute]):
			return elicit.B
		}
	}
	return elicit.Same
}

func (p person) answer(question elicit.Question) elicit.Answer { return prefers(p.net, question) }

func (p person) lie(question elicit.Question) elicit.Answer {
	return p.answer(elicit.Question{A: question.B, B: question.A})
}

func (p person) allows(assignment cpnet.Assignment) bool {
	outcome, err := p.spec.Outcome(assignment)
	return err == nil && !p.spec.Forbids(outcome)
}

// mistake returns a comparison of allowed outcomes that a net gets wrong, or nil.
func (p person) mistake(net *cpnet.Net) *elicit.Question {
	for question := range p.swaps() {
		if prefers(net, question) != p.answer(question) && p.allows(question.A) && p.allows(question.B) {
			return &question
		}
	}
	return nil
}

func (p person) malformed() []inquiry.Fact[elicit.Question, elicit.Answer] {
	outcome := func(values ...int) cpnet.Assignment { return p.net.Assignment(append(values, 0, 0)) }
	return []inquiry.Fact[elicit.Question, elicit.Answer]{
		{Answer: elicit.A},
		{Question: elicit.Question{A: outcome(1, 0), B: outcome(0, 0)}, Answer: "maybe"},
		{Question: elicit.Question{A: outcome(1, 1), B: outcome(1, 1)}, Answer: elicit.A},
		{Question: elicit.Question{A: outcome(1, 1), B: outcome(0, 0)}, Answer: elicit.A},
	}
}

func comparisonCase[L interface {
	inquiry.Learner[elicit.Question, elicit.Answer]
	Result() elicit.Result
}](p person, start func() (L, error)) learnertest.Case[L, elicit.Question, elicit.Answer] {
	return learnertest.Case[L, elicit.Question, elicit.Answer]{
		New: start, Truth: p.answer, Lie: p.lie, Abstain: func(elicit.Question) elicit.Answer { return elicit.Unsure },
		Questions: rapid.SampledFrom(slices.Collect(p.swaps())), Malformed: p.malformed(),
		Result: func(l L) any { return l.Result() },
	}
}

func interview(options elicit.Options) func(*rapid.T) learnertest.Case[*elicit.Learner, elicit.Question, elicit.Answer] {
	return func(t *rapid.T) learnertest.Case[*elicit.Learner, elicit.Question, elicit.Answer] {
		p := drawPerson(t, options.Parents)
		c := comparisonCase(p, func() (*elicit.Learner, error) { return elicit.New(p.spec, options) })
		c.Right = func(l *elicit.Learner) bool { return p.mistake(l.Result().Net) == nil }
		c.Forgives, c.Repeats = options.Recheck || options.TolerateWrong, options.TolerateWrong
		return c
	}
}

func climber(options elicit.Options) func(*rapid.T) learnertest.Case[*elicit.Climber, elicit.Question, elicit.Answer] {
	return func(t *rapid.T) learnertest.Case[*elicit.Climber, elicit.Question, elicit.Answer] {
		p := drawPerson(t, 2)
		c := comparisonCase(p, func() (*elicit.Climber, error) { return elicit.NewClimber(p.spec, options) })
		c.Right = func(l *elicit.Climber) bool {
			best := l.Result().Best
			for question := range p.swaps() {
				winner, loser := question.A, question.B
				if p.answer(question) == elicit.B {
					winner, loser = loser, winner
				}
				if slices.Equal(loser, best) && p.allows(winner) {
					return false
				}
			}
			return p.allows(best)
		}
		c.Forgives, c.Repeats = true, options.TolerateWrong
		return c
	}
}

func reviewer(t *rapid.T) learnertest.Case[*elicit.Reviewer, elicit.Proposal, elicit.Reply] {
	parents := rapid.IntRange(1, 2).Draw(t, "parents")
	p := drawPerson(t, parents)
	// A review is always answered rightly, since it cannot be skipped.
	reply := func(answer func(elicit.Question) elicit.Answer) func(elicit.Proposal) elicit.Reply {
		return func(proposal elicit.Proposal) elicit.Reply {
			if proposal.Question != nil {
				return elicit.Reply{Answer: answer(*proposal.Question)}
			}
			if mistake := p.mistake(proposal.Net); mistake != nil {
				return elicit.Reply{Answer: p.answer(*mistake), Question: mistake}
			}
			return elicit.Reply{Answer: elicit.Approve}
		}
	}
	type fact = inquiry.Fact[elicit.Proposal, elicit.Reply]
	malformed := []fact{{Answer: elicit.Reply{Answer: elicit.Unsure}}, {Answer: elicit.Reply{Answer: elicit.A}}}
	for _, f := range p.malformed() {
		malformed = append(malformed,
			fact{Question: elicit.Proposal{Question: &f.Question}, Answer: elicit.Reply{Answer: f.Answer}},
			fact{Answer: elicit.Reply{Answer: f.Answer, Question: &f.Question}})
	}
	return learnertest.Case[*elicit.Reviewer, elicit.Proposal, elicit.Reply]{
		New:   func() (*elicit.Reviewer, error) { return elicit.NewReviewer(p.spec, elicit.Options{Parents: parents}) },
		Truth: reply(p.answer), Lie: reply(p.lie), Malformed: malformed, Forgives: true, Repeats: true,
		Abstain: reply(func(elicit.Question) elicit.Answer { return elicit.Unsure }),
		Questions: rapid.Map(rapid.SampledFrom(slices.Collect(p.swaps())), func(question elicit.Question) elicit.Proposal {
			return elicit.Proposal{Question: &question}
		}),
		Result: func(l *elicit.Reviewer) any { return l.Result() },
		Right:  func(l *elicit.Reviewer) bool { return p.mistake(l.Result().Net) == nil },
	}
}
