package elicit_test

import (
	"fmt"
	"iter"
	"slices"

	"pgregory.net/rapid"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/elicit"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/testkit"
)

// person answers from a hidden net, which shares no code with the learner.
type person struct {
	sizes  []int
	tastes []taste
}

// taste gives an attribute's values a rank, 0 being best, for each combination
// of its parents' values.
type taste struct {
	parents []int
	ranks   [][]int
}

func (p person) ranks(attribute int, outcome []int) []int {
	t, row := p.tastes[attribute], 0
	for _, parent := range t.parents {
		row = row*p.sizes[parent] + outcome[parent]
	}
	return t.ranks[row]
}

func (p person) compare(attribute int, a, b []int) elicit.Answer {
	switch ranks := p.ranks(attribute, a); {
	case ranks[a[attribute]] < ranks[b[attribute]]:
		return elicit.A
	case ranks[a[attribute]] > ranks[b[attribute]]:
		return elicit.B
	}
	return elicit.Same
}

func (p person) answer(q elicit.Question) elicit.Answer { return p.compare(decode(q)) }

// decode relies on the names that specOf gives.
func decode(q elicit.Question) (attribute int, a, b []int) {
	for i := range q.A {
		a, b = append(a, int(q.A[i].Value[0]-'0')), append(b, int(q.B[i].Value[0]-'0'))
		if a[i] != b[i] {
			attribute = i
		}
	}
	return attribute, a, b
}

func specOf(sizes []int) *cpnet.Net {
	attributes := make([]cpnet.Attribute, len(sizes))
	for i, size := range sizes {
		attributes[i].Name = fmt.Sprint("x", i)
		for value := range size {
			attributes[i].Values = append(attributes[i].Values, string(rune('0'+value)))
		}
	}
	spec, _ := cpnet.New(attributes, nil)
	return spec
}

// outcomes yields every outcome in which only some attributes leave their first value.
func outcomes(sizes, varying []int) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		for number := range combinations(sizes, varying) {
			outcome := make([]int, len(sizes))
			for _, attribute := range varying {
				outcome[attribute], number = number%sizes[attribute], number/sizes[attribute]
			}
			if !yield(outcome) {
				return
			}
		}
	}
}

func combinations(sizes, attributes []int) int {
	product := 1
	for _, attribute := range attributes {
		product *= sizes[attribute]
	}
	return product
}

// hasIdleParent reports whether some parent of an attribute changes nothing.
func (p person) hasIdleParent(attribute int) bool {
	parents := p.tastes[attribute].parents
	return slices.ContainsFunc(parents, func(parent int) bool {
		for outcome := range outcomes(p.sizes, parents) {
			ranks := p.ranks(attribute, outcome)
			if outcome[parent] = 0; !slices.Equal(ranks, p.ranks(attribute, outcome)) {
				return false
			}
		}
		return true
	})
}

// randomPerson puts the attributes in a random order, and gives each from none
// to the most parents among those before it, all of which matter.
func randomPerson(random testkit.Choices, sizes []int, mostParents int) person {
	p := person{sizes, make([]taste, len(sizes))}
	var earlier []int
	for _, attribute := range random.Perm(len(sizes)) {
		t := &p.tastes[attribute]
		if sizes[attribute] > 1 {
			for _, i := range random.Perm(len(earlier))[:random.IntN(min(mostParents, len(earlier))+1)] {
				t.parents = append(t.parents, earlier[i])
			}
			earlier = append(earlier, attribute)
		}
		for t.ranks == nil || p.hasIdleParent(attribute) {
			t.ranks = nil
			for range combinations(sizes, t.parents) {
				t.ranks = append(t.ranks, random.Perm(sizes[attribute]))
			}
		}
	}
	return p
}

func newLearner(t rapid.TB, sizes []int, options elicit.Options) *elicit.Learner {
	t.Helper()
	learner, err := elicit.New(specOf(sizes), options)
	if err != nil {
		t.Fatal(err)
	}
	return learner
}

// interview runs a learner to its end and returns the new facts. It checks that
// no question comes twice and, where no answer is unsure, that the promise and
// every figure for what remains were kept.
func interview(t rapid.TB, learner *elicit.Learner, answer func(elicit.Question) elicit.Answer) (facts []elicit.Comparison) {
	t.Helper()
	asked, limit := make(map[string]bool), learner.Plan().WorstCase
	for {
		progress, questions := learner.Progress(), learner.Ask(1, nil)
		undecided := progress.Status != inquiry.Contradiction && progress.Decided < progress.Total
		if (progress.Status == inquiry.Stopped) != (len(questions) == 1 || undecided) {
			t.Fatalf("%+v with %d questions", progress, len(questions))
		}
		if limit >= 0 && progress.Answered+progress.Remaining > limit {
			t.Fatalf("%+v is past an earlier bound of %d", progress, limit)
		}
		if limit = progress.Answered + progress.Remaining; len(questions) == 0 {
			return facts
		}
		q := questions[0]
		if asked[q.String()] || !learner.Needs(q) || progress.Remaining == 0 {
			t.Fatalf("%v should not be asked", q)
		}
		asked[q.String()] = true
		facts = append(facts, elicit.Comparison{Question: q, Answer: answer(q)})
		if tell(t, learner, facts[len(facts)-1:]); facts[len(facts)-1].Answer == elicit.Unsure {
			limit = -1
		}
	}
}

func tell(t rapid.TB, learner inquiry.Learner[elicit.Question, elicit.Answer], facts []elicit.Comparison) {
	for _, fact := range facts {
		if err := learner.Tell(fact.Question, fact.Answer); err != nil {
			t.Fatal(err)
		}
	}
}

// agrees reports whether a net has exactly the person's preferences for an attribute.
func (p person) agrees(net *cpnet.Net, attribute int) bool {
	varying := slices.Concat(p.tastes[attribute].parents, net.Parents(attribute), []int{attribute})
	slices.Sort(varying)
	for outcome := range outcomes(p.sizes, slices.Compact(varying)) {
		ranks := p.ranks(attribute, outcome)
		for value, rank := range ranks {
			if net.Improves(outcome, attribute, value) != (rank < ranks[outcome[attribute]]) {
				return false
			}
		}
	}
	return true
}

func (p person) requireExact(t rapid.TB, result elicit.Result) {
	t.Helper()
	if result.Status != inquiry.Complete || len(result.Unverified)+len(result.Unknown) > 0 {
		t.Fatalf("%v: got %+v", p, result)
	}
	for attribute := range p.sizes {
		if !p.agrees(result.Net, attribute) || len(result.Net.Parents(attribute)) > len(p.tastes[attribute].parents) {
			t.Fatalf("%v: x%d is wrong in %q", p, attribute, result.Net.Sentences())
		}
	}
}
