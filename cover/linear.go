package cover

import "slices"

// linearRows has a column for each point and a row for each linear form, the
// zero form first. Linearly independent points show every combination.
func linearRows(f field, points [][]int) [][]int {
	return tabulate(power(f.order, len(points[0])), len(points), func(form, c int) int {
		sum := 0
		for _, x := range points[c] {
			sum = f.add(sum, f.mul(form%f.order, x))
			form /= f.order
		}
		return sum
	})
}

// bush returns Bush's orthogonal array, or nil if the field has too few points.
func bush(f field, columns, strength int) [][]int {
	points := tabulate(f.order, strength, func(x, degree int) int {
		y := 1
		for range degree {
			y = f.mul(y, x)
		}
		return y
	})
	infinity := make([]int, strength)
	infinity[strength-1] = 1
	points = append(points, infinity)
	if strength == 3 && f.prime == 2 {
		points = append(points, []int{0, 1, 0}) // the conic's nucleus
	}
	if len(points) < columns {
		return nil
	}
	return linearRows(f, points[:columns])
}

// stackedPlanes covers up to q*q+q+1 columns at strength 3 in 2*q*q*q-1 rows, or
// returns nil. It lays the projective plane over the columns forwards and then
// backwards; no three columns are on a line both times (Raaphorst, Moura and
// Stevens).
func stackedPlanes(f field, columns int) [][]int {
	if columns > f.order*f.order+f.order+1 {
		return nil
	}
	points := singerCycle(f)
	forwards := linearRows(f, points[:columns])
	slices.Reverse(points)
	return append(forwards, linearRows(f, points[:columns])[1:]...)
}

// singerCycle lists the points of the projective plane as powers of x modulo a
// cubic, trying cubics until the powers reach them all.
func singerCycle(f field) [][]int {
	q := f.order
	for cubic := 0; ; cubic++ {
		a, b, c := cubic%q, cubic/q%q, cubic/(q*q)+1
		var points [][]int
		for p := []int{1, 0, 0}; len(points) == 0 || p[1] != 0 || p[2] != 0; {
			points = append(points, p)
			p = []int{f.mul(c, p[2]), f.add(p[0], f.mul(b, p[2])), f.add(p[1], f.mul(a, p[2]))}
		}
		if len(points) == q*q+q+1 {
			return points
		}
	}
}

// pairProduct covers columns at strength 2 by a product of n orthogonal arrays
// that share their q constant rows. Each column is a word of n slopes, at most
// one of them infinite, so q*q+2*q columns take 2*q*q-q rows.
func pairProduct(f field, columns int) [][]int {
	q := f.order
	words := slopeWords(q, columns)
	rows := tabulate(q, columns, func(intercept, c int) int {
		if slices.Contains(words[c], q) {
			return 0
		}
		return intercept
	})
	for factor := range words[0] {
		rows = append(rows, tabulate(q*q-q, columns, func(r, c int) int {
			intercept, x := r%q, r/q+1
			if slope := words[c][factor]; slope < q {
				return f.add(intercept, f.mul(slope, x))
			}
			return x
		})...)
	}
	return rows
}

// slopeWords returns count different words over 0..q, as short as can be, none
// with q twice.
func slopeWords(q, count int) [][]int {
	words := [][]int{nil}
	for len(words) < count {
		var longer [][]int
		for slope := range q + 1 {
			for _, word := range words {
				if slope < q || !slices.Contains(word, q) {
					longer = append(longer, append(slices.Clone(word), slope))
				}
			}
		}
		words = longer
	}
	return words[:count]
}
