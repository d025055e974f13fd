// Package cli is sonde's command line: flags in, a call to the library, a
// result out.
package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sonde/sonde/internal/runner"
)

// app is what every command shares.
type app struct {
	in io.Reader
	// Results go to out; progress and narration go to log.
	out, log io.Writer
	json     bool
	// started is set once the flags and arguments have been accepted.
	started bool
	// given holds the flags of the command that runs.
	given *pflag.FlagSet
}

// Main runs the command line and returns the exit status.
func Main() int {
	interrupts := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		interrupts = append(interrupts, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), interrupts...)
	defer stop()
	// A closed pipe becomes an error, so that tests and worktrees are cleaned up.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	disarm := context.AfterFunc(ctx, exitIfDeaf)
	defer disarm()

	a := &app{in: os.Stdin, out: os.Stdout, log: os.Stderr}
	return a.run(ctx, os.Args[1:])
}

func (a *app) run(ctx context.Context, args []string) int {
	root := a.root()
	root.SetArgs(append([]string{}, args...)) // nil would mean the process's own
	command, err := root.ExecuteContextC(ctx)
	if err != nil && !a.started {
		err = badInput(fmt.Errorf("%w\nsee '%s --help'", err, command.CommandPath()))
	}
	return a.exitStatus(err)
}

// Commands returns the tree of commands, for man pages and completions.
func Commands() *cobra.Command { return new(app).root() }

func (a *app) root() *cobra.Command {
	root := group("sonde", "Learn something hidden from as few questions as possible",
		`  sonde cut plan pipeline.tsv --cost 20m
  sonde cut find pipeline.tsv -- ./check.sh {}
  sonde prefs learn dinner.yaml -o mine.yaml`)
	root.Long = `sonde learns something hidden from as few questions as possible, and says
beforehand what that will cost: where a fault enters a graph, or what a person
prefers.

` + exitHelp
	root.SilenceErrors, root.SilenceUsage = true, true
	root.PersistentPreRunE = func(command *cobra.Command, _ []string) error {
		err := errors.Join(command.ValidateRequiredFlags(), command.ValidateFlagGroups())
		a.started, a.given = err == nil, command.Flags()
		return err
	}
	root.SetGlobalNormalizationFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		if name == "catalog" { // the American spelling
			name = "catalogue"
		}
		return pflag.NormalizedName(name)
	})
	root.PersistentFlags().BoolVar(&a.json, "json", false, "print the result as one JSON object")
	root.AddCommand(a.cutCommand(), a.gitCommand(), a.prefsCommand(), a.theoryCommand(), a.versionCommand(), a.launchedCommand())
	root.AddCommand(a.journalCommands()...)
	return root
}

// group returns a command that only holds others.
func group(use, short, example string) *cobra.Command {
	return &cobra.Command{
		Use: use, Short: short, Example: example, SuggestionsMinimumDistance: 2,
		Args: func(command *cobra.Command, args []string) error {
			if len(args) == 0 {
				return nil
			}
			if near := command.SuggestionsFor(args[0]); len(near) > 0 {
				return fmt.Errorf("unknown command %q; did you mean %q?", args[0], near[0])
			}
			return fmt.Errorf("unknown command %q", args[0])
		},
		RunE: func(command *cobra.Command, _ []string) error { return command.Help() },
	}
}

// expect accepts the named arguments, of which those in brackets are optional.
// If the last name is "--", a command may follow that mark.
func expect(names ...string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		own, hint := names, ""
		if last := len(names) - 1; last >= 0 && names[last] == "--" {
			own, hint = names[:last], "; a command to run goes after --"
			var tail []string
			if args, tail = splitAtDash(command, args); len(tail) == 0 && command.ArgsLenAtDash() >= 0 {
				return errors.New("no command after --")
			}
		}
		switch {
		case len(args) > len(own):
			return fmt.Errorf("unexpected argument %q%s", args[len(own)], hint)
		case len(args) < len(own) && own[len(args)][0] != '[':
			return fmt.Errorf("missing %s", own[len(args)])
		}
		return nil
	}
}

func splitAtDash(command *cobra.Command, args []string) (before, after []string) {
	if at := command.ArgsLenAtDash(); at >= 0 {
		return args[:at], args[at:]
	}
	return args, nil
}

// report is a result that prints as text or, with --json, as itself.
type report interface {
	print(p *printer)
}

func (a *app) show(r report) error {
	if a.json {
		return writeJSON(a.out, r)
	}
	p := &printer{}
	r.print(p)
	_, err := io.WriteString(a.out, p.String())
	return err
}

func writeJSON[T any](out io.Writer, value T) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// say narrates one line.
func (a *app) say(format string, args ...any) {
	p := &printer{}
	p.line(format, args...)
	_, _ = io.WriteString(a.log, p.String())
}

func (a *app) sayNotes(notes []string) {
	for _, note := range notes {
		a.say("%s", note)
	}
}

type versionReport struct {
	Version string `json:"version"`
}

func (r versionReport) print(p *printer) { p.line("sonde %s", r.Version) }

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use: "version", Short: "Print sonde's version", Example: "  sonde version", Args: expect(),
		RunE: func(*cobra.Command, []string) error {
			version := "(devel)"
			if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
				version = build.Main.Version
			}
			return a.show(versionReport{version})
		},
	}
}

func (a *app) launchedCommand() *cobra.Command {
	return &cobra.Command{
		Use: runner.ServeCommand, Hidden: true, Args: expect("ORDER"),
		RunE: func(command *cobra.Command, args []string) error {
			return runner.Serve(command.Context(), args[0], a.out, a.log)
		},
	}
}
