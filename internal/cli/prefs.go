package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/elicit"
	"github.com/sonde/sonde/netfile"
)

// prefsSettings are the settings of an interview.
type prefsSettings struct {
	Parents     int  `json:"parents"`
	AllowCycles bool `json:"allow_cycles,omitempty"`
}

func (s *settings) bindPrefs(flags *pflag.FlagSet) {
	p := &s.Prefs
	flags.IntVar(&p.Parents, "parents", p.Parents, "an attribute depends on at most `K` others")
	flags.BoolVar(&p.AllowCycles, "allow-cycles", p.AllowCycles, "let attributes depend on each other in a cycle")
	flags.StringVarP(&s.Output, "output", "o", s.Output, "write the net to `FILE`, as JSON if it ends in .json and otherwise as YAML")
}

func (j *job) prefsLearner() (*elicit.Learner, error) {
	s := j.settings
	learner, err := elicit.New(j.problem.Spec, elicit.Options{
		Parents: s.Prefs.Parents, AllowCycles: s.Prefs.AllowCycles,
		Strategy: elicit.Strategy(s.Strategy), Seed: s.Seed, Carried: s.Carried,
	})
	return learner, badInput(err)
}

// checkOutput makes sure, before any work, that a file can be written and is
// none of the inputs. It returns the file's absolute path.
func checkOutput(path string, inputs ...string) (string, error) {
	if path == "" {
		return "", nil
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	for _, input := range inputs {
		if other, _ := filepath.Abs(input); other == absolute || sameFile(path, input) {
			return "", badInput(fmt.Errorf("%s is an input of this command; write to another file", path))
		}
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return "", badInput(fmt.Errorf("%s is a folder", path))
	}
	if info, err := os.Stat(filepath.Dir(path)); err != nil || !info.IsDir() {
		return "", badInput(fmt.Errorf("cannot write %s: there is no folder %s", path, filepath.Dir(path)))
	}
	return absolute, nil
}

func (a *app) prefsCommand() *cobra.Command {
	command := group("prefs", "Learn a person's preferences, and reason with them",
		"  sonde prefs learn menu.yaml -o mine.yaml\n  sonde prefs best mine.yaml --given main=fish")
	command.AddCommand(a.prefsPlanCommand(), a.prefsLearnCommand(), a.prefsBestCommand())
	return command
}

// interviewCommand completes a command that takes a spec and an interview's flags.
func (a *app) interviewCommand(command *cobra.Command, act func(*cobra.Command, *job) error) *cobra.Command {
	j := &job{app: a, kind: kindPrefs, settings: defaultSettings()}
	j.settings.Prefs.Parents = 1
	j.settings.bind(command.Flags(), "auto|tree|bounded")
	j.settings.bindPrefs(command.Flags())
	j.who.bind(command, true)
	command.Args = expect("SPEC", "--")
	command.RunE = func(command *cobra.Command, args []string) (err error) {
		args, j.who.command = splitAtDash(command, args)
		if j.problem.Spec, err = netfile.Read(args[0]); err != nil {
			return err
		}
		if err := j.settle(args[0]); err != nil {
			return err
		}
		return act(command, j)
	}
	return command
}

func (a *app) prefsLearnCommand() *cobra.Command {
	return a.interviewCommand(&cobra.Command{
		Use: "learn SPEC [-- COMMAND ARG...]", Short: "Learn preferences by asking \"this or that?\"",
		Long: `Learn a person's preferences over the attributes in SPEC, by asking which of two
outcomes is better. The two always differ in just one attribute.

A command gets each question as JSON on its standard input, and prints a, b, same
or unsure. Without a command, you answer at the terminal.

` + exitHelp,
		Example: "  sonde prefs learn menu.yaml -o mine.yaml\n  sonde prefs learn laptops.yaml --parents 2 --budget 30",
	}, func(command *cobra.Command, j *job) error { return j.start(command.Context()) })
}

type prefsPlanReport struct {
	elicit.Plan
	costing
	Attributes int `json:"attributes"`

	settings *settings
}

func (a *app) prefsPlanCommand() *cobra.Command {
	return a.interviewCommand(&cobra.Command{
		Use: "plan SPEC", Short: "Say how many questions an interview can take",
		Example: "  sonde prefs plan menu.yaml --parents 2 --cost 10s",
	}, func(_ *cobra.Command, j *job) error {
		learner, err := j.prefsLearner()
		if err != nil {
			return err
		}
		plan := learner.Plan()
		return a.show(prefsPlanReport{plan, j.settings.costing(plan.WorstCase), len(j.problem.Spec.Attributes()), j.settings})
	})
}

func (r prefsPlanReport) print(p *printer) {
	p.line("Questions to learn %s, each depending on at most %s:", count(r.Attributes, "attribute"), count(r.settings.Prefs.Parents, "other"))
	cost := r.settings.Cost
	p.table([][]string{
		{"worst case", fmt.Sprint(r.WorstCase), cost.of(float64(r.WorstCase)), "promised, unless some answers are unsure"},
		{"lower bound", fmt.Sprint(r.LowerBound), cost.of(float64(r.LowerBound)), "some preferences cost any method this many"},
	})
	r.printBudget(p, r.settings.Budget, r.LowerBound)
}

type bestReport struct {
	Best cpnet.Assignment `json:"best"`
}

func (r bestReport) print(p *printer) { p.line("%s", r.Best) }

func (a *app) prefsBestCommand() *cobra.Command {
	var given []string
	command := &cobra.Command{
		Use: "best NET", Short: "Print the best outcome of a net",
		Example: "  sonde prefs best mine.yaml\n  sonde prefs best mine.yaml --given main=fish", Args: expect("NET"),
		RunE: func(_ *cobra.Command, args []string) error {
			net, err := netfile.Read(args[0])
			if err != nil {
				return err
			}
			if len(net.Statements()) == 0 {
				return badInput(errors.New(args[0] + " states no preferences; learn them with 'sonde prefs learn'"))
			}
			var fixed cpnet.Assignment
			for _, text := range given {
				some, err := net.ParseAssignment(text)
				if err != nil {
					return badInput(fmt.Errorf("--given: %w", err))
				}
				fixed = append(fixed, some...)
			}
			best, err := net.Best(fixed)
			if err != nil {
				return badInput(err)
			}
			return a.show(bestReport{best})
		},
	}
	command.Flags().StringArrayVar(&given, "given", nil, "fix some attributes, as in `main=fish,wine=red`")
	return command
}
