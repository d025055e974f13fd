package cli

import (
	"fmt"

	"github.com/sonde/sonde/inquiry"
)

// introduce says what is about to happen, and what it can cost.
func (s *sessionOf[Q, A]) introduce() {
	if s.path != "" && !s.named {
		s.say("journal: %s", s.path)
	}
	if earlier := len(s.history.Facts); earlier > 0 {
		s.say("resuming with %s", count(earlier, "earlier answer"))
	}
	if command := s.settings.Command; len(s.who.command) == 0 && s.who.byCommand(s.settings) {
		s.say("running the command given in %s: %s", command.Dir, commandLine(command.Args...))
	}
	if s.inquiry.Progress().Status == inquiry.Stopped {
		s.say("%s", s.progressLine())
	}
}

// narrate reports a fact that was told or taken back.
func (s *sessionOf[Q, A]) narrate(fact inquiry.Fact[Q, A], undone bool) {
	s.unsaved = true
	said := s.subject.describe(fact.Question, fact.Answer)
	if undone {
		said = "took back " + said
	} else {
		said = fmt.Sprintf("%d: %s", fact.ID, said)
	}
	s.say("%s  [%s]", said, s.progressLine())
	if verdict, ok := any(fact).(cutFact); ok && !undone && s.isOtherFailure(verdict) {
		s.say("it failed, but its output does not match --fails-with; see %s", s.logNow(fact.Log))
	}
	for _, line := range s.subject.news() {
		s.say("%s", line)
	}
}

func (s *sessionOf[Q, A]) progressLine() string {
	progress := s.inquiry.Progress()
	line := fmt.Sprintf("%d answered, %d of %d decided", progress.Answered, progress.Decided, progress.Total)
	if progress.Status != inquiry.Stopped || progress.Remaining == inquiry.Unbounded {
		return line
	}
	line += fmt.Sprintf(", at most %d more", progress.Remaining)
	rounds := (progress.Remaining + s.settings.Jobs - 1) / s.settings.Jobs
	if left := s.secondsEach() * float64(rounds); left >= 1 {
		line += ", up to about " + span(left) + " left"
	}
	if cost := s.settings.Cost; cost.Each > 0 && cost.Unit == "" {
		line += ", " + cost.of(float64(progress.Remaining))
	}
	return line
}

// secondsEach returns the mean time of an answer: measured, or else as stated.
func (s *sessionOf[Q, A]) secondsEach() float64 {
	total, timed := 0.0, 0
	for _, fact := range s.inquiry.Facts() {
		if fact.Seconds > 0 {
			total, timed = total+fact.Seconds, timed+1
		}
	}
	switch {
	case timed > 0:
		return total / float64(timed)
	case s.settings.Cost.Unit != "":
		return s.settings.Cost.Each
	}
	return 0
}

func (s *sessionOf[Q, A]) sayHowToGoOn() {
	progress := s.inquiry.Progress()
	if progress.Status != inquiry.Stopped {
		return
	}
	if budget := s.settings.Budget; budget > 0 && progress.Answered >= budget {
		s.say("the budget of %s is spent", count(budget, s.subject.noun()))
	} else if s.exhausted {
		s.say("no further %s can settle it", s.subject.noun())
		return
	}
	if s.path != "" {
		s.say("the answers are kept; to go on: %s", s.hint("resume"))
	}
}
