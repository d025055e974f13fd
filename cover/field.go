package cover

// A field is GF(order). An element's digits in base prime are the coefficients
// of a polynomial.
type field struct {
	order, prime int
	exp, log     []int // powers of a generator, and their inverse; log[0] is 0
}

// fieldFrom returns the smallest field with at least n elements, for n >= 2.
func fieldFrom(n int) field {
	for ; ; n++ {
		prime := 2
		for n%prime != 0 {
			prime++
		}
		rest := n
		for rest%prime == 0 {
			rest /= prime
		}
		if rest == 1 {
			return newField(n, prime)
		}
	}
}

// newField tries each value for x^degree until the powers of x run through
// every nonzero element.
func newField(order, prime int) field {
	f := field{order: order, prime: prime, log: make([]int, order)}
	for overflow := 1; ; overflow++ {
		f.exp = f.exp[:0]
		for e := 1; len(f.exp) < order; {
			f.log[e] = len(f.exp)
			f.exp = append(f.exp, e)
			shifted := e * prime
			e = shifted % order
			for range shifted / order {
				e = f.add(e, overflow)
			}
			if e == 1 {
				break
			}
		}
		if len(f.exp) == order-1 {
			f.log[0] = 0
			return f
		}
	}
}

func (f field) add(a, b int) int {
	sum := 0
	for place := 1; place < f.order; place *= f.prime {
		sum += (a/place + b/place) % f.prime * place
	}
	return sum
}

func (f field) sub(a, b int) int { return f.add(a, f.mul(f.prime-1, b)) }

func (f field) mul(a, b int) int {
	if a == 0 || b == 0 {
		return 0
	}
	return f.exp[(f.log[a]+f.log[b])%(f.order-1)]
}
