package session

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/console"
	"github.com/sonde/sonde/internal/phrase"
	"github.com/sonde/sonde/internal/schema"
)

// This file goes on with the search in a journal, under the flags of a new run.

// lastRun is how a search was set before this run's flags.
type lastRun struct {
	settings schema.Settings
	// choosing holds all the settings that decide which questions are asked.
	choosing []byte
}

func (s *Search) asLastRun() (lastRun, error) {
	choosing, err := join(ObjectOf(s.Settings.Choosing), s.Problem.Record().Choosing)
	return lastRun{s.Settings, choosing}, err
}

// rejoin checks that an existing journal is of this search's problem, and of its command.
func (s *Search) rejoin(ctx context.Context) error {
	if s.contents == nil {
		return nil
	}
	earlier, same := &Search{Engine: s.Engine, Path: s.Path, contents: s.contents}, s.contents.Kind == s.Problem.Record().Kind
	if same {
		if err := earlier.decode(); err != nil {
			return err
		}
		if err := earlier.followInto(ctx, s.repository().Repository); err != nil {
			return err
		}
	}
	if !same || !s.Problem.Rejoin(earlier.Problem) {
		return console.Refuse("%s is the journal of another problem; choose another file, or go on with that search:\n  %s",
			s.Path, s.Hint("resume"))
	}
	last, err := earlier.asLastRun()
	if err != nil {
		return err
	}
	if changed, err := s.commandChanged(last.settings); changed || err != nil {
		return errors.Join(err, console.Refuse("%s holds the answers of %s\nchoose another file to start afresh or, "+
			"if those answers hold for this command too, go on with:\n  %s -- %s",
			s.Path, s.describeFormer(lastCommand(last.settings)),
			s.Hint(s.Settings.ResumeFrom(last.settings)...), phrase.Command(s.Who.Command...)))
	}
	return s.carryOver(last)
}

// carryOver notes how many answers were given under other settings than the present.
func (s *Search) carryOver(last lastRun) error {
	s.Settings.Carried = last.settings.Carried
	s.retire(last.settings)
	s.PatternChanged = s.Settings.Command.FailsWith != last.settings.Command.FailsWith
	now, err := s.asLastRun()
	if err != nil || !s.PatternChanged && bytes.Equal(now.choosing, last.choosing) {
		return err
	}
	facts, err := s.storedFacts()
	s.Settings.Carried = len(facts)
	return err
}

// BindResume declares the flags of every kind of search that resume can change.
// It returns those that say who answers; Resume reads the rest.
func (e *Engine) BindResume(flags *pflag.FlagSet) *Answering {
	unused := e.NewSearch()
	unused.bindSettings(flags, "NAME")
	unused.Who.bindWays(flags)
	BindJournal(flags, &unused.Who.Journal)
	for _, kind := range e.Kinds {
		own := pflag.NewFlagSet("", pflag.ContinueOnError)
		kind.Flags(own)
		flags.AddFlagSet(own) // kinds may share a flag
	}
	return &unused.Who
}

// Resume goes on with a search, changing its settings by the flags that were given.
func (e *Engine) Resume(ctx context.Context, who Answering) error {
	s, err := e.openSearch(ctx, who.Journal, true)
	if err != nil {
		return err
	}
	defer s.Close()
	s.Who = who
	last, lastErr := s.asLastRun()
	facts, err := s.storedFacts()
	if err = errors.Join(lastErr, err); err != nil {
		return err
	}
	if len(facts) >= s.Settings.Budget {
		s.Settings.Budget = 0
	}
	if err := s.takeGivenFlags(); err != nil {
		return console.BadInput(err)
	}
	if err := s.Settle(); err != nil {
		return err
	}
	changed, err := s.commandChanged(last.settings)
	// Another setup or patch reopens a search that skips have ended.
	prepared := s.Settings.Preparation() != last.settings.Preparation()
	reopens := prepared && slices.ContainsFunc(facts, func(fact inquiry.Fact[opaque, opaque]) bool { return fact.Reason != "" })
	s.replaced = changed && (len(who.Command) > 0 || prepared) && !reopens
	if err := errors.Join(err, s.carryOver(last)); err != nil {
		return err
	}
	return s.drive(ctx)
}

// takeGivenFlags sets the search's own flags as resume's were set. Which flags
// it has is not known until the journal has been read.
func (s *Search) takeGivenFlags() (err error) {
	own := pflag.NewFlagSet("", pflag.ContinueOnError)
	s.bindSettings(own, "NAME")
	s.Problem.Bind(own)
	s.Given.Visit(func(flag *pflag.Flag) {
		target := own.Lookup(flag.Name)
		list, isList := flag.Value.(pflag.SliceValue)
		switch {
		case err != nil, slices.Contains([]string{"json", "journal", "stdio", "manual", "web", "listen"}, flag.Name):
		case target == nil:
			err = fmt.Errorf("--%s does not apply to this kind of search (%s)", flag.Name, s.contents.Kind)
		case isList:
			err = target.Value.(pflag.SliceValue).Replace(list.GetSlice())
		default:
			err = target.Value.Set(flag.Value.String())
		}
	})
	return err
}
