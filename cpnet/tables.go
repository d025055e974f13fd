package cpnet

import (
	"fmt"
	"slices"
)

// maxTableCells bounds the rows times values of one attribute's table.
const maxTableCells = 1 << 22

// table is an attribute's statements worked out for every context.
type table struct {
	size             int
	parents, strides []int
	// better and depth are by row and value: the values preferred to it, and
	// the length of the longest chain of those.
	better []set
	depth  []uint8
	// tied is by row and value too: those that a statement puts in one tier with it.
	tied []set
}

// at returns where an outcome's row begins in better and depth.
func (t *table) at(outcome Outcome) int {
	row := 0
	for i, parent := range t.parents {
		row += outcome[parent] * t.strides[i]
	}
	return row * t.size
}

// isWhole reports whether the row that begins at a place orders, or ties, every
// two values.
func (t *table) isWhole(at int) bool {
	for b := range t.size {
		for a := range b {
			if !t.better[at+a].Has(b) && !t.better[at+b].Has(a) && !t.tied[at+a].Has(b) {
				return false
			}
		}
	}
	return true
}

// tabulate returns the table of each attribute. It works them out once.
func (n *Net) tabulate() ([]*table, error) {
	n.cache.once.Do(func() {
		for attribute := range n.attributes {
			t, err := n.table(attribute)
			if n.cache.err = err; err != nil {
				return
			}
			n.cache.tables = append(n.cache.tables, t)
		}
	})
	return n.cache.tables, n.cache.err
}

func (n *Net) table(attribute int) (*table, error) {
	t, rows := &table{size: len(n.attributes[attribute].Values), parents: n.Parents(attribute)}, 1
	for _, parent := range t.parents {
		t.strides = append(t.strides, rows)
		if rows *= len(n.attributes[parent].Values); rows*t.size > maxTableCells {
			return nil, fmt.Errorf("%q depends on too many others: its table would pass the limit of %d cells", n.attributes[attribute].Name, maxTableCells)
		}
	}
	t.better, t.depth, t.tied = make([]set, rows*t.size), make([]uint8, rows*t.size), make([]set, rows*t.size)
	for _, r := range n.rules[attribute] {
		context, free := make(Outcome, len(n.attributes)), slices.Clone(t.parents)
		for _, c := range r.when {
			context[c.attribute] = c.value
			free = slices.DeleteFunc(free, func(parent int) bool { return parent == c.attribute })
		}
		for more := true; more; more = n.advance(context, free) {
			at := t.at(context)
			ranking(t.better[at : at+t.size]).add(r)
			for _, tier := range r.tiers {
				for value := range tier.All() {
					t.tied[at+value] |= tier
				}
			}
		}
	}
	for at := 0; at < len(t.better); at += t.size {
		copy(t.depth[at:], ranking(t.better[at:at+t.size]).depths())
	}
	return t, nil
}

// advance steps through the combinations of some attributes' values, and
// reports false once it is back at their first values.
func (n *Net) advance(outcome Outcome, attributes []int) bool {
	for _, attribute := range slices.Backward(attributes) {
		if outcome[attribute]++; outcome[attribute] < len(n.attributes[attribute].Values) {
			return true
		}
		outcome[attribute] = 0
	}
	return false
}

// bestFirst lists the values so that none follows a worse one.
func (better ranking) bestFirst() []int {
	values := make([]int, len(better))
	for value := range values {
		values[value] = value
	}
	slices.SortStableFunc(values, func(a, b int) int { return better[a].Size() - better[b].Size() })
	return values
}

func (better ranking) depths() []uint8 {
	depths := make([]uint8, len(better))
	for _, value := range better.bestFirst() {
		for above := range better[value].All() {
			depths[value] = max(depths[value], depths[above]+1)
		}
	}
	return depths
}

// outcomeSet numbers outcomes in the order in which they are added.
type outcomeSet struct {
	numbers map[string]int32
	keys    []string
	scratch []byte
}

func (s *outcomeSet) key(outcome Outcome) []byte {
	s.scratch = s.scratch[:0]
	for _, value := range outcome {
		s.scratch = append(s.scratch, byte(value))
	}
	return s.scratch
}

func (s *outcomeSet) find(outcome Outcome) (number int32, known bool) {
	number, known = s.numbers[string(s.key(outcome))]
	return number, known
}

func (s *outcomeSet) add(outcome Outcome) (number int32, isNew bool) {
	if number, known := s.find(outcome); known {
		return number, false
	}
	if s.numbers == nil {
		s.numbers = map[string]int32{}
	}
	key := string(s.scratch)
	s.numbers[key], s.keys = int32(len(s.keys)), append(s.keys, key)
	return int32(len(s.keys) - 1), true
}

// load copies a numbered outcome into another.
func (s *outcomeSet) load(number int32, into Outcome) Outcome {
	for i := range into {
		into[i] = int(s.keys[number][i])
	}
	return into
}
