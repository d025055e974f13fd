package theory

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/sonde/sonde/cover"
	"github.com/sonde/sonde/cpnet"
)

// Example is one comparison of a lesson.
type Example struct {
	Better cpnet.Assignment `json:"better"`
	Worse  cpnet.Assignment `json:"worse"`
}

// Lesson is a set of comparisons that only one net of a class agrees with.
type Lesson struct {
	// Parents bounds the parents of the class's nets.
	Parents  int       `json:"parents"`
	Examples []Example `json:"examples"`
	// Smallest says that no lesson is shorter.
	Smallest bool `json:"smallest"`
}

// maxRivals is the largest class in which Teach looks for the smallest lesson.
const maxRivals = 500_000

// Teach returns a lesson for a complete acyclic net without ties, among those
// with at most the given number of parents. If that is negative, the class is all
// acyclic nets where they are few, and else those with no more parents than this.
func Teach(net *cpnet.Net, parents int) (Lesson, error) {
	audit, err := net.Audit()
	if err != nil {
		return Lesson{}, err
	}
	if !audit.Complete || !audit.Acyclic {
		return Lesson{}, errors.New("only a complete acyclic net can be taught")
	}
	var sizes []int
	actual, most := make([]uint64, len(net.Attributes())), 0
	for attribute, a := range net.Attributes() {
		for _, parent := range net.Parents(attribute) {
			if !slices.ContainsFunc(audit.Idle, func(idle cpnet.Dependence) bool {
				return idle.Attribute == a.Name && slices.Contains(idle.On, net.Attributes()[parent].Name)
			}) {
				actual[attribute] |= 1 << parent
			}
		}
		sizes, most = append(sizes, len(a.Values)), max(most, bits.OnesCount64(actual[attribute]))
	}
	bounds := []int{min(parents, len(sizes)-1)}
	if parents < 0 {
		bounds = []int{len(sizes) - 1, most}
	} else if parents < most {
		return Lesson{}, fmt.Errorf("the net has an attribute with %d parents", most)
	}
	lesson, err := construct(net, sizes, actual, bounds[len(bounds)-1])
	swaps := swapsOf(sizes)
	for _, bound := range bounds {
		if err != nil || swaps == nil {
			break
		}
		if class := enumerate(sizes, bound, swaps, maxRivals); class != nil {
			if smallest, ok := smallestLesson(net, class, swaps); ok {
				return Lesson{bound, smallest, true}, nil
			}
		}
	}
	return lesson, err
}

func example(net *cpnet.Net, outcome []int, attribute, better, worse int) Example {
	a, b := slices.Clone(outcome), slices.Clone(outcome)
	a[attribute], b[attribute] = better, worse
	return Example{net.Assignment(a), net.Assignment(b)}
}

func smallestLesson(net *cpnet.Net, class []uint64, swaps []swap) (examples []Example, found bool) {
	var target uint64
	for i, s := range swaps {
		if net.Improves(s.outcome, s.attribute, s.value) {
			target |= 1 << i
		}
	}
	e := newEffort()
	chosen := teachingSet(class, target, e)
	for i, s := range swaps {
		better, worse := s.value, s.outcome[s.attribute]
		if target>>i&1 == 0 {
			better, worse = worse, better
		}
		if chosen>>i&1 == 1 {
			examples = append(examples, example(net, s.outcome, s.attribute, better, worse))
		}
	}
	return examples, e.spend(0)
}

// construct shows each order under each combination of the parents, in the rows
// of a covering array that leaves no room for a further parent. The array's first
// row is all zeros, and there two examples differ in just a parent and so prove
// it; the paper lets the other values vary, and then they may not.
func construct(net *cpnet.Net, sizes []int, parentsOf []uint64, bound int) (Lesson, error) {
	lesson := Lesson{Parents: bound, Examples: []Example{}}
	for attribute, parents := range parentsOf {
		excluded := uint64(1) << attribute // and its descendants
		for range sizes {
			for other, above := range parentsOf {
				if above&excluded != 0 {
					excluded |= 1 << other
				}
			}
		}
		var others, otherSizes []int
		for other, size := range sizes {
			if (excluded|parents)>>other&1 == 0 {
				others, otherSizes = append(others, other), append(otherSizes, size)
			}
		}
		array, err := cover.Array(otherSizes, bound-bits.OnesCount64(parents))
		if err != nil {
			return Lesson{}, err
		}
		for _, outcome := range combinations(sizes, parents) {
			order, strict := orderIn(net, outcome, attribute)
			if !strict {
				return Lesson{}, fmt.Errorf("only a net without ties can be taught, and %q has one", net.Attributes()[attribute].Name)
			}
			for _, row := range array {
				for i, other := range others {
					outcome[other] = row[i]
				}
				for i := 1; i < len(order); i++ {
					lesson.Examples = append(lesson.Examples, example(net, outcome, attribute, order[i-1], order[i]))
				}
			}
		}
	}
	return lesson, nil
}

// orderIn lists an attribute's values best first, and reports whether each is
// better than the next.
func orderIn(net *cpnet.Net, outcome []int, attribute int) (order []int, strict bool) {
	order = slices.Repeat([]int{-1}, len(net.Attributes()[attribute].Values))
	for outcome[attribute] = range order {
		place := 0
		for other := range order {
			if net.Improves(outcome, attribute, other) {
				place++
			}
		}
		order[place] = outcome[attribute]
	}
	return order, !slices.Contains(order, -1)
}
