package cpnet

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sonde/sonde/cpnet/internal/cpt"
)

// Random returns a complete acyclic net on the given attributes. Each has from
// none to the given number of parents, all of which matter.
func Random(attributes []Attribute, parents int, seed uint64) (*Net, error) {
	spec, err := New(attributes, nil)
	if err != nil {
		return nil, err
	}
	if parents < 0 {
		return nil, errors.New("the number of parents cannot be negative")
	}
	random := rand.New(rand.NewPCG(seed, 0))
	var statements []Statement
	var earlier []int
	for _, attribute := range random.Perm(len(attributes)) {
		random.Shuffle(len(earlier), func(i, j int) { earlier[i], earlier[j] = earlier[j], earlier[i] })
		var above []int
		if len(attributes[attribute].Values) > 1 {
			above = slices.Sorted(slices.Values(earlier[:random.IntN(min(parents, len(earlier))+1)]))
			earlier = append(earlier, attribute)
		}
		table, err := spec.randomTable(attribute, above, random)
		if err != nil {
			return nil, err
		}
		statements = append(statements, table...)
	}
	return New(attributes, statements)
}

// maxRandomRows bounds the statements on one attribute of a random net.
const maxRandomRows = 20_000

func (n *Net) randomTable(attribute int, parents []int, random *rand.Rand) ([]Statement, error) {
	values := n.attributes[attribute].Values
	for {
		var statements []Statement
		context := slices.Repeat(Outcome{unset}, len(n.attributes))
		for _, parent := range parents {
			context[parent] = 0
		}
		for more := true; more; more = cpt.Advance(context, parents, n.size) {
			statement := Statement{Attribute: n.attributes[attribute].Name, When: n.Assignment(context)}
			for _, value := range random.Perm(len(values)) {
				statement.Order = append(statement.Order, []string{values[value]})
			}
			if statements = append(statements, statement); len(statements) > maxRandomRows {
				return nil, fmt.Errorf("a table would have more than the limit of %d rows; allow fewer parents or values", maxRandomRows)
			}
		}
		drawn, err := New(n.attributes, statements)
		if err != nil {
			return nil, err
		}
		t, err := drawn.table(attribute)
		if err != nil {
			return nil, err
		}
		if _, idle := drawn.scanTable(attribute, t); idle.On == nil {
			return statements, nil
		}
	}
}
