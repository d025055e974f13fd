package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/elicit"
	"github.com/sonde/sonde/netfile"
)

// prefsSettings are the settings of an interview.
type prefsSettings struct {
	Parents     int    `json:"parents"`
	AllowCycles bool   `json:"allow_cycles,omitempty"`
	Goal        string `json:"goal,omitempty"`
	Tolerate    string `json:"tolerate,omitempty"`
	Lies        int    `json:"lies,omitempty"`
	Check       int    `json:"check,omitempty"`
}

const goalNet, goalBest = "net", "best"

func (s *settings) bindPrefs(flags *pflag.FlagSet) {
	p := &s.Prefs
	flags.IntVar(&p.Parents, "parents", p.Parents, "an attribute depends on at most `K` others")
	flags.BoolVar(&p.AllowCycles, "allow-cycles", p.AllowCycles, "let attributes depend on each other in a cycle")
	flags.Var(oneOf[string]{&p.Goal, []string{goalNet, goalBest}}, "goal", "learn the whole net, or only the best outcome (default net)")
	flags.Var(oneOf[string]{&p.Tolerate, []string{"wrong"}}, "tolerate", "allow for wrong answers, by deciding each question by votes")
	flags.IntVar(&p.Lies, "lies", p.Lies, "with --tolerate, withstand only `N` wrong answers near any question (default: as many as can be)")
	flags.StringVar(&s.Catalog, "catalog", s.Catalog, "end by ranking the catalogue in `FILE`")
	flags.IntVar(&p.Check, "check", p.Check, "end with `N` unasked questions, and report how many the net predicted")
}

func (j *job) prefsOptions() elicit.Options {
	s, p := j.settings, j.settings.Prefs
	return elicit.Options{
		Parents: p.Parents, AllowCycles: p.AllowCycles, Tolerate: p.Tolerate != "", Lies: p.Lies, Check: p.Check, Recheck: true,
		Strategy: elicit.Strategy(s.Strategy), Seed: s.Seed, Carried: s.Carried,
	}
}

func (j *job) prefsLearner() (learner prefsLearner, err error) {
	switch p := j.settings.Prefs; {
	case p.Lies > 0 && p.Tolerate == "":
		err = errors.New("--lies goes with --tolerate wrong")
	case p.Goal != goalBest:
		learner, err = elicit.New(j.problem.Spec, j.prefsOptions())
	case p.Check > 0 || j.settings.Output != "":
		err = errors.New("--goal best learns no net to --check or to write; when resuming, add --check 0 --output ''")
	default:
		learner, err = elicit.NewClimber(j.problem.Spec, j.prefsOptions())
	}
	return learner, badInput(err)
}

// checkOutput makes sure, before any work, that a file can be written and is
// none of the inputs. It returns the file's absolute path.
func checkOutput(path string, inputs ...string) (string, error) {
	if path == "" {
		return "", nil
	}
	if strings.EqualFold(filepath.Ext(path), ".xlsx") {
		return "", badInput(errors.New("sonde writes no workbooks; a spreadsheet opens .csv"))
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
	command.AddCommand(
		a.prefsInitCommand(), a.prefsPlanCommand(), a.prefsLearnCommand(), a.prefsSurveyCommand(), a.prefsFitCommand(),
		a.prefsBestCommand(), a.prefsCompareCommand(), a.prefsCheckCommand(), a.prefsRankCommand(), a.prefsShortlistCommand(),
		a.prefsDrawCommand(), a.prefsTeachCommand(), a.prefsConvertCommand(), a.prefsRandomCommand())
	return command
}

// interviewCommand completes a command that takes a spec and an interview's flags.
func (a *app) interviewCommand(command *cobra.Command, act func(*cobra.Command, *job) error) *cobra.Command {
	j := &job{app: a, kind: kindPrefs, settings: defaultSettings()}
	j.settings.Prefs.Parents = 1
	j.settings.bind(command.Flags(), "auto|tree|bounded")
	j.settings.bindKind(command.Flags(), kindPrefs)
	review := command.Flags().Bool("review", false, "show what is known so far, and learn from corrections to it")
	j.who.bind(command, true)
	command.Args = expect("SPEC", "--")
	command.RunE = func(command *cobra.Command, args []string) (err error) {
		args, j.who.command = splitAtDash(command, args)
		if j.problem.Spec, err = netfile.Read(args[0]); err != nil {
			return err
		}
		if p := j.settings.Prefs; *review && (p.Goal == goalBest || p.Tolerate != "" || p.Check > 0) {
			return badInput(errors.New("--review does not go with --goal best, --tolerate or --check"))
		} else if *review {
			j.kind = kindReview
		} else if len(j.problem.Spec.Statements()) > 0 {
			a.say("%s: attributes whose preferences are stated in full are taken as known; other statements are not used", args[0])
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
	// Saving is how far the spec's known orders and depends_on lower the worst case.
	Saving int `json:"saving"`

	settings *settings
}

func (a *app) prefsPlanCommand() *cobra.Command {
	return a.interviewCommand(&cobra.Command{
		Use: "plan SPEC", Short: "Say how many questions an interview can take",
		Example: "  sonde prefs plan menu.yaml --parents 2 --cost 10s",
	}, func(_ *cobra.Command, j *job) error {
		if j.kind == kindReview {
			return badInput(errors.New("a review has no worst case: it takes about one correction for each statement"))
		}
		learner, err := j.prefsLearner()
		if err != nil {
			return err
		}
		plan, attributes := learner.Plan(), j.problem.Spec.Attributes()
		r := prefsPlanReport{Plan: plan, costing: j.settings.costing(plan.WorstCase), Attributes: len(attributes), settings: j.settings}
		j.problem.Spec, _ = cpnet.New(attributes, nil) // they are a net's already
		if bare, err := j.prefsLearner(); err == nil {
			r.Saving = max(0, bare.Plan().WorstCase-plan.WorstCase)
		}
		return a.show(r)
	})
}

func (r prefsPlanReport) print(p *printer) {
	settings := r.settings.Prefs
	if settings.Goal == goalBest {
		p.line("Questions to find the best outcome of %s, typically about %d:", count(r.Attributes, "attribute"), min(r.WorstCase, 2*r.LowerBound))
	} else {
		p.line("Questions to learn %s, each depending on at most %s:", count(r.Attributes, "attribute"), count(settings.Parents, "other"))
	}
	printBounds(p, r.settings, r.costing, r.WorstCase, r.LowerBound)
	if r.Saving > 0 {
		p.line("What the spec already says saves %d of %d.", r.Saving, r.WorstCase+r.Saving)
	}
	if settings.Goal != goalBest {
		p.line("%s", guarantee(r.Tolerance, settings))
	}
}

func printBounds(p *printer, s *settings, c costing, worstCase, lowerBound int) {
	p.table([][]string{
		{"worst case", fmt.Sprint(worstCase), s.Cost.of(float64(worstCase)), "promised, if every question gets an answer"},
		{"lower bound", fmt.Sprint(lowerBound), s.Cost.of(float64(lowerBound)), "some preferences cost any method this many"},
	})
	c.printBudget(p, s.Budget, lowerBound)
}
