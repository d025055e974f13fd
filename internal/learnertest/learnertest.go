// Package learnertest holds a learner to the contract of [inquiry.Learner].
//
// A learner's test calls [Run] with a function that draws a [Case]. Those of the library's learners are in this package.
package learnertest

import (
	"encoding/json"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/testkit"
)

// Case is a problem with a hidden answer, for a learner of type L.
type Case[L inquiry.Learner[Q, A], Q inquiry.Question, A any] struct {
	// New returns a learner that has been told nothing.
	New func() (L, error)
	// Truth gives the right answer, which is always the same.
	Truth func(Q) A
	// Lie gives an answer that cannot hold together with the right one.
	Lie func(Q) A
	// Abstain gives the answer that says nothing. It is nil if there is none.
	Abstain func(Q) A
	// Questions draws one that is well formed, though the learner might never ask it.
	Questions *rapid.Generator[Q]
	// Malformed holds facts that the learner must refuse.
	Malformed []inquiry.Fact[Q, A]
	// Result returns all that the learner can say, for comparing as JSON.
	Result func(L) any
	// Right reports whether a finished learner has found the hidden answer.
	Right func(L) bool

	// Forgives says that two different answers to one question need not be a contradiction:
	// the learner weighs them, or lets the later overrule the earlier.
	Forgives bool
	// Repeats says that the learner may ask a question that is open, or was rightly answered.
	Repeats bool
}

// casesEach is how many cases a clause is tried on, unless -rapid.checks says otherwise.
const casesEach = 25

// Run tests each clause of the contract, on cases that draw makes.
func Run[L inquiry.Learner[Q, A], Q inquiry.Question, A any](t *testing.T, draw func(*rapid.T) Case[L, Q, A]) {
	for _, clause := range []struct {
		name  string
		check func(trial[L, Q, A])
	}{
		{"ends right within its bound", trial[L, Q, A].endsWithinItsBound},
		{"several open questions", trial[L, Q, A].takesSeveralOpenQuestions},
		{"any order", trial[L, Q, A].takesAnyOrder},
		{"unasked facts", trial[L, Q, A].takesUnaskedFacts},
		{"replay", trial[L, Q, A].replays},
		{"reset", trial[L, Q, A].resets},
		{"malformed facts", trial[L, Q, A].refusesMalformedFacts},
		{"contradiction", trial[L, Q, A].showsAContradiction},
		{"all skipped", trial[L, Q, A].endsThoughAllIsSkipped},
	} {
		t.Run(clause.name, func(t *testing.T) {
			testkit.Check(t, casesEach, func(t *rapid.T) { clause.check(trial[L, Q, A]{t, draw(t)}) })
		})
	}
}

// trial is one case under test.
type trial[L inquiry.Learner[Q, A], Q inquiry.Question, A any] struct {
	*rapid.T
	Case[L, Q, A]
}

// endless is more questions than any case needs.
const endless = 1000

// start returns a new learner that has been told some facts, and asked nothing.
func (t trial[L, Q, A]) start(facts ...inquiry.Fact[Q, A]) L {
	learner, err := t.New()
	if err != nil {
		t.Fatal(err)
	}
	for _, fact := range facts {
		if err := learner.Tell(fact.Question, fact.Answer); err != nil {
			t.Fatalf("refused %v: %v", fact.Question, err)
		}
	}
	return learner
}

// tell wants a fact to be taken and counted.
func (t trial[L, Q, A]) tell(learner L, question Q, answer A) inquiry.Fact[Q, A] {
	before := learner.Progress().Answered
	t.Logf("%v: %v", question, answer)
	if err := learner.Tell(question, answer); err != nil {
		t.Fatalf("refused %v: %v", question, err)
	}
	if after := learner.Progress().Answered; after != before+1 {
		t.Fatalf("one fact took the count from %d to %d", before, after)
	}
	return inquiry.Fact[Q, A]{Question: question, Answer: answer}
}

// ask checks what must hold of every proposal, and of the progress beside it.
func (t trial[L, Q, A]) ask(learner L, n int, open []Q) []Q {
	questions, progress := learner.Ask(n, open), learner.Progress()
	switch {
	case len(questions) > n:
		t.Fatalf("proposed %v, where %d were wanted", questions, n)
	case progress.Decided < 0 || progress.Decided > progress.Total || progress.Remaining < inquiry.Unbounded:
		t.Fatalf("impossible progress: %+v", progress)
	case len(questions) > 0 && (progress.Status != inquiry.Stopped || progress.Remaining == 0):
		t.Fatalf("proposed %v at %+v", questions, progress)
	case len(questions) == 0 && n > 0 && len(open) == 0 && progress.Remaining > 0:
		t.Fatalf("proposed nothing at %+v", progress)
	}
	for i, question := range questions {
		if !learner.Needs(question) {
			t.Fatalf("proposed %v, and does not need it", question)
		}
		same := func(other Q) bool { return other.String() == question.String() }
		if !t.Repeats && slices.ContainsFunc(slices.Concat(open, questions[:i]), same) {
			t.Fatalf("proposed %v, which is open", question)
		}
	}
	return questions
}

// finish answers one question after another until there is none.
func (t trial[L, Q, A]) finish(learner L, answer func(Q) A) (facts []inquiry.Fact[Q, A]) {
	for range endless {
		questions := t.ask(learner, 1, nil)
		if len(questions) == 0 {
			return facts
		}
		facts = append(facts, t.tell(learner, questions[0], answer(questions[0])))
	}
	t.Fatalf("still asking after %d answers", endless)
	return nil
}

// wander tells a learner a few facts of every sort: asked for or not, right, wrong or skipped.
func (t trial[L, Q, A]) wander(learner L) (facts []inquiry.Fact[Q, A]) {
	answers := []func(Q) A{t.Truth, t.Truth, t.Truth, t.Lie}
	if t.Abstain != nil {
		answers = append(answers, t.Abstain)
	}
	for range rapid.IntRange(0, 20).Draw(t.T, "facts") {
		questions := t.ask(learner, 1, nil)
		if len(questions) == 0 || rapid.Bool().Draw(t.T, "unasked") {
			questions = []Q{t.Questions.Draw(t.T, "question")}
		}
		answer := answers[rapid.IntRange(0, len(answers)-1).Draw(t.T, "answer")]
		facts = append(facts, t.tell(learner, questions[0], answer(questions[0])))
	}
	return facts
}

func (t trial[L, Q, A]) requireRight(learner L) {
	if learner.Progress().Status != inquiry.Complete || !t.Right(learner) {
		t.Fatalf("right answers led to %s", t.state(learner))
	}
}

// state is all that can be seen of a learner.
func (t trial[L, Q, A]) state(learner L) string {
	state, err := json.Marshal([]any{learner.Progress(), learner.Ask(3, nil), t.Result(learner)})
	if err != nil {
		t.Fatal(err)
	}
	return string(state)
}

// requireAlike compares two learners now, and after some further answers.
func (t trial[L, Q, A]) requireAlike(got, want L) {
	for range 3 {
		if got, want := t.state(got), t.state(want); got != want {
			t.Fatalf("got\n%s\nwant\n%s", got, want)
		}
		for _, question := range want.Ask(1, nil) {
			t.tell(got, question, t.Truth(question))
			t.tell(want, question, t.Truth(question))
		}
	}
}
