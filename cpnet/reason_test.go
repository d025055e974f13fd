package cpnet_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sonde/sonde/cpnet"
)

// world is a small net with its dominance worked out by brute force.
type world struct {
	*cpnet.Net
	outcomes []cpnet.Outcome
	// beaten[i][j] says that improving flips lead from outcome i to outcome j.
	beaten [][]bool
}

func shaped(sizes ...int) []cpnet.Attribute {
	attributes := make([]cpnet.Attribute, len(sizes))
	for i, size := range sizes {
		attributes[i].Name = fmt.Sprint("x", i)
		for value := range size {
			attributes[i].Values = append(attributes[i].Values, fmt.Sprint(value))
		}
	}
	return attributes
}

// randomWorld drops some statements of a random net and ties some values. If
// mixed, each attribute's table comes from a net of its own, which makes cycles.
func randomWorld(t *testing.T, random *rand.Rand, mixed bool) world {
	attributes := shaped([]int{2 + random.IntN(3), 2, 2 + random.IntN(2), 2, 1 + random.IntN(2)}[:2+random.IntN(4)]...)
	var statements []cpnet.Statement
	seed, gaps := random.Uint64(), random.IntN(2)
	for _, attribute := range attributes {
		if mixed {
			seed = random.Uint64()
		}
		source, _ := cpnet.Random(attributes, 3, seed)
		for _, statement := range source.Statements() {
			if roll := random.IntN(8) * gaps; roll == 1 && len(statement.Order) > 2 {
				statement.Order = append(cpnet.Order{slices.Concat(statement.Order[:2]...)}, statement.Order[2:]...)
			} else if roll == 2 {
				continue
			}
			if statement.Attribute == attribute.Name {
				statements = append(statements, statement)
			}
		}
	}
	net, err := cpnet.New(attributes, statements)
	if err != nil {
		t.Fatal(err)
	}
	w := world{Net: net, outcomes: []cpnet.Outcome{{}}}
	for _, attribute := range attributes {
		var longer []cpnet.Outcome
		for _, outcome := range w.outcomes {
			for value := range attribute.Values {
				longer = append(longer, append(slices.Clip(outcome), value))
			}
		}
		w.outcomes = longer
	}
	for _, from := range w.outcomes {
		row := make([]bool, len(w.outcomes))
		for j, to := range w.outcomes {
			row[j] = w.isFlip(from, to)
		}
		w.beaten = append(w.beaten, row)
	}
	for via := range w.beaten {
		for _, row := range w.beaten {
			for j := range row {
				row[j] = row[j] || row[via] && w.beaten[via][j]
			}
		}
	}
	return w
}

func (w world) isFlip(from, to cpnet.Outcome) bool {
	for i := range from {
		if from[i] != to[i] {
			return slices.Equal(from[i+1:], to[i+1:]) && w.Improves(from, i, to[i])
		}
	}
	return false
}

func (w world) requireFlips(t *testing.T, flips []cpnet.Assignment) {
	t.Helper()
	for i := 1; i < len(flips); i++ {
		from, _ := w.Outcome(flips[i-1])
		if to, _ := w.Outcome(flips[i]); !w.isFlip(from, to) {
			t.Fatalf("%q: %v is not a proof", w.Sentences(), flips)
		}
	}
}

func TestCompareAgreesWithBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for round := range 200 {
		w := randomWorld(t, random, round%4 == 0)
		for range 150 {
			i, j := random.IntN(len(w.outcomes)), random.IntN(len(w.outcomes))
			a, b, want := w.Assignment(w.outcomes[i]), w.Assignment(w.outcomes[j]), cpnet.Incomparable
			switch {
			case i == j:
				want = cpnet.Equal
			case w.beaten[j][i]:
				want = cpnet.FirstBetter
			case w.beaten[i][j]:
				want = cpnet.SecondBetter
			}
			got, err := w.Compare(t.Context(), a, b)
			if err != nil || got.Verdict != want || want == cpnet.FirstBetter && (!slices.Equal(got.Flips[0], b) || !slices.Equal(got.Flips[len(got.Flips)-1], a)) {
				t.Fatalf("%q: %v against %v: got %+v, want %s", w.Sentences(), a, b, got, want)
			}
			w.requireFlips(t, got.Flips)
		}
	}
}

