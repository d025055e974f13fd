package flaky_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/cuttest"
	"github.com/sonde/sonde/internal/testkit"
)

type fact = inquiry.Fact[cut.Question, cut.Verdict]

// builder is one job, whose test takes a second. If setup is 0, the search learns nothing of its builds.
type builder struct {
	setup        float64
	answer       cuttest.Oracle
	built        []cut.Question
	runs, builds int
}

func (b *builder) Ready() []cut.Question { return b.built }

func (b *builder) Answer(_ context.Context, open []inquiry.Asked[cut.Question]) ([]fact, error) {
	told := fact{ID: open[0].ID, Question: open[0].Question, Answer: b.answer(open[0].Question), Seconds: 1}
	if b.runs++; !slices.Contains(b.built, told.Question) {
		b.built, b.builds, told.SetupSeconds = []cut.Question{told.Question}, b.builds+1, b.setup
	}
	return []fact{told}, nil
}

// spent is the means over some searches.
type spent struct{ runs, builds, wrong float64 }

func (s spent) seconds(setup float64) float64 { return s.runs + setup*s.builds }

// searchWithSetup looks for culprits among some commits, with a test that fails at one rate before them and another after.
func searchWithSetup(t testing.TB, searches, commits int, before, after, setup float64) (mean spent) {
	line := testkit.Line(commits + 1)
	options := cut.Options{Good: []string{testkit.Name(0)}, Bad: []string{testkit.Name(commits)}, Origins: 1}
	search := cuttest.Must(cut.NewFlakySearch(line, options, cut.Noise{}))
	for trial := range searches {
		random := rand.New(rand.NewPCG(21, uint64(trial)))
		culprit := 1 + random.IntN(commits)
		job := &builder{setup: setup, answer: func(question cut.Question) cut.Verdict {
			v, _ := line.Index(question.Vertex)
			if draw := random.Float64(); v < culprit && draw < before || v >= culprit && draw < after {
				return cut.Bad
			}
			return cut.Good
		}}
		search.Reset()
		in := cuttest.Must(inquiry.New(search, inquiry.Options[cut.Question, cut.Verdict]{Budget: 5000}))
		if err := in.Run(t.Context(), job); err != nil {
			t.Fatal(err)
		}
		if found := search.Origins(); len(found) != 1 || found[0].Vertices[0] != testkit.Name(culprit) {
			mean.wrong++
		}
		mean.runs, mean.builds = mean.runs+float64(job.runs), mean.builds+float64(job.builds)
	}
	n := float64(searches)
	return spent{mean.runs / n, mean.builds / n, mean.wrong / n}
}

func TestKnowingTheCostsSavesTime(t *testing.T) {
	t.Parallel()
	const setup = 30
	blind, knowing := searchWithSetup(t, 20, 32, 0, 0.5, 0), searchWithSetup(t, 20, 32, 0, 0.5, setup)
	if knowing.seconds(setup) > blind.seconds(setup)/2 {
		t.Errorf("%+v with the costs, and %+v without", knowing, blind)
	}
}

func TestFlakyIsCalibratedWithADearSetup(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	if wrong := calibrationRuns * searchWithSetup(t, calibrationRuns, 7, 0.3, 0.9, 30).wrong; wrong > mostWrong {
		t.Errorf("%.0f of %d wrong", wrong, calibrationRuns)
	}
}

// BenchmarkSetup gives the figures of docs/flaky.md.
func BenchmarkSetup(b *testing.B) {
	for _, rates := range [][2]float64{{0, 0.7}, {0, 0.3}, {0.1, 0.7}} {
		for _, setup := range []float64{0, 1, 10, 100} {
			b.Run(fmt.Sprintf("%v-%v/setup=%v", rates[0], rates[1], setup), func(b *testing.B) {
				mean := searchWithSetup(b, b.N, 128, rates[0], rates[1], setup)
				b.ReportMetric(mean.runs, "runs")
				b.ReportMetric(mean.builds, "builds")
				b.ReportMetric(100*mean.wrong, "%wrong")
			})
		}
	}
}

// With the same verdicts, two searches believe the same, whatever else one of them is told.
func TestNeitherPriorsNorCostsChangeAConfidence(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(22, 22))
	for trial := range 30 {
		graph := testkit.Random(random, 20, 2, trial%4 == 0)
		culprit := random.IntN(graph.Len())
		favouring := func(vertex int) []float64 {
			priors := slices.Repeat([]float64{1}, graph.Len())
			priors[vertex] = 1e6
			return priors
		}
		options := cut.Options{Origins: trial % 2}
		if trial%3 == 0 {
			options.Weights = []cut.Weight{{Vertex: graph.Name(0), Prior: 5}}
		}
		plain := cuttest.Must(cut.NewFlakySearch(graph, options, cut.Noise{}))
		options.Priors = favouring(culprit)
		guided := cuttest.Must(cut.NewFlakySearch(graph, options, cut.Noise{}))
		answer := noisy(random, graph, testkit.Below(graph)[culprit], 0.3, 0.05).Skipping(graph, 1<<random.IntN(graph.Len()))
		for range 60 {
			questions := guided.Ask(1, nil)
			if len(questions) == 0 {
				break
			}
			verdict := answer(questions[0])
			cuttest.Tell(t, plain, questions[0].Vertex, verdict)
			cuttest.Tell(t, guided, questions[0].Vertex, verdict)
			if err := guided.SetPriors(favouring(random.IntN(graph.Len()))); err != nil {
				t.Fatal(err)
			}
			got, want := guided.Result(), plain.Result()
			same := reflect.DeepEqual(got, want) && guided.Progress() == plain.Progress()
			if trial%5 == 0 { // costs may only put off the end
				guided.SetCosts(inquiry.Costs[cut.Question]{Setup: 10, Answer: 1, Ready: questions})
				same = reflect.DeepEqual(got.Estimate, want.Estimate) && reflect.DeepEqual(got.Origins, want.Origins)
			}
			if !same {
				t.Fatalf("got %+v, %+v\nwant %+v, %+v", got, got.Estimate, want, want.Estimate)
			}
		}
	}
}
