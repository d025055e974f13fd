package theory

import (
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/sonde/sonde/cover"
)

// Nets is the class of complete acyclic CP-nets of one shape. Its instances are
// the pairs of outcomes that differ in one attribute.
type Nets struct {
	Attributes int `json:"attributes"`
	Values     int `json:"values"`
	Parents    int `json:"parents"`
}

// Figure is a parameter that lies between two bounds.
type Figure struct {
	Lower *big.Int `json:"lower"`
	Upper *big.Int `json:"upper"`
	Exact bool     `json:"exact"`
}

func between(lower, upper *big.Int) Figure { return Figure{lower, upper, lower.Cmp(upper) == 0} }

// Bounds is Table 2 of the CP-net paper, with its Theorem 5 corrected.
type Bounds struct {
	// Size is the number of nets, or nil if it is too long to write.
	Size *big.Int `json:"size"`
	// Statements is the most that one net has.
	Statements *big.Int `json:"statements"`
	VCD        Figure   `json:"vcd"`
	TD         Figure   `json:"td"`
	RTD        Figure   `json:"rtd"`
	SDC        Figure   `json:"sdc"`
	OPT        Figure   `json:"opt"`
}

// maxShape keeps every figure to about a million digits.
const maxShape = 100_000

func (s Nets) check() error {
	if s.Attributes < 1 || s.Values < 2 || s.Parents < 0 || s.Parents >= s.Attributes || max(s.Attributes, s.Values) > maxShape {
		return fmt.Errorf("a class needs 1 to %d attributes, 2 to %[1]d values, and fewer parents than attributes", maxShape)
	}
	return nil
}

func number(n int) *big.Int { return big.NewInt(int64(n)) }

func power(base *big.Int, exponent int) *big.Int {
	return new(big.Int).Exp(base, number(exponent), nil)
}

func choose(n, k int) *big.Int { return new(big.Int).Binomial(int64(n), int64(k)) }

func product(factors ...*big.Int) *big.Int {
	result := number(1)
	for _, factor := range factors {
		result.Mul(result, factor)
	}
	return result
}

func plus(a, b *big.Int) *big.Int { return new(big.Int).Add(a, b) }

func sign(i int) *big.Int { return number(1 - i%2*2) }

// Bounds returns what is known of the class by formula.
func (s Nets) Bounds() (Bounds, error) {
	if err := s.check(); err != nil {
		return Bounds{}, err
	}
	n, m, k := s.Attributes, s.Values, s.Parents
	rows, orders := power(number(m), k), new(big.Int).MulRange(1, int64(m))
	b := Bounds{Statements: plus(product(number(n-k), rows), new(big.Int).Div(plus(rows, number(-1)), number(m-1)))}
	// No learner makes more mistakes than the logarithm of the class's size.
	halvings := plus(product(b.Statements, number(plus(orders, number(-1)).BitLen())), number(n*k*bits.Len(uint(n))))
	if n <= 64 && halvings.Cmp(number(200_000)) < 0 {
		b.Size = s.size(orders)
		halvings = number(b.Size.BitLen() - 1)
	}
	links := product(number(m-1), b.Statements)
	b.RTD, b.SDC, b.VCD = between(links, links), between(links, links), between(links, halvings)
	if k == 0 || k == n-1 {
		b.VCD = b.RTD
	}
	// One order takes 1, 2, 4 and 6 mistakes for 2 to 5 values, and one more
	// at least for each further value.
	perOrder := []int{2: 1, 2, 4, 6}[min(m, 5)] + max(0, m-5)
	b.OPT = between(product(number(perOrder), b.Statements), halvings)
	fewest, most := s.coveringRows(rows)
	b.TD = between(product(number(n*(m-1)), fewest), product(number(n*(m-1)), most))
	return b, nil
}

// coveringRows bounds the smallest covering array of the class's strength on all
// attributes but one.
func (s Nets) coveringRows(combinations *big.Int) (fewest, most *big.Int) {
	if s.Parents <= 1 || s.Parents >= s.Attributes-2 {
		return combinations, combinations
	}
	sizes := slices.Repeat([]int{s.Values}, s.Attributes-1)
	if array, err := cover.Array(sizes, s.Parents); err == nil {
		return number(cover.LowerBound(sizes, s.Parents)), number(len(array))
	}
	// That many random rows leave, on average, less than one combination out.
	sets := choose(s.Attributes-1, s.Parents)
	factor := slices.MinFunc([]*big.Int{sets, number(product(sets, combinations).BitLen())}, (*big.Int).Cmp)
	return combinations, product(combinations, factor)
}

// size counts the nets, by inclusion and exclusion over those attributes on
// which none depends.
func (s Nets) size(orders *big.Int) *big.Int {
	tables := make([]*big.Int, s.Parents+1) // on so many parents, all of which matter
	for j := range tables {
		tables[j] = number(0)
		for idle := range j + 1 {
			tables[j].Add(tables[j], product(sign(idle), choose(j, idle), power(orders, int(math.Pow(float64(s.Values), float64(j-idle))))))
		}
	}
	nets := []*big.Int{number(1)}
	for n := 1; n <= s.Attributes; n++ {
		total := number(0)
		for leaves := 1; leaves <= n; leaves++ {
			each := number(0)
			for j := range min(s.Parents, n-leaves) + 1 {
				each.Add(each, product(choose(n-leaves, j), tables[j]))
			}
			total.Add(total, product(sign(leaves+1), choose(n, leaves), power(each, leaves), nets[n-leaves]))
		}
		nets = append(nets, total)
	}
	return nets[s.Attributes]
}

// Class lists the nets, if there are no more than Measure takes.
func (s Nets) Class() (Class, error) {
	b, err := s.Bounds()
	if err != nil {
		return Class{}, err
	}
	if b.Size == nil || b.Size.Cmp(number(maxConcepts)) > 0 {
		size := fmt.Sprintf("at least 2^%v", b.VCD.Lower)
		if b.Size != nil && b.Size.BitLen() < 200 {
			size = b.Size.String()
		}
		return Class{}, fmt.Errorf("the class has %.60s nets, and the limit for exact figures is %d", size, maxConcepts)
	}
	sizes := slices.Repeat([]int{s.Values}, s.Attributes)
	swaps := swapsOf(sizes)
	if swaps == nil {
		return Class{}, fmt.Errorf("the class has %v nets, but more than the limit of %d instances", b.Size, maxInstances)
	}
	return Class{len(swaps), enumerate(sizes, s.Parents, swaps, maxConcepts)}, nil
}
