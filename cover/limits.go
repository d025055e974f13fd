package cover

import "fmt"

const (
	maxColumns = 64
	maxValues  = 64
	// maxCombinations bounds the rows, and maxTuples the time to make them.
	maxCombinations = 100_000
	maxTuples       = 10_000_000
)

func checkArguments(sizes []int, strength int) error {
	if strength < 0 {
		return fmt.Errorf("cover: strength %d is negative", strength)
	}
	if len(sizes) > maxColumns {
		return fmt.Errorf("cover: %d columns are too many: the limit is %d", len(sizes), maxColumns)
	}
	for c, size := range sizes {
		if size < 1 || size > maxValues {
			return fmt.Errorf("cover: column %d has %d values: it needs 1 to %d", c, size, maxValues)
		}
	}
	return nil
}

func checkSize(s shape) error {
	if s.combinations() > maxCombinations {
		return fmt.Errorf("cover: strength %d on these columns needs more rows than the limit of %d: lower the strength",
			s.strength, maxCombinations)
	}
	if s.tuples() > maxTuples {
		return fmt.Errorf("cover: strength %d on %d columns of up to %d values has more combinations to cover "+
			"than the limit of %d: lower the strength",
			s.strength, s.columns(), s.largest(), maxTuples)
	}
	return nil
}
