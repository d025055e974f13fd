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

// Measure works out a class's parameters by exhaustive search. It takes up to
// 4,096 concepts on 64 instances.
func Measure(class Class) (Measures, error) {
	concepts := slices.Compact(slices.Sorted(slices.Values(class.Concepts)))
	switch {
	case len(concepts) == 0:
		return Measures{}, errors.New("the class has no concepts")
	case class.Instances > maxInstances || len(concepts) > maxConcepts:
		return Measures{}, fmt.Errorf("%d concepts on %d instances are past the limit of %d on %d",
			len(concepts), class.Instances, maxConcepts, maxInstances)
	case bits.Len64(concepts[len(concepts)-1]) > class.Instances:
		return Measures{}, errors.New("a concept labels an instance that the class does not have")
	}
	m := Measures{Size: len(concepts), Instances: class.Instances}
	m.VCD, m.IntersectionClosed = vcDimension(concepts), intersectionClosed(concepts)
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
