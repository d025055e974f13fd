package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func (a *app) resumeCommand() *cobra.Command {
	var who answering
	command := &cobra.Command{
		Use: "resume [-- COMMAND ARG...]", Short: "Go on with a search, reusing every answer",
		Long: `Go on with a search, reusing every answer.

The search keeps its settings and its command, except where flags change them.
A budget that is spent is lifted. Without a command you answer at the terminal,
unless you give --manual, --stdio or --web again. Resuming runs the command that
the journal names, so look at one that someone else wrote before you resume it.`,
		Example: "  sonde resume\n  sonde resume --flaky\n  sonde resume --journal dinner.jsonl --parents 2",
		Args:    expect("--"),
		RunE: func(command *cobra.Command, args []string) error {
			s, err := a.openSearch(command.Context(), who.journal, true)
			if err != nil {
				return err
			}
			defer s.close()
			s.who, s.who.command = who, args
			if err := s.amend(command.Flags()); err != nil {
				return err
			}
			return s.ask(command.Context())
		},
	}
	who.bind(command, false)
	unused := defaultSettings()
	unused.bind(command.Flags(), "NAME")
	unused.bindCut(command.Flags())
	unused.Carry.bind(command.Flags())
	unused.bindKind(command.Flags(), kindPrefs)
	return command
}

// amend changes the search's settings by the flags that the user gave.
func (s *search) amend(given *pflag.FlagSet) error {
	answers, err := s.answerCount()
	if err != nil {
		return err
	}
	stored, err := s.settings.clone()
	if err != nil {
		return err
	}
	if answers >= s.settings.Budget {
		s.settings.Budget = 0
	}
	own := pflag.NewFlagSet("", pflag.ContinueOnError)
	s.settings.bind(own, "NAME")
	s.settings.bindKind(own, s.kind)
	if s.problem.Git != nil {
		s.settings.Carry.bind(own)
	}
	given.Visit(func(flag *pflag.Flag) {
		target := own.Lookup(flag.Name)
		list, isList := flag.Value.(pflag.SliceValue)
		switch {
		case err != nil, slices.Contains([]string{"json", "journal", "stdio", "manual", "web", "listen"}, flag.Name):
		case target == nil:
			err = fmt.Errorf("--%s does not apply to this kind of search (%s)", flag.Name, s.kind)
		case isList:
			err = target.Value.(pflag.SliceValue).Replace(list.GetSlice())
		default:
			err = target.Value.Set(flag.Value.String())
		}
	})
	if err != nil {
		return badInput(err)
	}
	if err := s.settle(); err != nil {
		return err
	}
	changed, err := s.commandChanged(stored)
	s.replaced = changed && len(s.who.command) > 0
	return errors.Join(err, s.carryOver(stored))
}
