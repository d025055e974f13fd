package measure

import (
	"fmt"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/internal/phrase"
	"github.com/sonde/sonde/internal/view"
)

// plannedNoises are the standard deviations of a run, as shares of the step, for which a plan gives the cost.
var plannedNoises = []float64{0, 0.1, 0.3, 0.5}

// plan is what a search will cost.
type plan struct {
	cut.Plan
	Typical []typical `json:"typical"`

	search *Search
}

type typical struct {
	cut.Typical
	// Noise is a run's standard deviation, as a share of the step.
	Noise float64 `json:"noise"`
}

// ShowPlan says what the search will cost. Runs is how many searches to simulate at each noise, or
// nil for as many as take a few seconds. Idle names the flags that do not change that, beside those of any plan.
func (s *Search) ShowPlan(runs *int, idle ...string) error {
	learner, err := s.learner()
	if err != nil {
		return err
	}
	s.SayIdleInPlan(append(idle, "pick", "warmup", "stdio", "manual", "hint", "hint-file", "no-priors")...)
	p := plan{Plan: learner.Plan(), Typical: []typical{}, search: s}
	if runs == nil {
		runs = new(affordableRuns(p.Plan, s.Options))
	}
	for _, noise := range plannedNoises {
		if *runs > 0 && p.ToTest > 0 {
			p.Typical = append(p.Typical, typical{learner.Simulate(noise, *runs), noise})
		}
	}
	return s.Show(p)
}

func affordableRuns(plan cut.Plan, options cut.Options) int {
	const narrow, size = 8, 40_000
	if plan.Width > narrow && (options.Origins != 1 || len(options.Bad) == 0) {
		return 0
	}
	return min(5, size/(plan.Vertices+plan.Edges)/(1+options.Jobs/4))
}

// Describe implements view.Report.
func (p plan) Describe(d *view.Doc) {
	s := p.search
	d.Finding("%s, %s; %d left to measure; width %d.", phrase.Count(p.Vertices, "vertex"), phrase.Count(p.Edges, "edge"), p.ToTest, p.Width)
	d.Break()
	if len(p.Typical) > 0 {
		d.Headline("Runs to find one step of twice --smallest-change, by the noise of a run:")
		var rows [][]string
		for _, t := range p.Typical {
			noise, how := fmt.Sprintf("%.0f%% of the step", 100*t.Noise), fmt.Sprintf("mean of %d simulated", t.Runs)
			if t.Noise == 0 {
				noise = "none"
			}
			if s.Settings.Jobs > 1 {
				how += fmt.Sprintf("; %.1f rounds of up to %d", t.Rounds, s.Settings.Jobs)
			}
			rows = append(rows, []string{noise, fmt.Sprintf("%.1f", t.Tests), s.Price().Of(t.Cost), how})
		}
		d.Table(rows)
	} else if p.ToTest > 0 {
		d.Headline("This graph is too large or too wide to simulate at once; 'sonde cut plan' does so with --simulate 1.")
	}
	d.Condition("No number of noisy runs is sure to suffice: twice the noise takes up to four times the runs.")
	if s.Settings.Budget > 0 {
		d.Condition("A budget of %d stops the search there, with the likeliest origins so far.", s.Settings.Budget)
	}
}
