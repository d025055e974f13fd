package catalogue

import (
	"slices"
	"testing"

	"github.com/sonde/sonde/internal/textio"
)

func TestAColumnDecidesWhatItsCommasMean(t *testing.T) {
	for _, column := range []struct {
		cells []string
		want  []float64
		noted bool
	}{
		{[]string{"950", "$12,500", "1,200,000.5"}, []float64{950, 12500, 1200000.5}, true},
		{[]string{"1,250", "1,5", "12.500,75 €"}, []float64{1.25, 1.5, 12500.75}, true},
		{[]string{"0,125", "12 500", "13'000,5"}, []float64{0.125, 12500, 13000.5}, false},
		{[]string{"1.250", "7%"}, []float64{1.25, 7}, false},
	} {
		file := &textio.File{}
		if got := notationOf(file, "price", column.cells).numbers(column.cells); !slices.Equal(got, column.want) || column.noted != (file.Notes != nil) {
			t.Errorf("%q: got %v, with the notes %q", column.cells, got, file.Notes)
		}
	}
}
