package cutsearch

import (
	"fmt"
	"math/bits"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/internal/phrase"
	"github.com/sonde/sonde/internal/view"
)

// Describe implements view.Report.
func (r *Plan) Describe(d *view.Doc) {
	s := r.search
	size := phrase.Count(r.Vertices, "vertex") + ", " + phrase.Count(r.Edges, "edge")
	if r.Components < r.Vertices {
		size += fmt.Sprintf("; %d with each loop as one vertex", r.Components)
	}
	if r.ToTest < r.Components {
		size += fmt.Sprintf("; %d left to test", r.ToTest)
	}
	d.Finding("%s; width %d.", size, r.Width)

	goal := "every origin"
	if s.IsWindow() {
		goal = "the whole window"
	} else if s.Cut.Origins > 0 {
		goal = phrase.Count(s.Cut.Origins, "origin")
	}
	d.Break()
	d.Headline("Tests to find %s:", goal)
	d.Table(r.rows())
	r.describeConditions(d)
	r.DescribeBudget(d)
	r.describeAdvice(d)
	if r.SampleSize > 0 {
		d.Break()
		d.Finding("Labels on %d vertices, drawn at random, are enough for that --epsilon and --delta.", r.SampleSize)
	}
	if r.Chains != nil {
		d.Break()
		d.Finding("A minimum path cover:")
		for _, chain := range r.Chains {
			d.List(phrase.SomeOf(chain, len(chain)))
		}
		d.Finding("No fewer chains will do, since none of these reaches another:")
		d.List(phrase.SomeOf(r.Antichain, len(r.Antichain)))
	}
}

func (r *Plan) rows() (rows [][]string) {
	price, jobs := r.search.Price(), r.search.Settings.Jobs
	if r.WorstCase != nil {
		why := "promised"
		if r.Allowance > 0 {
			why += fmt.Sprintf(": %d for binary searches of the chains, and an allowance of %d", r.ChainSum, r.Allowance)
		}
		if r.Checks > 0 {
			why += fmt.Sprintf("; includes %d to check the ends", r.Checks)
		}
		rows = append(rows,
			[]string{"worst case", fmt.Sprint(*r.WorstCase), price.Of(float64(*r.WorstCase)), why},
			[]string{"lower bound", fmt.Sprint(r.LowerBound), price.Of(float64(r.LowerBound)), "some fault costs any method this many"})
	}
	for _, typical := range r.Typical {
		how := fmt.Sprintf("mean of %d simulated", typical.Runs)
		if jobs > 1 {
			how += fmt.Sprintf("; %.1f rounds of up to %d", typical.Rounds, jobs)
			if price.IsTime() {
				how += ", so a wait of " + price.Of(typical.Rounds)
			}
		}
		name := "typical, " + phrase.Count(typical.Origins, "origin") + " planted"
		rows = append(rows, []string{name, fmt.Sprintf("%.1f", typical.Tests), price.Of(typical.Cost), how})
	}
	return rows
}

func (r *Plan) describeConditions(d *view.Doc) {
	s := r.search
	if s.Settings.Jobs > 1 && s.Price().IsTime() {
		d.Condition("The time beside each count adds up all the tests; with %d jobs the wait is shorter.", s.Settings.Jobs)
	}
	if s.Cut.Flaky {
		d.Condition("No number of flaky tests is sure to suffice.")
		if s.Settings.Budget > 0 {
			d.Condition("A budget of %d stops the search there, with the likeliest origins so far.", s.Settings.Budget)
		}
		if s.Cut.Noise.MissRate == nil && len(r.Typical) > 0 {
			d.Condition("The typical figures take the test to miss %.0f%% of failures; set that with --miss-rate.", 100*cut.AssumedMissRate)
		}
	}
	if len(r.Typical) == 0 && r.ToTest > 0 && !s.Contexts && !s.IsWindow() {
		d.Condition("For typical costs, which take a while on a graph of this size, add --simulate 5.")
	}
}

// describeAdvice says so when a known bad vertex, or stopping at the first origin, would save much.
func (r *Plan) describeAdvice(d *view.Doc) {
	s, halvings := r.search, bits.Len(uint(r.ToTest))
	if s.IsWindow() && len(s.Cut.Bad) == 0 {
		d.Break()
		d.Warning("Without a known bad vertex this can take every vertex, since any one may be the whole window. Give one with --bad.")
	}
	if s.IsWindow() || s.Cut.Origins == 1 || s.Contexts || r.LowerBound <= 2*halvings {
		return
	}
	d.Break()
	d.Warning("Finding every origin is dear on a graph this wide, since each branch has to be cleared.")
	if r.OneOrigin != nil && len(s.Cut.Bad) > 0 {
		d.Finding("Finding one is cheap: typically %.0f tests, with --origins 1.", r.OneOrigin.Tests)
		return
	}
	d.Finding("Finding one is cheap if you know a bad vertex: usually %d tests or fewer, with --origins 1 --bad VERTEX.", halvings+1)
	if r.OneOrigin != nil {
		d.Finding("Without --bad, --origins 1 typically takes %.0f.", r.OneOrigin.Tests)
	}
}
