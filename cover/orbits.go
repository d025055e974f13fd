package cover

// orbits sorts tuples into the classes that a symmetry maps onto each other.
type orbits struct {
	of      []int32 // by tuple, its orbit
	members []int32 // the tuples of each orbit in turn
	first   []int32 // by orbit, where its members start; then their total
}

func (o orbits) count() int { return len(o.first) - 1 }

func (o orbits) tuples(orbit int32) []int32 { return o.members[o.first[orbit]:o.first[orbit+1]] }

// singletons returns the orbits under no symmetry: one for each tuple.
func singletons(x *tupleIndex) orbits {
	identity := make([]int32, x.count()+1)
	for i := range identity {
		identity[i] = int32(i)
	}
	return orbits{of: identity[:x.count()], members: identity, first: identity}
}

// orbitsUnder returns the orbits of g, whose shape x must have.
func orbitsUnder(g symmetry, x *tupleIndex) orbits {
	o := orbits{of: make([]int32, x.count()), members: make([]int32, 0, x.count()), first: []int32{0}}
	placed := make([]bool, x.count())
	choose := tabulate(x.strength+1, x.columns(), func(k, n int) int { return binomial(n, k) })
	actions := g.actions()
	var cells []cell
	image := make([]cell, x.strength)
	for tuple := range int32(x.count()) {
		if placed[tuple] {
			continue
		}
		cells = x.cells(x.setOf(tuple), tuple, cells)
		for _, a := range actions {
			for i, c := range cells {
				insertByColumn(image[:i+1], g.apply(a, c))
			}
			set, code := 0, 0
			for i := len(image) - 1; i >= 0; i-- {
				set += choose[i+1][image[i].column] // the rank in colexicographic order
				code = code*g.values + image[i].value
			}
			if other := x.first[set] + int32(code); !placed[other] {
				placed[other] = true
				o.of[other] = int32(o.count())
				o.members = append(o.members, other)
			}
		}
		o.first = append(o.first, int32(len(o.members)))
	}
	return o
}

// insertByColumn adds c to sorted cells whose last place is free.
func insertByColumn(cells []cell, c cell) {
	i := len(cells) - 1
	for ; i > 0 && cells[i-1].column > c.column; i-- {
		cells[i] = cells[i-1]
	}
	cells[i] = c
}
