package cpnet_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/internal/testkit"
)

// world is a small net with its dominance worked out by brute force.
type world struct {
	*cpnet.Net
	outcomes []cpnet.Outcome
	// By two outcomes: whether a series of improving flips, of ties, or of both leads from one to the other.
	beaten, tied, reaches [][]bool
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
func randomWorld(t *rapid.T, mixed bool) world {
	random := testkit.Draws(t)
	attributes := shaped([]int{2 + random.IntN(3), 2, 2 + random.IntN(2), 2, 1 + random.IntN(2)}[:2+random.IntN(4)]...)
	var statements []cpnet.Statement
	seed, gaps, ties := rapid.Uint64().Draw(t, "seed"), random.IntN(2)*(1+random.IntN(4)), random.IntN(3)
	for _, attribute := range attributes {
		if mixed {
			seed = rapid.Uint64().Draw(t, "seed")
		}
		source, _ := cpnet.Random(attributes, 3, seed)
		for _, statement := range source.Statements() {
			if statement.Attribute != attribute.Name {
				continue
			}
			order := statement.Order
			if random.IntN(6) < ties && len(order) > 1 {
				at := random.IntN(len(order) - 1)
				order = slices.Concat(order[:at], cpnet.Order{slices.Concat(order[at : at+2]...)}, order[at+2:])
			}
			// Statements on two values at a time must be chained, and any may be missing.
			for _, part := range pairwise(order, random.IntN(3) == 0) {
				if statement.Order = part; random.IntN(8) >= gaps {
					statements = append(statements, statement)
				}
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
	w.beaten, w.tied = w.closure(w.isFlip), w.closure(w.isTie)
	w.reaches = w.closure(func(from, to cpnet.Outcome) bool { return w.isFlip(from, to) || w.isTie(from, to) })
	return w
}

// pairwise splits an order, if asked, into one for each value and the next.
func pairwise(order cpnet.Order, split bool) (parts []cpnet.Order) {
	if !split {
		return []cpnet.Order{order}
	}
	for i, tier := range order {
		if len(tier) > 1 {
			parts = append(parts, cpnet.Order{tier})
		}
		if i > 0 {
			parts = append(parts, cpnet.Order{order[i-1][:1], tier[:1]})
		}
	}
	return parts
}

func (w world) closure(step func(from, to cpnet.Outcome) bool) (leads [][]bool) {
	for _, from := range w.outcomes {
		row := make([]bool, len(w.outcomes))
		for j, to := range w.outcomes {
			row[j] = step(from, to)
		}
		leads = append(leads, row)
	}
	for via := range leads {
		for _, row := range leads {
			for j := 0; row[via] && j < len(row); j++ {
				row[j] = row[j] || leads[via][j]
			}
		}
	}
	return leads
}

// isTie reads the statements themselves.
func (w world) isTie(from, to cpnet.Outcome) bool {
	for i, attribute := range w.Attributes() {
		if from[i] == to[i] {
			continue
		}
		return slices.Equal(from[i+1:], to[i+1:]) && slices.ContainsFunc(w.Statements(), func(s cpnet.Statement) bool {
			return s.Attribute == attribute.Name && slices.ContainsFunc(s.Order, func(tier []string) bool {
				return slices.Contains(tier, attribute.Values[from[i]]) && slices.Contains(tier, attribute.Values[to[i]])
			}) && !slices.ContainsFunc(s.When, func(c cpnet.Setting) bool { return !slices.Contains(w.Assignment(from), c) })
		})
	}
	return false
}

// onCircle reports whether an outcome leads back to itself by way of an improvement.
func (w world) onCircle(i int) bool {
	for j := range w.outcomes {
		for k := 0; w.reaches[i][j] && k < len(w.outcomes); k++ {
			if w.beaten[j][k] && w.reaches[k][i] {
				return true
			}
		}
	}
	return false
}

// verdict is "" for outcomes on one circle, of which the statements say both things.
func (w world) verdict(i, j int) cpnet.Verdict {
	switch toFirst, toSecond := w.reaches[j][i], w.reaches[i][j]; {
	case i == j, toFirst && toSecond && !w.onCircle(i):
		return cpnet.Equal
	case toFirst && toSecond:
		return ""
	case toFirst:
		return cpnet.FirstBetter
	case toSecond:
		return cpnet.SecondBetter
	}
	return cpnet.Incomparable
}

func (w world) isFlip(from, to cpnet.Outcome) bool {
	for i := range from {
		if from[i] != to[i] {
			return slices.Equal(from[i+1:], to[i+1:]) && w.Improves(from, i, to[i])
		}
	}
	return false
}

func (w world) requireFlips(t rapid.TB, flips []cpnet.Assignment) {
	t.Helper()
	for i := 1; i < len(flips); i++ {
		from, _ := w.Outcome(flips[i-1])
		if to, _ := w.Outcome(flips[i]); !w.isFlip(from, to) && !w.isTie(from, to) {
			t.Fatalf("%q: %v is not a proof", w.Sentences(), flips)
		}
	}
}

func TestCompareAgreesWithBruteForce(t *testing.T) {
	testkit.Check(t, 300, func(t *rapid.T) {
		random := testkit.Draws(t)
		w := randomWorld(t, random.IntN(4) == 3)
		for range 60 {
			i, j := random.IntN(len(w.outcomes)), random.IntN(len(w.outcomes))
			a, b, want := w.Assignment(w.outcomes[i]), w.Assignment(w.outcomes[j]), w.verdict(i, j)
			if want == "" && w.Acyclic() && w.beaten[i][j] {
				want = cpnet.SecondBetter // no circle of ties overturns what is proved without them
			}
			got, err := w.Compare(t.Context(), a, b)
			if got.Verdict == cpnet.SecondBetter {
				a, b = b, a
			}
			if err != nil || want != "" && got.Verdict != want || got.Verdict == cpnet.Equal && i != j && !w.tied[i][j] {
				t.Fatalf("%q: %v against %v: got %+v, want %s", w.Sentences(), a, b, got, want)
			}
			if i != j && got.Verdict != cpnet.Incomparable &&
				(!slices.Equal(got.Flips[0], b) || !slices.Equal(got.Flips[len(got.Flips)-1], a)) {
				t.Fatalf("%q: %v does not lead from %v to %v", w.Sentences(), got.Flips, b, a)
			}
			w.requireFlips(t, got.Flips)
		}
	})
}

func TestAnOrderOverrulesATie(t *testing.T) {
	net, _ := cpnet.New(shaped(2, 2), []cpnet.Statement{
		{Attribute: "x1", Order: cpnet.Order{{"0", "1"}}},
		{Attribute: "x1", When: cpnet.Assignment{{Attribute: "x0", Value: "0"}}, Order: cpnet.Order{{"1"}, {"0"}}},
	})
	for context, want := range []cpnet.Verdict{cpnet.SecondBetter, cpnet.Equal} {
		got, _ := net.Compare(t.Context(), net.Assignment(cpnet.Outcome{context, 0}), net.Assignment(cpnet.Outcome{context, 1}))
		if got.Verdict != want || net.Ties(cpnet.Outcome{context, 0}, 1, 1) != (want == cpnet.Equal) {
			t.Errorf("with x0=%d: got %s, want %s", context, got.Verdict, want)
		}
	}
}

// withTies ties the two best values in some statements.
func withTies(net *cpnet.Net, chosen func(cpnet.Statement) bool) *cpnet.Net {
	statements := net.Statements()
	for i, s := range statements {
		if chosen(s) {
			statements[i].Order = append(cpnet.Order{slices.Concat(s.Order[:2]...)}, s.Order[2:]...)
		}
	}
	tied, _ := cpnet.New(net.Attributes(), statements)
	return tied
}

// These nets are large enough for the search to build its pattern tables.
func TestCompareFindsEveryLongWalk(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for seed := range uint64(30) {
		net, _ := cpnet.Random(shaped(slices.Repeat([]int{3}, 22)...), 3, seed)
		if seed%2 == 1 {
			all := withTies(net, func(cpnet.Statement) bool { return true }).DecisiveTies()
			net = withTies(net, func(s cpnet.Statement) bool { return !slices.Contains(all, s.Attribute) && random.IntN(3) == 0 })
		}
		worse := make(cpnet.Outcome, 22)
		better := slices.Clone(worse)
		for range 150 {
			attribute, value := random.IntN(22), random.IntN(3)
			if net.Improves(better, attribute, value) || net.Ties(better, attribute, value) {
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
	cyclic, refused := 0, 0
	testkit.Check(t, 400, func(t *rapid.T) {
		random := testkit.Draws(t)
		w := randomWorld(t, random.IntN(3) > 0)
		chosen := random.Perm(len(w.outcomes))[:1+random.IntN(min(len(w.outcomes), 40))]
		var outcomes []cpnet.Outcome
		for _, i := range chosen {
			outcomes = append(outcomes, w.outcomes[i])
		}
		var circular, inconsistent bool
		for i := range w.outcomes {
			circular, inconsistent = circular || w.onCircle(i), inconsistent || w.beaten[i][i]
		}
		order, err := w.Rank(outcomes)
		if err == nil && inconsistent || err != nil && (!circular || w.Acyclic()) {
			t.Fatalf("%q: %v", w.Sentences(), err)
		} else if err != nil {
			refused++
			return
		} else if !w.Acyclic() {
			cyclic++
		}
		one, _ := w.Standings(outcomes, false)
		all, _ := w.Standings(outcomes, true)
		above := make([][]int, len(chosen))
		for place, i := range order {
			for _, direct := range all[i].Above {
				above[i] = slices.Concat(above[i], above[direct], all[direct].Tied, []int{direct})
				above[i] = slices.Compact(slices.Sorted(slices.Values(above[i])))
			}
			for j := range chosen {
				verdict := w.verdict(chosen[j], chosen[i])
				if verdict == "" {
					got, _ := w.Compare(t.Context(), w.Assignment(outcomes[j]), w.Assignment(outcomes[i]))
					verdict = got.Verdict
				} else if i != j && (verdict == cpnet.Equal) != slices.Contains(all[i].Tied, j) {
					t.Fatalf("%q: %v and %v are %s", w.Sentences(), outcomes[i], outcomes[j], verdict)
				}
				beats := verdict == cpnet.FirstBetter
				if beats != slices.Contains(above[i], j) || beats && !slices.Contains(order[:place], j) {
					t.Fatalf("%q: %v and %v", w.Sentences(), outcomes[i], outcomes[j])
				}
			}
			if one[i].Unsure || len(one[i].Above) != min(1, len(above[i])) ||
				one[i].Above != nil && !slices.Contains(above[i], one[i].Above[0]) {
				t.Fatalf("%q: %v has %+v", w.Sentences(), outcomes[i], one[i])
			}
		}
	})
	if !testing.Short() && (cyclic < 20 || refused < 5) {
		t.Errorf("only %d cyclic nets ranked, and %d refused", cyclic, refused)
	}
}

func TestLargeNetsAreRankedAsFarAsTheyCanBe(t *testing.T) {
	when := func(attribute, value string) cpnet.Assignment {
		return cpnet.Assignment{{Attribute: attribute, Value: value}}
	}
	follows := []cpnet.Statement{
		{Attribute: "x1", When: when("x0", "0"), Order: cpnet.Order{{"0"}, {"1"}}},
		{Attribute: "x1", When: when("x0", "1"), Order: cpnet.Order{{"1"}, {"0"}}},
		{Attribute: "x2", Order: cpnet.Order{{"0", "1"}}},
	}
	attributes, outcomes := shaped(slices.Repeat([]int{2}, 21)...), []cpnet.Outcome{make(cpnet.Outcome, 21), make(cpnet.Outcome, 21)}
	outcomes[0][1], outcomes[0][2] = 1, 1
	tied, _ := cpnet.New(attributes, append(follows, cpnet.Statement{Attribute: "x0", Order: cpnet.Order{{"0", "1"}}}))
	if got, err := tied.Standings(outcomes, false); err != nil || !slices.Equal(got[0].Above, []int{1}) || !got[1].Unsure {
		t.Errorf("with a decisive tie: %+v, %v", got, err)
	}
	back := cpnet.Statement{Attribute: "x0", When: when("x1", "0"), Order: cpnet.Order{{"0"}, {"1"}}}
	cyclic, _ := cpnet.New(attributes, append(follows, back))
	if _, err := cyclic.Rank(outcomes); err == nil || !strings.Contains(err.Error(), "at most 1048576 outcomes") {
		t.Errorf("with a cycle: %v", err)
	}
}

func TestAuditFindsExactlyTheInconsistentNets(t *testing.T) {
	inconsistent := 0
	testkit.Check(t, 500, func(t *rapid.T) {
		w, circular := randomWorld(t, true), false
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
	})
	if !testing.Short() && inconsistent < 20 {
		t.Errorf("only %d cycles of flips", inconsistent)
	}
}

func TestBestAllowedIsUndominated(t *testing.T) {
	testkit.Check(t, 200, func(t *rapid.T) {
		w := randomWorld(t, false)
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
	})
}

func TestNoTieHidesABetterAllowedOutcome(t *testing.T) {
	testkit.Check(t, 600, func(t *rapid.T) {
		random := testkit.Draws(t)
		w := randomWorld(t, false)
		top, _ := w.Best(nil)
		var forbidden []cpnet.Assignment
		for _, outcome := range []cpnet.Assignment{top, w.Assignment(w.outcomes[random.IntN(len(w.outcomes))])} {
			at := random.IntN(len(outcome) - 1)
			forbidden = append(forbidden, outcome[at:at+2])
		}
		net, _ := w.Constrain(cpnet.Constraints{Forbidden: forbidden})
		best, err := net.Best(nil)
		if err != nil {
			return // all are forbidden
		}
		for _, outcome := range w.outcomes {
			comparison, _ := net.Compare(t.Context(), w.Assignment(outcome), best)
			if comparison.Verdict == cpnet.FirstBetter && !net.Forbids(outcome) {
				t.Fatalf("%v beats %v without %v in %v", outcome, best, forbidden, w.Sentences())
			}
		}
	})
}

func TestBestFollowsATieBetweenStatements(t *testing.T) {
	net, _ := cpnet.New(shaped(3), []cpnet.Statement{
		{Attribute: "x0", Order: cpnet.Order{{"2"}, {"1"}}}, {Attribute: "x0", Order: cpnet.Order{{"1", "0"}}},
	})
	if best, err := net.Best(nil); err != nil || best.String() != "x0=2" {
		t.Errorf("got %v, %v", best, err)
	}
}
