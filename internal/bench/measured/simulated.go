package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/bench/page"
	"github.com/sonde/sonde/internal/testkit"
)

const (
	commits, searches = 256, 300
	level             = 100.0
	mostRepeats       = 41
)

// noise returns a source of one run's error after another.
type noise func(*rand.Rand) func() float64

func exact(*rand.Rand) func() float64 { return func() float64 { return 0 } }

func steady(random *rand.Rand) func() float64 { return random.NormFloat64 }

func spiky(random *rand.Rand) func() float64 {
	return func() float64 {
		if random.IntN(12) == 0 {
			return random.NormFloat64() + 10*random.ExpFloat64()
		}
		return random.NormFloat64()
	}
}

func drifting(random *rand.Rand) func() float64 {
	speed := 0.0
	return func() float64 {
		speed = 0.9*speed + 0.5*random.NormFloat64()
		return speed + random.NormFloat64()
	}
}

// switching is a machine that is busy with something else for a while, now and then. The model has no such noise.
func switching(random *rand.Rand) func() float64 {
	load := 0.0
	return func() float64 {
		if random.IntN(20) == 0 {
			load = 8 - load
		}
		return load + random.NormFloat64()
	}
}

// scenario is some steps at random commits, or a creep over all of them, in units of the noise.
type scenario struct {
	name  string
	noise noise
	steps []float64
	creep float64
	// smallest is the --smallest-change, in percent.
	smallest float64
}

var scenarios = []scenario{
	{"none", exact, []float64{3}, 0, 1},
	{"steady", steady, []float64{8}, 0, 1}, {"steady", steady, []float64{3}, 0, 1}, {"steady", steady, []float64{1.5}, 0, 1},
	{"spiky", spiky, []float64{8}, 0, 1}, {"spiky", spiky, []float64{3}, 0, 1},
	{"drifting", drifting, []float64{5}, 0, 1}, {"switching", switching, []float64{5}, 0, 1},
	{"steady", steady, nil, 0, 2}, {"spiky", spiky, nil, 0, 2}, {"drifting", drifting, nil, 0, 2}, {"switching", switching, nil, 0, 2},
	{"steady", steady, []float64{2.1}, 0, 2}, {"steady", steady, []float64{8, 5}, 0, 2}, {"steady", steady, nil, 10, 2},
}

func simulatedTable() (page.Table, error) {
	t := page.Table{{"noise", "change", "smallest change", "runs", "wrong", "interval holds", "fixed repeats: runs"}}
	for _, s := range scenarios {
		row := []string{s.name, s.change(), fmt.Sprint(s.smallest, "%"), "", "", "", s.fixedRepeats()}
		if err := s.calibrate(row[3:6]); err != nil {
			return nil, err
		}
		t.Add(row...)
	}
	return t, nil
}

func (s scenario) change() string {
	switch {
	case s.creep > 0:
		return fmt.Sprintf("a creep of %v%%", s.creep)
	case len(s.steps) == 2:
		return fmt.Sprintf("%v%% and %v%%, both sought", s.steps[0], s.steps[1])
	case len(s.steps) == 1:
		return fmt.Sprint(s.steps[0], "%")
	}
	return "none"
}

// plant returns each commit's level, and the commits with a step, ascending.
func (s scenario) plant(random *rand.Rand) (levels []float64, culprits []int) {
	culprits = random.Perm(commits)[:len(s.steps)]
	levels = []float64{level}
	for v := range commits {
		levels = append(levels, levels[v]+s.creep/commits)
		if at := slices.Index(culprits, v); at >= 0 {
			levels[v+1] += s.steps[at]
		}
	}
	for i := range culprits {
		culprits[i]++
	}
	slices.Sort(culprits)
	return levels, culprits
}

// calibrate fills in the mean runs, the share of wrong answers, and that of right origins whose interval holds their step.
func (s scenario) calibrate(cells []string) error {
	line := testkit.Line(commits + 1)
	options := cut.Options{Good: []string{testkit.Name(0)}, Bad: []string{testkit.Name(commits)}, Origins: 1}
	if len(s.steps) > 1 {
		options.Origins = 0
	}
	search, err := cut.NewMeasuredSearch(line, options, cut.Measure{SmallestShare: s.smallest / 100})
	if err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(2, 2))
	var runs, wrong, named, held float64
	for range searches {
		search.Reset()
		levels, culprits := s.plant(random)
		draw := s.noise(random)
		err := inquiry.Run(context.Background(), search, func(question cut.Question) (cut.Reading, error) {
			v, _ := line.Index(question.Vertex)
			return cut.Reading{Value: levels[v] + draw()}, nil
		})
		if err != nil {
			return err
		}
		result := search.Result()
		var blamed []int
		for _, origin := range result.Origins {
			v, _ := line.Index(origin.Vertices[0])
			if blamed = append(blamed, v); slices.Contains(culprits, v) {
				step := math.Round(1e6*(levels[v]-levels[v-1])) / 1e6
				if named++; origin.Interval[0] <= step && step <= origin.Interval[1] {
					held++
				}
			}
		}
		slices.Sort(blamed)
		if runs += float64(result.Tests); !slices.Equal(blamed, culprits) || (result.Levels.Trend == cut.Gradual) != (s.creep > 0) {
			wrong++
		}
	}
	cells[0], cells[1] = fmt.Sprintf("%.1f", runs/searches), fmt.Sprintf("%.1f%%", 100*wrong/searches)
	if named > 0 {
		cells[2] = fmt.Sprintf("%.0f%%", 100*held/named)
	}
	return nil
}

// fixedRepeats returns the runs of bisection with the fewest repeats that are right in 95% of searches.
func (s scenario) fixedRepeats() string {
	if len(s.steps) != 1 {
		return ""
	}
	const tries = 2000
	for repeats := 1; repeats <= mostRepeats; repeats += 2 {
		random, wrong, runs := rand.New(rand.NewPCG(3, 3)), 0, 0
		for range tries {
			levels, culprits := s.plant(random)
			draw := s.noise(random)
			blamed, _ := bisect(commits, repeats, func(v int) (float64, error) { runs++; return levels[v] + draw(), nil })
			if blamed != culprits[0] {
				wrong++
			}
		}
		if wrong <= tries/20 {
			return fmt.Sprint(runs / tries)
		}
	}
	return "never 95% right"
}

// bisect returns the first of commits 1 to last whose median of some runs is nearer the bad end's than the good end's.
func bisect(last, repeats int, measure func(commit int) (float64, error)) (blamed int, err error) {
	median := func(commit int) float64 {
		values := make([]float64, repeats)
		for i := range values {
			if err == nil {
				values[i], err = measure(commit)
			}
		}
		slices.Sort(values)
		return values[repeats/2]
	}
	good, bad := 0, last
	for threshold := (median(good) + median(bad)) / 2; bad-good > 1; {
		if middle := (good + bad) / 2; median(middle) > threshold {
			bad = middle
		} else {
			good = middle
		}
	}
	return bad, err
}
