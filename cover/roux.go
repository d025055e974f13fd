package cover

// roux doubles the columns of an array of strength 3, given one of strength 2
// on the same columns (Roux; Chateauneuf and Kreher for more than two values).
// The triples cover whatever gives twin columns equal values, and the shifted
// pairs the rest.
func roux(triples, pairs [][]int, values int) [][]int {
	columns := 2 * len(triples[0])
	rows := tabulate(len(triples), columns, func(r, c int) int { return triples[r][c/2] })
	for shift := 1; shift < values; shift++ {
		rows = append(rows, tabulate(len(pairs), columns, func(r, c int) int {
			return (pairs[r][c/2] + c%2*shift) % values
		})...)
	}
	return rows
}
