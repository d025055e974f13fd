package cover

import (
	"cmp"
	"slices"
)

// A symmetry is a group that permutes the columns and values of a uniform shape.
// An array with that symmetry is the images of a few starter rows, which are far
// easier to search for than the whole.
type symmetry struct {
	columns, values int
	block           int     // columns rotate in blocks of this many; one left over stays put
	relabelings     [][]int // a group of permutations of the values
	twisted         bool    // each turn of the columns relabels too, instead of either alone
	given           [][]int // rows that cover the small orbits more cheaply than starters do
}

// An action is an element of a symmetry.
type action struct {
	turns   int
	relabel []int
}

// symmetries lists the groups worth trying for s, fewest blocks first: a large
// shape has time for only some of them.
func symmetries(s shape) (list []symmetry) {
	for k := s.columns(); k <= min(s.columns()+spareColumns, maxColumns); k++ {
		onValues := valueSymmetries(k, s.largest(), s.strength)
		for block := k; block > k-s.columns(); block-- {
			if k%block > 1 {
				continue
			}
			for _, g := range onValues {
				g.block = block
				if g.order() > 1 && (!g.twisted || gcd(block, len(g.relabelings)) > 1) {
					list = append(list, g)
				}
			}
		}
	}
	slices.SortStableFunc(list, func(a, b symmetry) int { return cmp.Compare(a.columns/a.block, b.columns/b.block) })
	return list
}

// valueSymmetries lists the ways to act on values, leaving the block unset.
func valueSymmetries(columns, values, strength int) (list []symmetry) {
	constant := func(rows int) [][]int { return tabulate(rows, columns, func(r, _ int) int { return r }) }
	add := func(relabelings, given [][]int, twisted bool) {
		list = append(list, symmetry{columns: columns, values: values, relabelings: relabelings, given: given, twisted: twisted})
	}
	if f := fieldFrom(values); f.order == values && values > 2 {
		add(affineMaps(f), constant(values), false)
	}
	for fixed := range min(3, values-1) {
		given := constant(fixed)
		if fixed == 2 && strength == 2 {
			given = binaryPairs(columns)
		}
		add(rotations(values, fixed), given, false)
		add(rotations(values, fixed), given, true)
	}
	add(rotations(values, 0), constant(values), false)
	identity := rotations(values, values-1)
	add(identity, constant(1), false)
	add(identity, constant(values), false)
	return list
}

// rotations returns the cyclic group on all values but the first few.
func rotations(values, fixed int) [][]int {
	return tabulate(values-fixed, values, func(turns, value int) int {
		if value < fixed {
			return value
		}
		return fixed + (value-fixed+turns)%(values-fixed)
	})
}

// affineMaps returns the group of maps a*x+b.
func affineMaps(f field) [][]int {
	return tabulate(f.order*(f.order-1), f.order, func(i, x int) int {
		return f.add(f.mul(i/f.order+1, x), i%f.order)
	})
}

func (g symmetry) order() int {
	if g.twisted {
		return g.block * len(g.relabelings) / gcd(g.block, len(g.relabelings))
	}
	return g.block * len(g.relabelings)
}

func (g symmetry) actions() []action {
	list := make([]action, g.order())
	for i := range list {
		relabeling := i / g.block
		if g.twisted {
			relabeling = i % len(g.relabelings)
		}
		list[i] = action{i % g.block, g.relabelings[relabeling]}
	}
	return list
}

func (g symmetry) apply(a action, c cell) cell {
	if start := c.column - c.column%g.block; start+g.block <= g.columns {
		c.column = start + (c.column+a.turns)%g.block
	}
	return cell{c.column, a.relabel[c.value]}
}

// develop returns the whole array: the given rows and every image of the starters.
func (g symmetry) develop(starters [][]int) [][]int {
	rows := slices.Clone(g.given)
	for _, a := range g.actions() {
		for _, starter := range starters {
			row := make([]int, g.columns)
			for column, value := range starter {
				image := g.apply(a, cell{column, value})
				row[image.column] = image.value
			}
			rows = append(rows, row)
		}
	}
	return rows
}
