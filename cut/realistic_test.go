package cut_test

import (
	"math/bits"
	"math/rand/v2"
	"testing"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/testkit"
)

func TestSkipsLeaveOnlyWhatNoTestCanClear(t *testing.T) {
	testkit.Slow(t)
	random := rand.New(rand.NewPCG(12, 12))
	for range 1500 {
		graph, _, options := randomCase(random)
		below, culprit := testkit.Below(graph), random.IntN(graph.Len())
		broken, bad := random.Uint64()&random.Uint64(), below[culprit]
		options.Good, options.Bad = nil, nil
		for v := range graph.Len() {
			if broken>>v&1 == 1 && random.IntN(3) == 0 {
				options.Untestable = append(options.Untestable, graph.Name(v))
			}
		}
		search := must(cut.New(graph, options))
		finish(t, search, options.Jobs, func(question cut.Question) cut.Verdict {
			if testkit.Set(graph, options.Untestable...)&testkit.Set(graph, question.Vertex) != 0 {
				t.Fatalf("asked about %s, which is listed as untestable", question)
			}
			if broken&testkit.Set(graph, question.Vertex) != 0 {
				return cut.Skip
			}
			return truthful(graph, bad)(question)
		})
		var twins uint64
		for v := range below {
			if below[v]&^broken == bad&^broken {
				twins |= 1 << v
			}
		}
		result := search.Result()
		named := found(graph, result)
		if visible := bad&^broken != 0; visible && (len(result.Origins) != 1 || named != twins) || !visible && named != 0 {
			t.Fatalf("%s, culprit %d, broken %b, %+v: %+v", must(graph.MarshalJSON()), culprit, broken, options, result)
		}
	}
}

// With several faults and skips, a group of suspects may be a guess. It must
// then say so.
func TestCertainSuspectsHoldAnOrigin(t *testing.T) {
	testkit.Slow(t)
	random := rand.New(rand.NewPCG(13, 13))
	for range 1500 {
		graph, bad, options := randomCase(random)
		broken, origins := random.Uint64()&random.Uint64(), testkit.Origins(graph, bad)
		search := must(cut.New(graph, options))
		finish(t, search, options.Jobs, func(question cut.Question) cut.Verdict {
			if broken&testkit.Set(graph, question.Vertex) != 0 {
				return cut.Skip
			}
			return truthful(graph, bad)(question)
		})
		for _, origin := range search.Result().Origins {
			if testkit.Set(graph, append(origin.Otherwise, origin.Vertices...)...)&origins == 0 || (origin.Confidence == 1) != (origin.Otherwise == nil) {
				t.Fatalf("%s, bad set %b, %+v: %+v", must(graph.MarshalJSON()), bad, options, origin)
			}
		}
	}
}

func TestListedUntestablesKeepThePromise(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 14))
	for range 800 {
		graph, bad, options := randomCase(random)
		for range 8 {
			options.Untestable = append(options.Untestable, graph.Name(random.IntN(graph.Len())))
		}
		search := must(cut.New(graph, options))
		bound := finish(t, search, options.Jobs, truthful(graph, bad))
		if result := search.Result(); result.Tests > min(bound, *result.WorstCase) {
			t.Fatalf("%s, bad set %b, %+v: %+v", must(graph.MarshalJSON()), bad, options, result)
		}
	}
}

func TestJobsSaveRounds(t *testing.T) {
	for _, jobs := range []int{1, 3, 7} {
		search := must(cut.New(testkit.Line(512), cut.Options{Bad: []string{"v511"}, Origins: 1, Jobs: jobs}))
		if rounds, least := search.Simulate(1, 30).Rounds, 9/float64(bits.Len(uint(jobs))); rounds > least+0.5 {
			t.Errorf("%d jobs take %.1f rounds, against %.1f", jobs, rounds, least)
		}
	}
}

// The last tenth of a line is 30 times as suspect, and every eighth vertex costs
// a twentieth as much to test.
func TestWeightsLowerTheExpectedCost(t *testing.T) {
	line, suspects := testkit.Line(500), []int{}
	weights := make([]cut.Weight, line.Len())
	for v := range weights {
		weights[v] = cut.Weight{Vertex: line.Name(v), Prior: 1, Cost: 20}
		if v >= 450 {
			weights[v].Prior = 30
		}
		if v%8 == 0 {
			weights[v].Cost = 1
		}
		for range int(weights[v].Prior) {
			suspects = append(suspects, v)
		}
	}
	meanCost := func(given []cut.Weight) (total float64) {
		random := rand.New(rand.NewPCG(15, 15))
		search := must(cut.New(line, cut.Options{Bad: []string{"v499"}, Origins: 1, Weights: given}))
		for range 100 {
			culprit := suspects[random.IntN(len(suspects))]
			search.Reset()
			err := inquiry.Run(t.Context(), search, func(question cut.Question) (cut.Verdict, error) {
				v, _ := line.Index(question.Vertex)
				if total += weights[v].Cost / 100; v >= culprit {
					return cut.Bad, nil
				}
				return cut.Good, nil
			})
			if origins := search.Origins(); err != nil || origins[0].Vertices[0] != line.Name(culprit) {
				t.Fatal(origins, err)
			}
		}
		return total
	}
	without, with := meanCost(nil), meanCost(weights)
	if t.Logf("mean cost %.0f without weights, %.0f with", without, with); with > without/2 {
		t.Fail()
	}
}
