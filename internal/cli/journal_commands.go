package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
)

func (a *app) journalCommands() []*cobra.Command {
	return []*cobra.Command{a.resumeCommand(), a.statusCommand(), a.nextCommand(), a.tellCommand(), a.undoCommand(), a.listCommand()}
}

func (a *app) statusCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "status", Short: "Show what a search has found so far, even while it runs",
		Example: "  sonde status --json\n  sonde status --report so-far.html", Args: expect(),
	}
	var report string
	bindReport(command.Flags(), &report)
	return a.onJournal(command, false, func(_ context.Context, s *search, session session, _ []string) error {
		s.settings.Report = report
		if err := checkReportPath(report); err != nil {
			return err
		}
		return session.status()
	})
}

func (a *app) nextCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "next", Short: "Print the questions to answer next", Example: "  sonde next\n  sonde next --sheet monday.csv", Args: expect(),
	}
	sheet := command.Flags().String("sheet", "", "also list the vertices to test in `FILE`, as CSV with a column to fill in")
	return a.onJournal(command, true, func(ctx context.Context, _ *search, session session, _ []string) error {
		return session.next(ctx, *sheet)
	})
}

func (a *app) tellCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "tell QUESTION ANSWER [QUESTION ANSWER]...", Short: "Record answers, and print the next questions",
		Long: `Record answers, and print the next questions or the result.

QUESTION is the id that 'sonde next' printed, or the name of any vertex, asked
about or not. No id is ever a vertex's name. Give a batch of results at once, so
that the next questions make use of them all.`,
		Example: "  sonde tell J40 bad\n  sonde tell J40 bad J52 good\n  sonde tell --sheet monday.csv\n  sonde tell 3 a",
	}
	sheet := command.Flags().String("sheet", "", "take the results from a table `FILE` of vertices and verdicts")
	command.Args = func(_ *cobra.Command, args []string) error {
		switch {
		case len(args) == 0 && *sheet == "":
			return errors.New("missing QUESTION")
		case len(args)%2 == 1:
			return fmt.Errorf("missing ANSWER, after %q", args[len(args)-1])
		}
		return nil
	}
	return a.onJournal(command, true, func(ctx context.Context, s *search, session session, args []string) (err error) {
		var replies []reply
		if *sheet != "" {
			if replies, err = s.readSheet(*sheet); err != nil {
				return err
			}
		}
		for pair := range slices.Chunk(args, 2) {
			replies = append(replies, reply{pair[0], pair[1]})
		}
		return session.tell(ctx, replies)
	})
}

func (a *app) undoCommand() *cobra.Command {
	return a.onJournal(&cobra.Command{
		Use: "undo [QUESTION]", Short: "Take back the latest answer, or the one to a question",
		Example: "  sonde undo\n  sonde undo J40", Args: expect("[QUESTION]"),
	}, true, func(ctx context.Context, _ *search, session session, args []string) error {
		return session.undo(ctx, append(args, "")[0])
	})
}

// onJournal completes a command that does one thing to an existing search.
func (a *app) onJournal(command *cobra.Command, toWrite bool, act func(context.Context, *search, session, []string) error) *cobra.Command {
	var path string
	bindJournal(command.Flags(), &path)
	command.RunE = func(command *cobra.Command, args []string) error {
		s, err := a.openSearch(command.Context(), path, toWrite)
		if err != nil {
			return err
		}
		defer s.close()
		if s.who.manual = true; s.moved && toWrite {
			if err := s.record(); err != nil {
				return err
			}
		}
		session, err := s.session()
		if err != nil {
			return err
		}
		return act(command.Context(), s, session, args)
	}
	return command
}
