package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func (a *app) journalCommands() []*cobra.Command {
	return []*cobra.Command{
		a.resumeCommand(),
		a.onJournal(false, &cobra.Command{
			Use: "status", Short: "Show what a search has found so far, even while it runs",
			Example: "  sonde status --json", Args: expect(),
		}, func(_ context.Context, s session, _ []string) error { return s.status() }),
		a.onJournal(true, &cobra.Command{
			Use: "next", Short: "Print the questions to answer next", Example: "  sonde next", Args: expect(),
		}, func(ctx context.Context, s session, _ []string) error { return s.next(ctx) }),
		a.onJournal(true, &cobra.Command{
			Use: "tell QUESTION ANSWER", Short: "Record an answer, and print the next questions",
			Long: `Record an answer, and print the next questions or the result.

QUESTION is the id that 'sonde next' printed, or the name of any vertex, asked
about or not. No id is ever a vertex's name.`,
			Example: "  sonde tell J40 bad\n  sonde tell 3 a", Args: expect("QUESTION", "ANSWER"),
		}, func(ctx context.Context, s session, args []string) error { return s.tell(ctx, args[0], args[1]) }),
		a.onJournal(true, &cobra.Command{
			Use: "undo [QUESTION]", Short: "Take back the latest answer, or the one to a question",
			Example: "  sonde undo\n  sonde undo J40", Args: expect("[QUESTION]"),
		}, func(ctx context.Context, s session, args []string) error { return s.undo(ctx, append(args, "")[0]) }),
	}
}

// onJournal completes a command that does one thing to an existing search.
func (a *app) onJournal(toWrite bool, command *cobra.Command, act func(context.Context, session, []string) error) *cobra.Command {
	var path, report string
	if bindJournal(command.Flags(), &path); !toWrite {
		bindReport(command.Flags(), &report)
	}
	command.RunE = func(command *cobra.Command, args []string) error {
		s, err := a.openSearch(path, toWrite)
		if err != nil {
			return err
		}
		defer s.close()
		if s.who.manual = true; !toWrite {
			s.settings.Report = report
		}
		session, err := s.session()
		if err != nil {
			return err
		}
		return act(command.Context(), session, args)
	}
	return command
}

func (a *app) resumeCommand() *cobra.Command {
	var who answering
	command := &cobra.Command{
		Use: "resume [-- COMMAND ARG...]", Short: "Go on with a search, reusing every answer",
		Long: `Go on with a search, reusing every answer.

The search keeps its settings and its command, except where flags change them.
A budget that is spent is lifted. Resuming runs the command that the journal
names, so look at a journal that someone else wrote before you resume it.`,
		Example: "  sonde resume\n  sonde resume --flaky\n  sonde resume --journal dinner.jsonl --parents 2",
		Args:    expect("--"),
		RunE: func(command *cobra.Command, args []string) error {
			s, err := a.openSearch(who.journal, true)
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
	unused.bindKind(command.Flags(), kindPrefs)
	return command
}

// amend changes the search's settings by the flags that the user gave.
func (s *search) amend(given *pflag.FlagSet) error {
	answers, err := s.answerCount()
	if err != nil {
		return err
	}
	if answers >= s.settings.Budget {
		s.settings.Budget = 0
	}
	own := pflag.NewFlagSet("", pflag.ContinueOnError)
	s.settings.bind(own, "NAME")
	s.settings.bindKind(own, s.kind)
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
	return s.carryOver()
}
