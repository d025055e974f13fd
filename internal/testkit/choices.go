package testkit

import "pgregory.net/rapid"

// Choices is what a generator of cases draws on. A property passes [Draws], so that a failure shrinks.
// A test of an average or a rate passes a *rand.Rand, since rapid favours small and extreme values.
type Choices interface {
	// IntN returns a number from 0 to n-1.
	IntN(n int) int
	// Perm returns the numbers from 0 to n-1 in some order.
	Perm(n int) []int
}

// Draws returns choices that rapid makes.
func Draws(t *rapid.T) Choices { return draws{t} }

type draws struct{ t *rapid.T }

func (d draws) IntN(n int) int { return rapid.IntRange(0, n-1).Draw(d.t, "choice") }

func (d draws) Perm(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return rapid.Permutation(numbers).Draw(d.t, "order")
}
