package cover

import "math/bits"

// optimal returns a smallest array for s where counting alone gives one, and
// otherwise nil.
func optimal(s shape) [][]int {
	k, t := s.columns(), s.strength
	switch {
	case t <= 1:
		return tabulate(s.combinations(), k, func(r, c int) int { return r % s.sizes[c] })
	case k <= t+1:
		return productWithSum(s)
	case s.largest() == 2 && t == 2:
		return binaryPairs(k)
	case s.largest() == 2 && k == t+2:
		return everyThirdWeight(k)
	}
	return nil
}

// productWithSum lists every combination of the first strength columns. A last
// column holds their sum: being the smallest, it takes all its values as any
// one other column varies.
func productWithSum(s shape) [][]int {
	rows := make([][]int, s.combinations())
	for r := range rows {
		code, sum := r, 0
		for _, size := range s.sizes[:s.strength] {
			rows[r] = append(rows[r], code%size)
			sum += code % size
			code /= size
		}
		if s.columns() > s.strength {
			rows[r] = append(rows[r], sum%s.sizes[s.strength])
		}
	}
	return rows
}

// binaryPairRows returns the fewest rows for binary columns at strength 2
// (Kleitman and Spencer; Katona).
func binaryPairRows(columns int) int {
	n := 4
	for binomial(n-1, (n+1)/2) < columns {
		n++
	}
	return n
}

// binaryPairs puts each column's ones in a different majority of the rows after
// the first. Two such sets meet, and neither holds the other.
func binaryPairs(columns int) [][]int {
	n := binaryPairRows(columns)
	var ones []int
	for set := 0; len(ones) < columns; set += 2 {
		if bits.OnesCount(uint(set)) == (n+1)/2 {
			ones = append(ones, set)
		}
	}
	return tabulate(n, columns, func(r, c int) int { return ones[c] >> r & 1 })
}

// everyThirdWeight covers binary columns at strength columns-2, because the two
// free columns can add 0, 1 or 2 to a row's weight. The rarest weight modulo 3
// is optimal (Johnson and Entringer).
func everyThirdWeight(columns int) [][]int {
	var classes [3][]int
	for word := range 1 << columns {
		weight := bits.OnesCount(uint(word)) % 3
		classes[weight] = append(classes[weight], word)
	}
	words := classes[0]
	for _, class := range classes {
		if len(class) < len(words) {
			words = class
		}
	}
	return tabulate(len(words), columns, func(r, c int) int { return words[r] >> c & 1 })
}
