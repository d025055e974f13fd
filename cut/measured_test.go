package cut_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/testkit"
)

// measure runs a search to its end. A vertex that reads NaN is skipped.
func measure(t *testing.T, graph *dag.Graph, options cut.Options, sought cut.Measure, read func(vertex int) float64) cut.Result {
	t.Helper()
	search, err := cut.NewMeasuredSearch(graph, options, sought)
	if err != nil {
		t.Fatal(err)
	}
	for round := search.Ask(max(1, options.Jobs), nil); len(round) > 0; round = search.Ask(max(1, options.Jobs), nil) {
		for _, question := range round {
			vertex, _ := graph.Index(question.Vertex)
			value := read(vertex)
			if err := search.Tell(question, cut.Reading{Value: value, Skipped: math.IsNaN(value)}); err != nil {
				t.Fatal(err)
			}
		}
		if search.Progress().Answered > 500 {
			t.Fatalf("the search does not end: %+v", search.Result().Levels)
		}
	}
	result := search.Result()
	if _, err := json.Marshal(result); err != nil { // as for a NaN
		t.Fatal(err)
	}
	return result
}

const last = 64

var measuredLine = testkit.Line(last + 1)

func ends(origins int) cut.Options {
	return cut.Options{Good: []string{"v0"}, Bad: []string{testkit.Name(last)}, Origins: origins}
}

// stepsAt returns levels that start at 100, with a step of some size at each of some vertices.
func stepsAt(steps map[int]float64) func(int) float64 {
	return func(vertex int) float64 {
		level := 100.0
		for v := range vertex + 1 {
			level += steps[v]
		}
		return level
	}
}

func blamed(result cut.Result) (names []string) {
	for _, origin := range result.Origins {
		names = append(names, origin.Vertices...)
	}
	slices.Sort(names)
	return names
}

func TestAnExactNumberCostsABisection(t *testing.T) {
	for _, levels := range [][2]float64{{1_234_567, 1_300_001}, {12, 11}, {0, 1}, {5, 0}, {-3.5, 2}, {1e-9, 2e-9}, {1e90, -1e90}} {
		for culprit := 1; culprit <= last; culprit += 9 {
			result := measure(t, measuredLine, ends(1), cut.Measure{}, func(v int) float64 { return levels[min(1, v/culprit)] })
			if !slices.Equal(blamed(result), []string{testkit.Name(culprit)}) || result.Tests > 2+bits.Len(last-1) {
				t.Fatalf("%v at v%d: blamed %v in %d runs", levels, culprit, blamed(result), result.Tests)
			}
			if c := result.Origins[0].Change; c.Before != levels[0] || c.After != levels[1] || c.Interval[0] != c.Interval[1] {
				t.Errorf("%v at v%d: the change is %+v", levels, culprit, c)
			}
		}
	}
}

func TestEveryExactStepOfAnyGraphIsFound(t *testing.T) {
	for seed := range uint64(150) {
		random := rand.New(rand.NewPCG(seed, 2))
		inner := testkit.Random(random, 3+random.IntN(12), 1.3, false)
		below := testkit.Below(inner)
		var builder dag.Builder
		for v := range inner.Len() {
			builder.Vertex(inner.Name(v))
		}
		for v := range inner.Len() {
			builder.Edge("source", inner.Name(v))
		}
		for from, to := range inner.Edges() {
			builder.Link(from, to)
		}
		graph, _ := builder.Graph()
		planted := random.Perm(inner.Len())[:random.IntN(3)]
		var want []string
		for _, v := range planted {
			want = append(want, inner.Name(v))
		}
		slices.Sort(want)
		result := measure(t, graph, cut.Options{Jobs: 1 + int(seed%2)}, cut.Measure{Worse: cut.Lower}, func(vertex int) float64 {
			rows := 1000.0
			for i, origin := range planted {
				if below[origin]>>vertex&1 == 1 {
					rows *= 0.9 - 0.17*float64(i)
				}
			}
			return rows
		})
		if result.Status != inquiry.Complete || !slices.Equal(blamed(result), want) || result.Tests > 3*graph.Len() {
			t.Errorf("seed %d: %s with %v after %d runs of %d vertices; want %v", seed, result.Status, blamed(result), result.Tests, graph.Len(), want)
		}
	}
}

