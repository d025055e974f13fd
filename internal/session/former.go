package session

import (
	"slices"
	"time"

	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/phrase"
	"github.com/sonde/sonde/internal/schema"
)

// This file keeps one command's answers from passing for another's.

// isPresent reports whether a command is the one that the search has now.
func (s *Search) isPresent(f schema.FormerCommand) bool {
	return slices.Equal(f.Args, s.Settings.Command.Args) && (f.ScriptSum == "" || f.ScriptSum == s.Settings.ScriptSum) &&
		f.Preparation == s.Settings.Preparation()
}

// lastCommand returns the command that some settings name or, if a person has
// answered since, the one before that.
func lastCommand(t schema.Settings) schema.FormerCommand {
	if len(t.Command.Args) == 0 && len(t.Former) > 0 {
		return t.Former[len(t.Former)-1]
	}
	return schema.FormerCommand{Args: t.Command.Args, ScriptSum: t.ScriptSum, Until: time.Now().UTC(), Preparation: t.Preparation()}
}

// retire notes the stored settings' command as a former one, if this run does not have it.
func (s *Search) retire(stored schema.Settings) {
	s.Settings.Former = stored.Former
	s.Settings.NotePreparation(stored)
	if last := lastCommand(stored); len(stored.Command.Args) > 0 && !s.isPresent(last) {
		s.Settings.Former = append(stored.Former, last)
	}
}

// commandChanged reports whether the journal holds answers from a command that
// is not the one which answers now.
func (s *Search) commandChanged(stored schema.Settings) (bool, error) {
	if last := lastCommand(stored); !s.ByCommand() || len(last.Args) == 0 || s.isPresent(last) {
		return false, nil
	}
	facts, err := s.storedFacts()
	return slices.ContainsFunc(facts, func(fact inquiry.Fact[opaque, opaque]) bool { return fact.Log != "" }), err
}

// ByFormerCommand reports whether a command that answered at some time has since been replaced, edited, or built for in another way.
func (s *Search) ByFormerCommand(answered time.Time) bool {
	at := slices.IndexFunc(s.Settings.Former, func(former schema.FormerCommand) bool { return !answered.After(former.Until) })
	return at >= 0 && !s.isPresent(s.Settings.Former[at])
}

// describeFormer names an earlier command so that it cannot be taken for the present one.
func (s *Search) describeFormer(former schema.FormerCommand) string {
	switch present := s.Settings.Preparation(); {
	case !slices.Equal(former.Args, s.Settings.Command.Args):
		return "another command: " + phrase.Command(former.Args...)
	case former.Preparation != present:
		return "the command " + former.Against(present)
	}
	return "an earlier version of the script in: " + phrase.Command(former.Args...)
}

// EarlierAnswers counts the answers in a result that came from a former command.
type EarlierAnswers struct {
	Command []string `json:"command"`
	Answers int      `json:"answers"`

	former schema.FormerCommand
}

func (s *Session) earlierAnswers() (all []EarlierAnswers) {
	var since time.Time
	for _, former := range s.Settings.Former {
		earlier := EarlierAnswers{Command: former.Args, former: former}
		for answer := range s.loop.answers {
			if answer.Log != "" && answer.Time.After(since) && !answer.Time.After(former.Until) {
				earlier.Answers++
			}
		}
		since = former.Until
		if earlier.Answers > 0 && !s.isPresent(former) {
			all = append(all, earlier)
		}
	}
	return all
}
