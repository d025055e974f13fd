package elicit_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/sonde/sonde/elicit"
	"github.com/sonde/sonde/inquiry"
)

func strategiesFor(parents int) []elicit.Strategy {
	if parents > 1 {
		return []elicit.Strategy{elicit.Auto, elicit.Bounded}
	}
	return []elicit.Strategy{elicit.Auto, elicit.Bounded, elicit.Tree}
}

// allRanks lists the orders of some values, with or without ties.
func allRanks(values int, ties bool) (all [][]int) {
	sizes := slices.Repeat([]int{values}, values)
	for ranks := range outcomes(sizes, everyAttribute(sizes)) {
		distinct := len(slices.Compact(slices.Sorted(slices.Values(ranks))))
		if slices.Max(ranks) == distinct-1 && (ties || distinct == values) {
			all = append(all, ranks)
		}
	}
	return all
}

func everyAttribute(sizes []int) (attributes []int) {
	for attribute := range sizes {
		attributes = append(attributes, attribute)
	}
	return attributes
}

// allTastes lists an attribute's tastes without idle parents.
func allTastes(sizes []int, attribute, mostParents int, ties bool) (all []taste) {
	orders := allRanks(sizes[attribute], ties)
	for chosen := range 1 << len(sizes) {
		parents := slices.DeleteFunc(everyAttribute(sizes), func(a int) bool { return chosen>>a&1 == 0 })
		if len(parents) > mostParents || slices.Contains(parents, attribute) {
			continue
		}
		rows := slices.Repeat([]int{len(orders)}, combinations(sizes, parents))
		for picks := range outcomes(rows, everyAttribute(rows)) {
			p := person{sizes, make([]taste, len(sizes))}
			p.tastes[attribute].parents = parents
			for _, pick := range picks {
				p.tastes[attribute].ranks = append(p.tastes[attribute].ranks, orders[pick])
			}
			if !p.hasIdleParent(attribute) {
				all = append(all, p.tastes[attribute])
			}
		}
	}
	return all
}

func allPeople(sizes []int, mostParents int, ties, cycles bool) []person {
	people := []person{{sizes: sizes}}
	for attribute := range sizes {
		var longer []person
		for _, next := range allTastes(sizes, attribute, mostParents, ties) {
			for _, p := range people {
				if p.tastes = append(slices.Clip(p.tastes), next); cycles || !p.dependsOn(attribute, attribute) {
					longer = append(longer, p)
				}
			}
		}
		people = longer
	}
	return people
}

// dependsOn follows parents among the tastes given so far.
func (p person) dependsOn(attribute, ancestor int) bool {
	return attribute < len(p.tastes) && slices.ContainsFunc(p.tastes[attribute].parents, func(parent int) bool {
		return parent == ancestor || p.dependsOn(parent, ancestor)
	})
}

// walk follows every answer that some person gives after the facts, which the
// learner has been told, and returns the most questions that it took in all.
func walk(t *testing.T, learner *elicit.Learner, frugal bool, people []person, facts []elicit.Comparison) (longest int) {
	progress, questions := learner.Progress(), learner.Ask(1, nil)
	if len(questions) == 0 {
		for _, p := range people {
			p.requireExact(t, learner.Result())
		}
		return len(facts)
	}
	q := questions[0]
	if slices.ContainsFunc(facts, func(f elicit.Comparison) bool { return f.Question.String() == q.String() }) {
		t.Fatalf("%v is asked twice", q)
	}
	attribute, a, b := decode(q)
	byAnswer := make(map[elicit.Answer][]person)
	for _, p := range people {
		answer := p.compare(attribute, a, b)
		byAnswer[answer] = append(byAnswer[answer], p)
	}
	if frugal && len(byAnswer) == 1 {
		t.Fatalf("%v is implied by %v", q, facts)
	}
	for answer, those := range byAnswer {
		longer := append(slices.Clip(facts), elicit.Comparison{Question: q, Answer: answer})
		if longest == 0 {
			tell(t, learner, longer[len(facts):])
		} else {
			learner.Reset()
			tell(t, learner, longer)
		}
		longest = max(longest, walk(t, learner, frugal, those, longer))
	}
	if progress.Status != inquiry.Stopped || longest > len(facts)+progress.Remaining {
		t.Fatalf("took %d questions after %+v", longest, progress)
	}
	return longest
}

func TestEveryNetOfSmallClasses(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		sizes         []int
		parents, nets int
		ties, cycles  bool
	}{
		{sizes: []int{5}, nets: 120},
		{sizes: []int{2, 2}, parents: 1, nets: 12},
		{sizes: []int{2, 2, 2}, parents: 1, nets: 128},
		{sizes: []int{2, 2, 2}, parents: 2, nets: 488},
		{sizes: []int{2, 2, 2, 2}, parents: 1, nets: 2000},
		{sizes: []int{3, 3}, parents: 1, nets: 2556},
		{sizes: []int{2, 2, 2}, parents: 1, nets: 216, cycles: true},
		{sizes: []int{4}, nets: 75, ties: true},
		{sizes: []int{2, 1, 3}, parents: 1, nets: 819, ties: true},
	} {
		people := allPeople(c.sizes, c.parents, c.ties, c.cycles)
		if len(people) != c.nets {
			t.Fatalf("%+v has %d nets", c, len(people))
		}
		for _, strategy := range strategiesFor(c.parents) {
			t.Run(fmt.Sprint(c, strategy), func(t *testing.T) {
				t.Parallel()
				learner := newLearner(t, c.sizes, elicit.Options{Parents: c.parents, Strategy: strategy, AllowCycles: c.cycles})
				plan := learner.Plan()
				// The paper's strategies sort every row, whatever other rows imply.
				longest := walk(t, learner, strategy == elicit.Auto || len(c.sizes) == 1, people, nil)
				if longest < plan.LowerBound || longest > plan.WorstCase {
					t.Errorf("took up to %d questions, outside %+v", longest, plan)
				}
			})
		}
	}
}
