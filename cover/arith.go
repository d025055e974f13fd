package cover

import "math"

// times multiplies positive numbers, stopping at math.MaxInt.
func times(a, b int) int {
	if a > math.MaxInt/b {
		return math.MaxInt
	}
	return a * b
}

func power(base, exponent int) int {
	n := 1
	for range exponent {
		n = times(n, base)
	}
	return n
}

// binomial returns n choose k, or math.MaxInt where working it out overflows.
func binomial(n, k int) int {
	if k > n {
		return 0
	}
	ways := 1
	for i := range min(k, n-k) {
		if ways = times(ways, n-i); ways == math.MaxInt {
			break
		}
		ways /= i + 1
	}
	return ways
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