// noises returns some kinds of noise, whose usual deviation is 1.
func noises(random *rand.Rand) map[string]func() float64 {
	speed := 0.0
	return map[string]func() float64{
		"steady": random.NormFloat64,
		"spiky":  func() float64 { return random.NormFloat64() + 20*random.Float64()*float64(random.IntN(10)/9) },
		"drifting": func() float64 {
			speed = 0.95*speed + 0.7*random.NormFloat64()
			return speed + random.NormFloat64()
		},
		"coarse": func() float64 { return 2 * math.Round(random.NormFloat64()/2) },
	}
}

func TestTheConfidenceHoldsUnderNoise(t *testing.T) {
	const searches = 20
	defer debug.SetGCPercent(debug.SetGCPercent(1000)) // the heap is tiny
	mostWrong := 0 // a calibrated search stays within it, 99 times in 100
	for (distuv.Binomial{N: searches, P: 0.05}).CDF(float64(mostWrong)) < 0.99 {
		mostWrong++
	}
	for name := range noises(rand.New(nil)) {
		for _, step := range []float64{4, -4, 0} {
			t.Run(fmt.Sprint(name, step), func(t *testing.T) {
				wrong, missed, runs := 0, 0, 0
				for seed := range uint64(searches) {
					random := rand.New(rand.NewPCG(seed, 3))
					culprit, noise := 1+random.IntN(last), noises(random)[name]
					level := stepsAt(map[int]float64{culprit: step})
					result := measure(t, measuredLine, ends(1), cut.Measure{}, func(v int) float64 { return level(v) + noise() })
					switch runs += result.Tests; {
					case step == 0 && result.Levels.Trend == cut.Unchanged:
					case step == 0 || !slices.Equal(blamed(result), []string{testkit.Name(culprit)}):
						wrong++
					case step < result.Origins[0].Interval[0] || step > result.Origins[0].Interval[1]:
						missed++
					}
				}
				if wrong > mostWrong || missed > mostWrong+1 || runs > 30*searches {
					t.Errorf("%d wrong, and %d intervals missed, in %d searches of %d runs in all", wrong, missed, searches, runs)
				}
			})
		}
	}
}

func TestHonestEndings(t *testing.T) {
	creep := func(v int) float64 { return 100 + 0.3*float64(min(40, max(0, v-12))) }
	unbuilt := func(level func(int) float64, from, to int) func(int) float64 {
		return func(v int) float64 {
			if v >= from && v <= to {
				return math.NaN()
			}
			return level(v)
		}
	}
	one, two := stepsAt(map[int]float64{20: 10}), stepsAt(map[int]float64{20: 12, 50: 6})
	for _, c := range []struct {
		name    string
		level   func(int) float64
		origins int
		sought  cut.Measure
		trend   cut.Trend
		blamed  []string
		holds   func(*cut.Levels) bool
	}{
		{"too small", stepsAt(map[int]float64{20: 1}), 1, cut.Measure{}, cut.Unchanged, nil, nil},
		{"too small an amount", one, 1, cut.Measure{SmallestAmount: 15}, cut.Unchanged, nil, nil},
		{"whole", one, 1, cut.Measure{}, cut.Stepped, []string{"v20"}, func(l *cut.Levels) bool { return l.Explained == nil }},
		{"other way", one, 1, cut.Measure{Worse: cut.Lower}, cut.Reversed, nil, nil},
		{"part", two, 1, cut.Measure{}, cut.Stepped, []string{"v20"},
			func(l *cut.Levels) bool { return l.Explained != nil && math.Abs(*l.Explained-12./18) < 0.05 }},
		{"several", two, 0, cut.Measure{}, cut.Stepped, []string{"v20", "v50"}, func(l *cut.Levels) bool { return l.Explained == nil }},
		{"taken back", stepsAt(map[int]float64{10: 20, 40: -20, 55: 8}), 0, cut.Measure{}, cut.Stepped, []string{"v55"}, nil},
		{"creep", creep, 1, cut.Measure{}, cut.Gradual, nil, func(l *cut.Levels) bool {
			from, _ := measuredLine.Index(l.Creep[0])
			to, _ := measuredLine.Index(l.Creep[1])
			return from <= 16 && to >= 48 && math.Abs(l.Ends.After-112) < 0.5
		}},
		{"skips beside it", unbuilt(one, 19, 20), 1, cut.Measure{}, cut.Stepped, []string{"v19", "v20", "v21"}, nil},
		{"skips elsewhere", unbuilt(one, 25, 45), 1, cut.Measure{}, cut.Stepped, []string{"v20"}, nil},
		{"a skipped end", unbuilt(one, 0, 3), 1, cut.Measure{}, cut.Stepped, []string{"v20"}, nil},
		{"it may be at a skipped end", unbuilt(one, 0, 25), 1, cut.Measure{}, "", nil, nil},
		{"only the ends", unbuilt(one, 1, last-1), 1, cut.Measure{}, "", nil, nil},
	} {
		for _, noise := range []float64{0, 0.3} {
			random := rand.New(rand.NewPCG(1, 4))
			result := measure(t, measuredLine, ends(c.origins), c.sought, func(v int) float64 { return c.level(v) + noise*random.NormFloat64() })
			l, stuck := result.Levels, result.Status == inquiry.Stopped && result.Obstacle != ""
			if l.Trend != c.trend || !slices.Equal(blamed(result), c.blamed) || c.holds != nil && !c.holds(l) || stuck != (c.trend == "") {
				t.Errorf("%s, noise %v: %s, blamed %v, with %+v", c.name, noise, result.Status, blamed(result), l)
			}
		}
	}
}

