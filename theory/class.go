// Package theory computes how hard a class of concepts is to learn: exactly for
// any small class, and by formula for CP-nets and for the cuts of a graph.
package theory

import (
	"errors"
	"fmt"
	"math/big"
	"math/bits"
	"slices"
)

// The largest class that Measure takes.
const (
	maxInstances = 64
	maxConcepts  = 4096
)

// Class is a set of concepts. Bit i of a concept is its label of instance i.
type Class struct {
	Instances int
	Concepts  []uint64
}

// Measures are a class's exact parameters. One is nil if finding it would have
// taken more than about ten seconds.
type Measures struct {
	// Size counts the distinct concepts.
	Size      int `json:"size"`
	Instances int `json:"instances"`
	// VCD is the VC dimension, TD the teaching dimension and RTD the recursive one.
	VCD *int `json:"vcd"`
	TD  *int `json:"td"`
	RTD *int `json:"rtd"`
	// SDC is the fewest mistakes of a learner that picks the instances, OPT of
	// one that does not, and MQ the fewest membership queries.
	SDC *int `json:"sdc"`
	OPT *int `json:"opt"`
	MQ  *int `json:"mq"`

	Maximum            *bool `json:"maximum"`
	Maximal            *bool `json:"maximal"`
	Extremal           *bool `json:"extremal"`
	IntersectionClosed bool  `json:"intersection_closed"`
}

// effort is the work that a search may still do, in concepts looked at.
type effort struct{ left int }

func newEffort() *effort { return &effort{left: 1_500_000_000} }

func (e *effort) spend(work int) (affordable bool) {
	e.left -= work
	return e.left >= 0
}

func ifAfforded[T any](e *effort, value T) *T {
	if e.left < 0 {
		return nil
	}
	return &value
}

// Measure works out a class's parameters by exhaustive search. It takes up to
// 4,096 concepts on 64 instances.
func Measure(class Class) (Measures, error) {
	concepts := slices.Compact(slices.Sorted(slices.Values(class.Concepts)))
	switch {
	case len(concepts) == 0:
		return Measures{}, errors.New("the class has no concepts")
	case class.Instances > maxInstances || len(concepts) > maxConcepts:
		return Measures{}, fmt.Errorf("%d concepts on %d instances are past the limit of %d on %d", len(concepts), class.Instances, maxConcepts, maxInstances)
	case bits.Len64(concepts[len(concepts)-1]) > class.Instances:
		return Measures{}, errors.New("a concept labels an instance that the class does not have")
	}
	m := Measures{Size: len(concepts), Instances: class.Instances, VCD: vcDimension(concepts), IntersectionClosed: intersectionClosed(concepts)}
	m.TD, m.RTD = teachingDimensions(concepts)
	m.SDC, m.OPT = selfDirected(concepts, orZero(m.RTD)), mistakeBound(concepts, orZero(m.VCD))
	m.MQ, m.Extremal = queryBound(concepts, orZero(m.TD)), extremal(concepts)
	if m.VCD != nil {
		sauer := new(big.Int)
		for i := range *m.VCD + 1 {
			sauer.Add(sauer, new(big.Int).Binomial(int64(class.Instances), int64(i)))
		}
		if m.Maximum = new(sauer.Cmp(big.NewInt(int64(len(concepts)))) == 0); *m.Maximum {
			m.Maximal = new(true)
		} else {
			m.Maximal = maximal(concepts, class.Instances, *m.VCD)
		}
	}
	return m, nil
}

func orZero(value *int) int {
	if value == nil {
		return 0
	}
	return *value
}

func has(sorted []uint64, concept uint64) bool {
	_, found := slices.BinarySearch(sorted, concept)
	return found
}

func intersectionClosed(concepts []uint64) bool {
	return !slices.ContainsFunc(concepts, func(a uint64) bool {
		return slices.ContainsFunc(concepts, func(b uint64) bool { return !has(concepts, a&b) })
	})
}

// space names the concepts that fit some labels, by what they all agree on.
type space struct{ ones, open uint64 }

func spaceOf(concepts []uint64) space {
	all, some := ^uint64(0), uint64(0)
	for _, concept := range concepts {
		all, some = all&concept, some|concept
	}
	return space{all, some &^ all}
}

// split reorders concepts, and returns those without an instance and those with it.
func split(concepts []uint64, instance uint64) (without, with []uint64) {
	at := 0
	for i, concept := range concepts {
		if concept&instance == 0 {
			concepts[at], concepts[i] = concept, concepts[at]
			at++
		}
	}
	return concepts[:at], concepts[at:]
}

// shatter visits the shattered sets, by their size and their smallest cell, and
// goes on to the supersets of those for which visit returns true.
func shatter(cells [][]uint64, candidates uint64, e *effort, visit func(size, smallest, candidates int) bool) {
	smallest := len(cells[0])
	for _, cell := range cells {
		candidates, smallest = candidates&spaceOf(cell).open, min(smallest, len(cell))
		e.spend(2 * len(cell))
	}
	if !visit(bits.Len(uint(len(cells)))-1, smallest, bits.OnesCount64(candidates)) {
		return
	}
	finer := make([][]uint64, 2*len(cells))
	for ; candidates != 0 && e.spend(0); candidates &= candidates - 1 {
		for i, cell := range cells {
			finer[2*i], finer[2*i+1] = split(cell, candidates&-candidates)
		}
		shatter(finer, candidates&(candidates-1), e, visit)
	}
}

func vcDimension(concepts []uint64) *int {
	e, largest := newEffort(), 0
	e.left *= 3
	shatter([][]uint64{slices.Clone(concepts)}, ^uint64(0), e, func(size, smallest, candidates int) bool {
		largest = max(largest, size)
		return size+min(candidates, bits.Len(uint(smallest))-1) > largest
	})
	return ifAfforded(e, largest)
}

// extremal relies on a class shattering at least as many sets as it has concepts,
// and exactly as many only if it is extremal.
func extremal(concepts []uint64) *bool {
	e, shattered := newEffort(), 0
	shatter([][]uint64{slices.Clone(concepts)}, ^uint64(0), e, func(int, int, int) bool {
		shattered++
		return shattered <= len(concepts)
	})
	return ifAfforded(e, shattered == len(concepts))
}

// maximal reports whether every further concept would raise the VC dimension of
// a class that is not maximum.
func maximal(concepts []uint64, instances, vcd int) *bool {
	everything := ^uint64(0) >> (64 - instances)
	// If a class holds each concept's opposite, its missing patterns come in
	// pairs, and one concept cannot complete a set.
	if !slices.ContainsFunc(concepts, func(concept uint64) bool { return !has(concepts, everything&^concept) }) {
		return new(false)
	}
	e := newEffort()
	for added := uint64(0); added <= everything && e.spend(5000); added++ {
		if has(concepts, added) {
			continue
		}
		raised := false
		shatter([][]uint64{append(slices.Clone(concepts), added)}, everything, e, func(size, smallest, candidates int) bool {
			raised = raised || size > vcd
			return !raised && size+min(candidates, bits.Len(uint(smallest))-1) > vcd
		})
		if !raised {
			return ifAfforded(e, false)
		}
	}
	return ifAfforded(e, true)
}
