package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/elicit"
	"github.com/sonde/sonde/netfile"
)

// prefsSettings are the settings of an interview.
type prefsSettings struct {
	Parents     int       `json:"parents"`
	AllowCycles bool      `json:"allow_cycles,omitempty"`
	Goal        goal      `json:"goal,omitempty"`
	Tolerate    tolerated `json:"tolerate,omitempty"`
	MaxWrong    int       `json:"max_wrong,omitempty"`
	Check       int       `json:"check,omitempty"`
}

// goal is what an interview is to find.
type goal string

const goalNet, goalBest goal = "net", "best"

// tolerated is the kind of faulty answer to allow for, beyond unsure ones.
type tolerated string

const wrongAnswers tolerated = "wrong"

func (s *settings) bindPrefs(flags *pflag.FlagSet) {
	p := &s.Prefs
	flags.IntVar(&p.Parents, "parents", p.Parents, "an attribute depends on at most `K` others")
	flags.BoolVar(&p.AllowCycles, "allow-cycles", p.AllowCycles, "let attributes depend on each other in a cycle")
	flags.Var(oneOf[goal]{&p.Goal, []goal{goalNet, goalBest}}, "goal", "learn the whole net, or only the best outcome (default net)")
	flags.Var(oneOf[tolerated]{&p.Tolerate, []tolerated{wrongAnswers}}, "tolerate", "allow for wrong answers, by deciding each question by votes")
	flags.IntVar(&p.MaxWrong, "max-wrong", p.MaxWrong, "with --tolerate, withstand only `N` wrong answers near any question (default: as many as can be)")
	flags.StringVar(&s.Catalogue, "catalogue", s.Catalogue, "end by ranking the catalogue in `FILE`")
	flags.IntVar(&p.Check, "check", p.Check, "end with `N` unasked questions, and report how many the net predicted")
}

func (s *search) prefsOptions() elicit.Options {
	p := s.settings.Prefs
	return elicit.Options{
		Parents: p.Parents, AllowCycles: p.AllowCycles, TolerateWrong: p.Tolerate != "", MaxWrong: p.MaxWrong, Check: p.Check, Recheck: true,
		Strategy: elicit.Strategy(s.settings.Strategy), Seed: s.settings.Seed, Carried: s.settings.Carried,
	}
}

func (s *search) prefsLearner() (learner prefsLearner, err error) {
	switch p := s.settings.Prefs; {
	case p.MaxWrong > 0 && p.Tolerate == "":
		err = errors.New("--max-wrong goes with --tolerate wrong")
	case strings.EqualFold(filepath.Ext(s.settings.Output), ".xml") && len(s.problem.Spec.Constraints().Forbidden)+len(s.problem.Spec.Constraints().DependsOn) > 0:
		err = errors.New("XML has no place for the spec's forbidden or depends_on; write the net as YAML or JSON")
	case p.Goal != goalBest:
		learner, err = elicit.New(s.problem.Spec, s.prefsOptions())
	case p.Check > 0 || s.settings.Output != "":
		err = errors.New("--goal best learns no net to --check or to write; when resuming, add --check 0 --output ''")
	default:
		learner, err = elicit.NewClimber(s.problem.Spec, s.prefsOptions())
	}
	return learner, badInput(err)
}

func (a *app) prefsCommand() *cobra.Command {
	command := group("prefs", "Learn a person's preferences, and reason with them",
		"  sonde prefs learn menu.yaml -o mine.yaml\n  sonde prefs best mine.yaml --given main=fish")
	command.AddCommand(
		a.prefsInitCommand(), a.prefsPlanCommand(), a.prefsLearnCommand(), a.prefsSurveyCommand(), a.prefsFitCommand(),
		a.prefsShowCommand(), a.prefsBestCommand(), a.prefsCompareCommand(), a.prefsCheckCommand(), a.prefsRankCommand(), a.prefsShortlistCommand(),
		a.prefsDrawCommand(), a.prefsTeachCommand(), a.prefsConvertCommand(), a.prefsRandomCommand())
	return command
}

// interviewCommand completes a command that takes a spec and an interview's flags.
func (a *app) interviewCommand(command *cobra.Command, act func(*cobra.Command, *search) error) *cobra.Command {
	s := &search{app: a, kind: kindPrefs, settings: defaultSettings()}
	s.settings.Prefs.Parents = 1
	s.settings.bind(command.Flags(), "auto|tree|bounded")
	s.settings.bindKind(command.Flags(), kindPrefs)
	review := command.Flags().Bool("review", false, "show what is known so far, and learn from corrections to it")
	s.who.bind(command, true)
	command.Args = expect("SPEC", "--")
	command.RunE = func(command *cobra.Command, args []string) (err error) {
		args, s.who.command = splitAtDash(command, args)
		s.planning = command.Name() == "plan"
		if s.problem.Spec, err = netfile.Read(args[0]); err != nil {
			if slices.Contains([]string{".csv", ".tsv", ".xlsx"}, strings.ToLower(filepath.Ext(args[0]))) {
				err = fmt.Errorf("%w\nto draft a spec from a catalogue, use 'sonde prefs init'", err)
			}
			return err
		}
		if *review {
			if p := s.settings.Prefs; p.Goal == goalBest || p.Tolerate != "" || p.Check > 0 {
				return badInput(errors.New("--review does not go with --goal best, --tolerate or --check"))
			}
			s.kind = kindReview
		} else {
			a.sayWhatIsKnown(args[0], s.problem.Spec)
		}
		if err := s.settle(args[0]); err != nil {
			return err
		}
		return act(command, s)
	}
	return command
}

// sayWhatIsKnown says which of a spec's statements spare questions.
func (a *app) sayWhatIsKnown(path string, spec *cpnet.Net) {
	unverified := spec.Unverified()
	known := slices.DeleteFunc(spec.Statements(), func(s cpnet.Statement) bool { return slices.Contains(unverified, s.Attribute) })
	if len(known) > 0 {
		a.say("%s: taking its %s as known", path, count(len(known), "statement"))
	}
	if len(unverified) > 0 {
		a.say("%s: unverified, and so learnt afresh: %s", path, someOf(unverified, 12))
	}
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
	}, func(command *cobra.Command, s *search) error { return s.start(command.Context()) })
}
