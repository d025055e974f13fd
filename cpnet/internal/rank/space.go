package rank

import (
	"fmt"
	"slices"

	"github.com/sonde/sonde/cpnet/internal/dominance"
)

// numbering gives each outcome of a net an index.
type numbering struct{ sizes, strides []int }

// numberOutcomes also returns how many there are. Past math.MaxInt, indexes overflow.
func numberOutcomes(all []*dominance.Moves) (n numbering, count float64) {
	stride, count := 1, 1.0
	for _, m := range all {
		n.sizes, n.strides = append(n.sizes, m.Size), append(n.strides, stride)
		stride, count = stride*m.Size, count*float64(m.Size)
	}
	return n, count
}

func (n numbering) index(outcome []int) (index int) {
	for attribute, value := range outcome {
		index += value * n.strides[attribute]
	}
	return index
}

func (n numbering) load(index int, into []int) []int {
	for attribute, size := range n.sizes {
		into[attribute], index = index%size, index/size
	}
	return into
}

// space is all the outcomes of a net, in components under its plain and its full moves.
type space struct{ plain, full *components }

// TooLargeError refuses a cyclic net with too many outcomes.
type TooLargeError struct{ Outcomes float64 }

// Error gives no names, which the caller has.
func (e *TooLargeError) Error() string {
	return fmt.Sprintf("%.0f outcomes are too many to rank", e.Outcomes)
}

// InconsistentError refuses a net in which an improving flip lies on a cycle of flips.
type InconsistentError struct{ Worse, Better []int }

// Error gives no names, which the caller has.
func (e *InconsistentError) Error() string { return "an outcome is better than itself" }

// newSpace refuses a net that has too many outcomes, or one that is better than itself.
func (r *Ranker) newSpace() (*space, error) {
	numbers, count := numberOutcomes(r.Full)
	if count > MaxOutcomes {
		return nil, &TooLargeError{count}
	}
	s := &space{plain: newComponents(r.Plain, numbers, int(count))}
	if worse, better, found := s.plain.anyGainWithin(); found {
		return nil, &InconsistentError{worse, better}
	}
	if s.full = s.plain; r.Decisive {
		s.full = newComponents(r.Full, numbers, int(count))
	}
	return s, nil
}

// place says where an outcome stands. Outcomes are equal if their places are.
func (s *space) place(outcome []int) []float64 {
	index := s.full.index(outcome)
	full, plain := s.full.of[index], s.plain.of[index]
	if !s.full.circular[full] {
		return []float64{float64(s.full.height[full]), 0, float64(full), 0}
	}
	return []float64{float64(s.full.height[full]), float64(s.plain.height[plain]), float64(full), float64(plain)}
}

// standings compares outcomes that have different places.
func (s *space) standings(outcomes [][]int, all bool) []Standing {
	standings := s.full.standings(outcomes, all)
	if s.plain == s.full {
		return standings
	}
	for i, more := range s.plain.standings(outcomes, all) {
		if all || standings[i].Above == nil {
			standings[i].Above = slices.Compact(slices.Sorted(slices.Values(append(standings[i].Above, more.Above...))))
			standings[i].Unsure = standings[i].Unsure || more.Unsure
		}
	}
	return standings
}
