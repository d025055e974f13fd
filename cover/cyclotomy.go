package cover

const paleyColumns = 11

// paley returns the Hadamard matrix of order 12 without its constant column: an
// optimal binary array of strength 3 on 6 to 11 columns. Larger Hadamard
// matrices lose to Roux doubling.
func paley() [][]int {
	f := fieldFrom(paleyColumns)
	return tabulate(f.order+1, f.order, func(r, c int) int {
		if r == f.order {
			return 1
		}
		return f.log[f.sub(c, r)] % 2
	})
}

// cyclotomy generalises Paley's matrix to more values, which must divide the
// field's order less one. It has order+1 columns, and is a covering array, or
// nearly one, for some fields only: the caller must complete it.
func cyclotomy(f field, values int) [][]int {
	return tabulate(f.order*values, f.order+1, func(r, c int) int {
		x, shift := r/values, r%values
		if c == f.order {
			return shift
		}
		return (f.log[f.sub(c, x)] + shift) % values
	})
}

// completedCyclotomy tries the first few fields that are large enough for x. It
// returns the smallest array below limit rows that a few more rows complete, or
// nil.
func completedCyclotomy(x *tupleIndex, limit int) (best [][]int) {
	v, floor, tries := x.largest(), x.lowerBound(), cyclotomyFields
	for f := fieldFrom(x.columns() - 1); tries > 0 && f.order <= largestField && f.order*v < limit; f = fieldFrom(f.order + 1) {
		if f.order%v != 1 || (f.order+v)*v < floor {
			continue
		}
		if rows := complete(x, x.fit(cyclotomy(f, v)), min(limit, (f.order+cyclotomySlack*v)*v)); rows != nil {
			best, limit = rows, len(rows)
		}
		tries--
	}
	return best
}
