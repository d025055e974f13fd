package cli

import (
	"errors"
	"fmt"
	"math/bits"

	"github.com/spf13/cobra"

	"github.com/sonde/sonde/cut"
)

// cutPlanReport is what a search for a cut will cost.
type cutPlanReport struct {
	cut.Plan
	costing
	Typical []cut.Typical `json:"typical"`
	// Rounds is the typical number of waits with one origin, --jobs tests in each.
	Rounds float64 `json:"rounds,omitempty"`
	// OneOrigin is the typical cost of stopping at the first origin.
	OneOrigin *cut.Typical `json:"one_origin,omitempty"`
	Chains    [][]string   `json:"chains,omitempty"`
	Antichain []string     `json:"antichain,omitempty"`
	// SampleSize is the answer to --epsilon and --delta.
	SampleSize int `json:"sample_size,omitempty"`

	settings *settings
}

// planFlags are the flags that only `cut plan` has.
type planFlags struct {
	cover          bool
	runs           int
	epsilon, delta float64
}

func (a *app) cutPlanCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "plan GRAPH", Short: "Say what a search will cost, before any test",
		Long: `Say what 'sonde cut find' will cost with the same flags, before any test.

The worst case is a promise: no fault makes the search take more tests. It counts
a test of each --good and --bad vertex, unless --no-verify, --stdio or --manual
says that they are trusted.`,
		Example: "  sonde cut plan pipeline.tsv --cost 20m --budget 30\n  sonde cut plan sewer.tsv --bad outfall --origins 1",
	}
	flags, own := bindCutFlags(command), planFlags{}
	command.Flags().BoolVar(&own.cover, "cover", false, "also list a minimum path cover, and the antichain that proves it minimal")
	command.Flags().IntVar(&own.runs, "simulate", 0, "take typical costs from `N` simulated searches (default: up to 20, as the graph's size allows)")
	command.Flags().Float64Var(&own.epsilon, "epsilon", 0, "also say how many random labels make 'cut fit' wrong on at most a share `E` of vertices")
	command.Flags().Float64Var(&own.delta, "delta", 0.05, "with --epsilon, that may fail with probability `D`")
	hideRunFlags(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		if own.runs < 0 {
			return badInput(errors.New("--simulate cannot be negative"))
		}
		if !command.Flags().Changed("simulate") {
			own.runs = -1
		}
		s, err := flags.search(a, command, args)
		if err != nil {
			return err
		}
		c := s.settings.Cut
		if err := s.refuseIdle(
			idleFlags{flagsNamed("cover"), s.kind == kindContexts || c.Flaky || c.Shape == cut.Window, "does not go with --flaky, --contexts or --shape window"},
			idleFlags{flagsNamed("simulate"), own.runs > 0 && (s.kind == kindContexts || c.Shape == cut.Window), "does not go with --contexts or --shape window"},
			idleFlags{flagsNamed("epsilon"), s.kind == kindContexts || c.Flaky, "is for labels that are reliable, so it does not go with --flaky or --contexts"},
			idleFlags{flagsNamed("delta"), !s.given.Changed("epsilon"), "goes with --epsilon"},
		); err != nil {
			return err
		}
		return s.planCut(own)
	}
	return command
}

func (s *search) planCut(flags planFlags) error {
	switch c := s.settings.Cut; {
	case s.kind == kindContexts, c.Shape == cut.Window:
		s.sayIdleInPlan("jobs", jobsAlias)
	case c.Flaky:
		s.sayIdleInPlan("stdio", "manual")
	default:
		s.sayIdleInPlan()
	}
	if s.kind == kindContexts {
		learner, err := s.contextsLearner()
		if err != nil {
			return err
		}
		plan := learner.Plan()
		return s.show(&cutPlanReport{Plan: plan, costing: s.settings.costing(*plan.WorstCase), Typical: []cut.Typical{}, settings: s.settings})
	}
	options := s.cutOptions()
	options.Verify = !s.settings.Cut.NoVerify && !s.who.stdio && !s.who.manual
	learner, err := s.cutLearner(options)
	if err != nil {
		return err
	}
	r := &cutPlanReport{Plan: learner.Plan(), Typical: []cut.Typical{}, settings: s.settings}
	if r.WorstCase != nil {
		r.costing = s.settings.costing(*r.WorstCase)
	}
	if search, ok := learner.(*cut.Search); ok && flags.cover {
		r.Chains, r.Antichain = search.Cover()
	}
	runs := flags.runs
	if runs < 0 {
		runs = affordableRuns(r.Plan, options, s.settings.Cut.Flaky)
	}
	if s.given.Changed("epsilon") {
		if r.SampleSize, err = s.settings.Cut.Shape.SampleSize(r.Width, flags.epsilon, flags.delta); err != nil {
			return badInput(err)
		}
	}
	type simulator interface {
		Simulate(origins, runs int) cut.Typical
	}
	if search, ok := learner.(simulator); ok && runs > 0 && r.ToTest > 0 {
		r.Typical = append(r.Typical, search.Simulate(1, runs), search.Simulate(3, runs))
		r.Rounds = r.Typical[0].Rounds
		if options.Origins != 1 {
			options.Origins = 1
			if learner, err = s.cutLearner(options); err != nil {
				return err
			}
			r.OneOrigin = new(learner.(simulator).Simulate(1, runs))
		}
	}
	return s.show(r)
}

