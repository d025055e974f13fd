package cli

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/sonde/sonde/internal/console"
	"github.com/sonde/sonde/internal/lookup"
	"github.com/sonde/sonde/internal/session"
	"github.com/sonde/sonde/internal/ui"
)

// journalCommands returns the commands that work on a search of any kind.
func journalCommands(e *session.Engine) []*console.Command {
	return []*console.Command{resumeCommand(e), statusCommand(e), nextCommand(e), tellCommand(e), undoCommand(e), listCommand(e)}
}

func resumeCommand(e *session.Engine) *console.Command {
	c := &console.Command{
		Use: "resume [-- COMMAND ARG...]", Short: "Go on with a search, reusing every answer",
		Long: `Go on with a search, reusing every answer.

The search keeps its settings and its command, except where flags change them.
A budget that is spent is lifted. Without a command you answer at the terminal,
unless you give --manual, --stdio or --web again. Resuming runs the command that
the journal names, so look at one that someone else wrote before you resume it.`,
		Example: "  sonde resume\n  sonde resume --flaky\n  sonde resume --journal dinner.jsonl --parents 2",
		Args:    []string{"--"},
	}
	who := e.BindResume(c.Flags())
	c.Run = func(ctx context.Context, args console.Args) error {
		who.Command = args.Command
		return e.Resume(ctx, *who)
	}
	return c
}

func statusCommand(e *session.Engine) *console.Command {
	c := &console.Command{
		Use: "status", Short: "Show what a search has found so far, even while it runs",
		Example: "  sonde status --json\n  sonde status --report so-far.html",
	}
	var report string
	session.BindReport(c.Flags(), &report)
	return onJournal(e, c, false, func(_ context.Context, s *session.Session, _ []string) error { return ui.Status(s, report) })
}

func nextCommand(e *session.Engine) *console.Command {
	c := &console.Command{
		Use: "next", Short: "Print the questions to answer next", Example: "  sonde next\n  sonde next --sheet monday.csv",
	}
	sheet := c.Flags().String("sheet", "", "also list the vertices to test in `FILE`, as CSV with a column to fill in")
	return onJournal(e, c, true, func(ctx context.Context, s *session.Session, _ []string) error { return ui.Next(ctx, s, *sheet) })
}

func tellCommand(e *session.Engine) *console.Command {
	c := &console.Command{
		Use: "tell QUESTION ANSWER [QUESTION ANSWER]...", Short: "Record answers, and print the next questions",
		Long: `Record answers, and print the next questions or the result.

QUESTION is the id that 'sonde next' printed, or the name of any vertex, asked
about or not. No id is ever a vertex's name. Give a batch of results at once, so
that the next questions make use of them all.`,
		Example: "  sonde tell J40 bad\n  sonde tell J40 bad J52 good\n  sonde tell --sheet monday.csv\n  sonde tell 3 a",
		Args:    []string{"[QUESTION ANSWER]..."},
	}
	sheet := c.Flags().String("sheet", "", "take the results from a table `FILE` of vertices and verdicts")
	c.Check = func(args console.Args) error {
		switch given := len(args.Words); {
		case given == 0 && *sheet == "":
			return errors.New("missing QUESTION")
		case given%2 == 1:
			return fmt.Errorf("missing ANSWER, after %q", args.Words[given-1])
		}
		return nil
	}
	return onJournal(e, c, true, func(ctx context.Context, s *session.Session, args []string) error {
		return ui.Tell(ctx, s, *sheet, args)
	})
}

func undoCommand(e *session.Engine) *console.Command {
	return onJournal(e, &console.Command{
		Use: "undo [QUESTION]", Short: "Take back the latest answer, or the one to a question",
		Example: "  sonde undo\n  sonde undo J40", Args: []string{"[QUESTION]"},
	}, true, func(ctx context.Context, s *session.Session, args []string) error {
		return ui.Undo(ctx, s, append(args, "")[0])
	})
}

// onJournal completes a command that does one thing to an existing search.
func onJournal(
	e *session.Engine, c *console.Command, toWrite bool, act func(context.Context, *session.Session, []string) error,
) *console.Command {
	var path string
	session.BindJournal(c.Flags(), &path)
	c.Run = func(ctx context.Context, args console.Args) error {
		s, err := e.Open(ctx, path, toWrite)
		if err != nil {
			return err
		}
		defer s.Close()
		return act(ctx, s, args.Words)
	}
	return c
}

// mostListed is how many searches are listed without --all.
const mostListed = 20

func listCommand(e *session.Engine) *console.Command {
	c := &console.Command{
		Use: "list", Short: "List your searches, first those that belong where you are", Example: "  sonde list\n  sonde list --all --json",
	}
	all := c.Flags().Bool("all", false, fmt.Sprintf("list more than the first %d", mostListed))
	c.Run = func(ctx context.Context, _ console.Args) error {
		most := mostListed
		if *all {
			most = math.MaxInt
		}
		list, err := lookup.First(ctx, e, most)
		if err != nil {
			return err
		}
		return e.Show(list)
	}
	return c
}
