package learnertest

import (
	"math"
	"reflect"
	"slices"

	"github.com/sonde/sonde/inquiry"
	"pgregory.net/rapid"
)

// endsWithinItsBound holds a search to every Remaining that it gave on the way.
func (t trial[L, Q, A]) endsWithinItsBound() {
	learner, bound := t.start(), math.MaxInt
	t.finish(learner, func(question Q) A {
		t.ask(learner, 0, nil)
		if progress := learner.Progress(); progress.Remaining != inquiry.Unbounded {
			bound = min(bound, progress.Answered+progress.Remaining)
		}
		return t.Truth(question)
	})
	if t.requireRight(learner); learner.Progress().Answered > bound {
		t.Fatalf("%d answers, against a bound of %d", learner.Progress().Answered, bound)
	}
}

// takesSeveralOpenQuestions answers them in any order, and drops those that are needed no more.
func (t trial[L, Q, A]) takesSeveralOpenQuestions() {
	learner, jobs := t.start(), rapid.IntRange(2, 4).Draw(t.T, "jobs")
	var open []Q
	for range endless {
		open = slices.DeleteFunc(open, func(question Q) bool { return !learner.Needs(question) })
		open = append(open, t.ask(learner, jobs-len(open), open)...)
		if len(open) == 0 || learner.Progress().Status != inquiry.Stopped {
			break
		}
		at := rapid.IntRange(0, len(open)-1).Draw(t.T, "answered")
		t.tell(learner, open[at], t.Truth(open[at]))
		open = slices.Delete(open, at, at+1)
	}
	t.requireRight(learner)
}

// takesAnyOrder wants the facts of one search to count in another, however they are shuffled.
func (t trial[L, Q, A]) takesAnyOrder() {
	facts := t.finish(t.start(), t.Truth)
	learner := t.start(rapid.Permutation(facts).Draw(t.T, "order")...)
	for _, fact := range t.finish(learner, t.Truth) {
		same := func(told inquiry.Fact[Q, A]) bool { return told.Question.String() == fact.Question.String() }
		if !t.Repeats && slices.ContainsFunc(facts, same) {
			t.Fatalf("asked %v, whose answer it had been told", fact.Question)
		}
	}
	t.requireRight(learner)
}

// takesUnaskedFacts tells them before, between and after the answers.
func (t trial[L, Q, A]) takesUnaskedFacts() {
	learner := t.start()
	volunteer := func() {
		for _, question := range rapid.SliceOfN(t.Questions, 0, 4).Draw(t.T, "unasked") {
			t.tell(learner, question, t.Truth(question))
		}
	}
	for range rapid.IntRange(1, 6).Draw(t.T, "rounds") {
		volunteer()
		for _, question := range t.ask(learner, 1, nil) {
			t.tell(learner, question, t.Truth(question))
		}
	}
	t.finish(learner, t.Truth)
	volunteer()
	t.finish(learner, t.Truth)
	t.requireRight(learner)
}

// replays wants the facts alone to decide: a journal does not record when a learner was looked at.
func (t trial[L, Q, A]) replays() {
	learner := t.start()
	facts := t.wander(learner)
	t.requireAlike(t.start(facts...), learner)
}

func (t trial[L, Q, A]) resets() {
	learner := t.start()
	t.wander(learner)
	t.state(learner)
	learner.Reset()
	t.requireAlike(learner, t.start())
}

func (t trial[L, Q, A]) refusesMalformedFacts() {
	learner, twin := t.start(), t.start()
	for _, fact := range t.wander(learner) {
		t.tell(twin, fact.Question, fact.Answer)
	}
	for _, fact := range t.Malformed {
		if learner.Tell(fact.Question, fact.Answer) == nil {
			t.Fatalf("took %v: %v", fact.Question, fact.Answer)
		}
	}
	t.requireAlike(learner, twin)
}

// showsAContradiction answers one question both ways, at any point of a search.
func (t trial[L, Q, A]) showsAContradiction() {
	facts := t.finish(t.start(), t.Truth)
	learner := t.start(facts[:rapid.IntRange(0, len(facts)).Draw(t.T, "facts")]...)
	question := t.Questions.Draw(t.T, "question")
	for _, answer := range rapid.Permutation([]A{t.Truth(question), t.Lie(question)}).Draw(t.T, "answers") {
		t.tell(learner, question, answer)
	}
	if t.finish(learner, t.Truth); !t.Forgives && learner.Progress().Status == inquiry.Complete {
		t.Fatalf("%v was answered both ways, and yet: %s", question, t.state(learner))
	}
}

// endsThoughAllIsSkipped wants a search that has learnt nothing to end, and not as complete.
func (t trial[L, Q, A]) endsThoughAllIsSkipped() {
	if t.Abstain == nil {
		return
	}
	learner := t.start()
	facts := t.finish(learner, t.Abstain)
	// Some questions, such as a review, cannot be skipped.
	answered := func(fact inquiry.Fact[Q, A]) bool { return reflect.DeepEqual(fact.Answer, t.Truth(fact.Question)) }
	if len(facts) > 0 && !slices.ContainsFunc(facts, answered) && learner.Progress().Status != inquiry.Stopped {
		t.Fatalf("skips alone led to %s", t.state(learner))
	}
}