// affordableRuns returns how many searches can be simulated in about a second.
func affordableRuns(plan cut.Plan, options cut.Options, flaky bool) int {
	tests := 20
	if options.Origins != 1 || len(options.Bad) == 0 {
		tests += plan.Width
	}
	if tests *= 1 + options.Jobs/2; flaky {
		tests *= 4
	}
	if runs := 4_000_000 / (tests * (plan.Vertices + plan.Edges)); runs >= 3 {
		return min(runs, 20)
	}
	return 0
}

func (r *cutPlanReport) print(p *printer) {
	size := count(r.Vertices, "vertex") + ", " + count(r.Edges, "edge")
	if r.Components < r.Vertices {
		size += fmt.Sprintf("; %d with each loop as one vertex", r.Components)
	}
	if r.ToTest < r.Components {
		size += fmt.Sprintf("; %d left to test", r.ToTest)
	}
	p.line("%s; width %d.", size, r.Width)

	goal := "every origin"
	window := r.settings.Cut.Shape == cut.Window
	if window {
		goal = "the whole window"
	} else if r.settings.Cut.Origins > 0 {
		goal = count(int(r.settings.Cut.Origins), "origin")
	}
	p.line("\nTests to find %s:", goal)
	p.table(r.rows())
	if r.settings.Jobs > 1 && r.settings.Cost.Unit != "" {
		p.line("The time beside each count adds up all the tests; with %d jobs the wait is shorter.", r.settings.Jobs)
	}
	if c := r.settings.Cut; c.Flaky {
		p.line("No number of flaky tests is sure to suffice.")
		if r.settings.Budget > 0 {
			p.line("A budget of %d stops the search there, with the likeliest origins so far.", r.settings.Budget)
		}
		if c.Noise.MissRate == nil && len(r.Typical) > 0 {
			p.line("The typical figures take the test to miss %.0f%% of failures; set that with --miss-rate.", 100*cut.AssumedMissRate)
		}
	}
	if len(r.Typical) == 0 && r.ToTest > 0 && r.settings.Cut.Arity == 0 && !window {
		p.line("For typical costs, which take a while on a graph of this size, add --simulate 5.")
	}
	r.printBudget(p, r.settings.Budget, r.LowerBound)
	if !window {
		r.printAdvice(p)
	} else if len(r.settings.Cut.Bad) == 0 {
		p.line("\nWithout a known bad vertex this can take every vertex, since any one may be the whole window. Give one with --bad.")
	}
	if r.SampleSize > 0 {
		p.line("\nLabels on %d vertices, drawn at random, are enough for that --epsilon and --delta.", r.SampleSize)
	}
	if r.Chains != nil {
		p.line("\nA minimum path cover:")
		for _, chain := range r.Chains {
			p.line("  %s", someOf(chain, len(chain)))
		}
		p.line("No fewer chains will do, since none of these reaches another:\n  %s", someOf(r.Antichain, len(r.Antichain)))
	}
}

func (r *cutPlanReport) rows() (rows [][]string) {
	cost := r.settings.Cost
	if r.WorstCase != nil {
		why := "promised"
		if r.Allowance > 0 {
			why += fmt.Sprintf(": %d for binary searches of the chains, and an allowance of %d", r.ChainSum, r.Allowance)
		}
		if r.Checks > 0 {
			why += fmt.Sprintf("; includes %d to check the ends", r.Checks)
		}
		rows = append(rows,
			[]string{"worst case", fmt.Sprint(*r.WorstCase), cost.of(float64(*r.WorstCase)), why},
			[]string{"lower bound", fmt.Sprint(r.LowerBound), cost.of(float64(r.LowerBound)), "some fault costs any method this many"})
	}
	for _, typical := range r.Typical {
		how, total := fmt.Sprintf("mean of %d simulated", typical.Runs), cost.of(typical.Cost)
		if r.settings.Jobs > 1 {
			how += fmt.Sprintf("; %.1f rounds of up to %d", typical.Rounds, r.settings.Jobs)
			if cost.Unit != "" {
				how += ", so a wait of " + cost.of(typical.Rounds)
			}
		}
		rows = append(rows, []string{"typical, " + count(typical.Origins, "origin") + " planted", fmt.Sprintf("%.1f", typical.Tests), total, how})
	}
	return rows
}

// printAdvice says so when the first origin is far cheaper than all of them.
func (r *cutPlanReport) printAdvice(p *printer) {
	halvings := bits.Len(uint(r.ToTest))
	if r.settings.Cut.Origins == 1 || r.settings.Cut.Arity > 0 || r.LowerBound <= 2*halvings {
		return
	}
	p.line("\nFinding every origin is dear on a graph this wide, since each branch has to be cleared.")
	if r.OneOrigin != nil && len(r.settings.Cut.Bad) > 0 {
		p.line("Finding one is cheap: typically %.0f tests, with --origins 1.", r.OneOrigin.Tests)
		return
	}
	p.line("Finding one is cheap if you know a bad vertex: usually %d tests or fewer, with --origins 1 --bad VERTEX.", halvings+1)
	if r.OneOrigin != nil {
		p.line("Without --bad, --origins 1 typically takes %.0f.", r.OneOrigin.Tests)
	}
}
