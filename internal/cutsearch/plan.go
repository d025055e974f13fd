package cutsearch

import (
	"slices"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/internal/console"
	"github.com/sonde/sonde/internal/session"
)

// PlanOptions say what a plan adds to its bounds.
type PlanOptions struct {
	// Cover lists a minimum path cover.
	Cover bool
	// Runs is how many searches to simulate, or nil for as many as take about a second.
	Runs *int
	// Epsilon, if not nil, asks for the sample size that goes with it and Delta.
	Epsilon *float64
	Delta   float64
	// Priors are as in cut.Options.
	Priors []float64
}

// RunFlags are this package's flags that say how a search is run, and do not change its plan.
var RunFlags = []string{"on-timeout", "on-crash", "fails-with", "setup"}

// Plan is what a search for a cut will cost.
type Plan struct {
	cut.Plan
	session.Costing
	Typical []cut.Typical `json:"typical"`
	// Rounds is the typical number of waits with one origin, --jobs tests in each.
	Rounds float64 `json:"rounds,omitempty"`
	// OneOrigin is the typical cost of stopping at the first origin.
	OneOrigin *cut.Typical `json:"one_origin,omitempty"`
	Chains    [][]string   `json:"chains,omitempty"`
	Antichain []string     `json:"antichain,omitempty"`
	// SampleSize is the answer to --epsilon and --delta.
	SampleSize int `json:"sample_size,omitempty"`

	search *Search
}

// ShowPlan prints the search's Plan.
func (s *Search) ShowPlan(asked PlanOptions, idle ...string) error {
	if s.Cut.EachTest {
		return s.eachTest().ShowPlan(slices.Concat(RunFlags, idle)...)
	}
	if s.IsMeasured() {
		return s.measured().ShowPlan(asked.Runs, slices.Concat(RunFlags, idle)...)
	}
	plan, err := s.Plan(asked, idle...)
	if err != nil {
		return err
	}
	return s.Show(plan)
}

// Plan returns what the search will cost. Idle names the kind's own flags that do not change that.
func (s *Search) Plan(asked PlanOptions, idle ...string) (*Plan, error) {
	switch idle = slices.Concat(RunFlags, idle); {
	case s.Contexts, s.IsWindow():
		idle = append(idle, "jobs", console.JobsAlias)
	case s.Cut.Flaky:
		idle = append(idle, "stdio", "manual")
	}
	s.SayIdleInPlan(idle...)
	r := &Plan{Typical: []cut.Typical{}, search: s}
	if s.Contexts {
		learner, err := s.contextsLearner()
		if err != nil {
			return nil, err
		}
		r.Plan = learner.Plan()
	} else if err := r.fill(asked); err != nil {
		return nil, err
	}
	if r.WorstCase != nil {
		r.Costing = s.Costing(*r.WorstCase, r.LowerBound)
	}
	return r, nil
}

// simulator is a learner that can tell its typical cost.
type simulator interface {
	Simulate(origins, runs int) cut.Typical
}

func (r *Plan) fill(asked PlanOptions) error {
	s := r.search
	options := s.options()
	options.Priors = asked.Priors
	options.Verify = !s.Cut.NoVerify && !s.Who.Stdio && !s.Who.Manual
	learner, err := s.learner(options)
	if err != nil {
		return err
	}
	r.Plan = learner.Plan()
	if search, ok := learner.(*cut.Search); ok && asked.Cover {
		r.Chains, r.Antichain = search.Cover()
	}
	if asked.Epsilon != nil {
		if r.SampleSize, err = cut.Shape(s.Cut.Shape).SampleSize(r.Width, *asked.Epsilon, asked.Delta); err != nil {
			return console.BadInput(err)
		}
	}
	runs := affordableRuns(r.Plan, options, s.Cut.Flaky)
	if asked.Runs != nil {
		runs = *asked.Runs
	}
	search, ok := learner.(simulator)
	if !ok || runs == 0 || r.ToTest == 0 {
		return nil
	}
	r.Typical = append(r.Typical, search.Simulate(1, runs), search.Simulate(3, runs))
	if r.Rounds = r.Typical[0].Rounds; options.Origins == 1 {
		return nil
	}
	options.Origins = 1
	if learner, err = s.learner(options); err == nil {
		r.OneOrigin = new(learner.(simulator).Simulate(1, runs))
	}
	return err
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