func TestNothingMeasuredBlamesNothing(t *testing.T) {
	result := measure(t, measuredLine, ends(1), cut.Measure{}, func(int) float64 { return math.NaN() })
	if result.Status != inquiry.Stopped || result.Obstacle == "" || len(result.Origins) > 0 || result.Skipped != result.Tests {
		t.Errorf("got %+v", result)
	}
}

func TestAFixIsAStepForTheBetter(t *testing.T) {
	options := cut.Options{Bad: []string{"v0"}, Good: []string{testkit.Name(last)}, Fix: true, Origins: 1}
	result := measure(t, measuredLine, options, cut.Measure{Worse: cut.Higher}, stepsAt(map[int]float64{33: -10}))
	if !slices.Equal(blamed(result), []string{"v33"}) || result.Levels.Sought != cut.Lower {
		t.Errorf("blamed %v, with %+v", blamed(result), result.Levels)
	}
}

func TestPriorsSaveRunsAndBlameNothing(t *testing.T) {
	runs := map[int]int{}
	for _, guess := range []int{0, 20, 50} {
		options := ends(1)
		options.Priors = slices.Repeat([]float64{1}, last+1)
		options.Priors[guess] = 500
		result := measure(t, measuredLine, options, cut.Measure{}, stepsAt(map[int]float64{20: 10}))
		if runs[guess] = result.Tests; !slices.Equal(blamed(result), []string{"v20"}) {
			t.Errorf("with a guess at v%d, blamed %v", guess, blamed(result))
		}
	}
	if runs[20] >= runs[0] || runs[50] > runs[0]+5 {
		t.Errorf("runs by guess: %v", runs)
	}
}

func TestReadingsInJSON(t *testing.T) {
	var readings []cut.Reading
	if err := json.Unmarshal([]byte(`[0, -1.5, "skip"]`), &readings); err != nil {
		t.Fatal(err)
	}
	if text, _ := json.Marshal(readings); string(text) != `[0,-1.5,"skip"]` {
		t.Errorf("got %s", text)
	}
	for _, text := range []string{`null`, `"1"`, `"good"`, `1e999`, `[1]`} {
		if json.Unmarshal([]byte(text), new(cut.Reading)) == nil {
			t.Errorf("took %s", text)
		}
	}
}

func BenchmarkMeasuredSearch(b *testing.B) {
	search, _ := cut.NewMeasuredSearch(testkit.Line(10_000), cut.Options{Origins: 1}, cut.Measure{})
	for b.Loop() {
		search.Simulate(0.3, 1)
	}
}