// These nets are large enough for the search to build its pattern tables.
func TestCompareFindsEveryLongWalk(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for seed := range uint64(60) {
		net, _ := cpnet.Random(shaped(slices.Repeat([]int{3}, 22)...), 3, seed)
		worse := make(cpnet.Outcome, 22)
		better := slices.Clone(worse)
		for range 150 {
			if attribute, value := random.IntN(22), random.IntN(3); net.Improves(better, attribute, value) {
				better[attribute] = value
			}
		}
		got, err := net.Compare(t.Context(), net.Assignment(better), net.Assignment(worse))
		if err != nil || got.Verdict != cpnet.FirstBetter {
			t.Fatalf("seed %d: %s, %v", seed, got.Verdict, err)
		}
		world{Net: net}.requireFlips(t, got.Flips)
	}
}

func TestRankAndStandings(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for range 200 {
		w := randomWorld(t, random, false)
		chosen := random.Perm(len(w.outcomes))[:1+random.IntN(len(w.outcomes))]
		var outcomes []cpnet.Outcome
		for _, i := range chosen {
			outcomes = append(outcomes, w.outcomes[i])
		}
		order, _ := w.Rank(outcomes)
		one, _ := w.Standings(outcomes, false)
		all, _ := w.Standings(outcomes, true)
		above := make([][]int, len(chosen))
		for place, i := range order {
			for _, direct := range all[i].Above {
				above[i] = slices.Compact(slices.Sorted(slices.Values(slices.Concat(above[i], above[direct], []int{direct}))))
			}
			for j := range chosen {
				if beats := w.beaten[chosen[i]][chosen[j]]; beats != slices.Contains(above[i], j) || beats && !slices.Contains(order[:place], j) {
					t.Fatalf("%q: %v and %v", w.Sentences(), outcomes[i], outcomes[j])
				}
			}
			if one[i].Unsure || len(one[i].Above) != min(1, len(above[i])) {
				t.Fatalf("%q: %v has %+v", w.Sentences(), outcomes[i], one[i])
			}
		}
	}
}

func TestAuditFindsExactlyTheInconsistentNets(t *testing.T) {
	random, inconsistent := rand.New(rand.NewPCG(4, 4)), 0
	for range 300 {
		w, circular := randomWorld(t, random, true), false
		for i, row := range w.beaten {
			circular = circular || row[i]
		}
		audit, err := w.Audit()
		if err != nil || *audit.Consistent == circular || audit.Acyclic != (audit.Cycle == nil) {
			t.Fatalf("%q: %+v", w.Sentences(), audit)
		}
		if w.requireFlips(t, audit.Flips); circular && slices.Equal(audit.Flips[0], audit.Flips[len(audit.Flips)-1]) {
			inconsistent++
		}
	}
	if inconsistent < 20 {
		t.Errorf("only %d cycles of flips", inconsistent)
	}
}

func TestBestAllowedIsUndominated(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for range 200 {
		w := randomWorld(t, random, false)
		top, _ := w.Best(nil)
		net, _ := w.Constrain(cpnet.Constraints{Forbidden: []cpnet.Assignment{top[:2], top[len(top)-2:]}})
		best, err := net.Best(nil)
		outcome, _ := net.Outcome(best)
		at := slices.IndexFunc(w.outcomes, func(o cpnet.Outcome) bool { return slices.Equal(o, outcome) })
		for j, other := range w.outcomes {
			if err != nil || net.Forbids(outcome) || w.beaten[at][j] && !net.Forbids(other) {
				t.Fatalf("%q: %v, %v", w.Sentences(), best, err)
			}
		}
	}
}
