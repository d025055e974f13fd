package catalogue

import (
	"strings"
	"testing"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/internal/textio"
)

// FuzzCatalogue wants no row lost, whatever is drafted from the same table.
func FuzzCatalogue(f *testing.F) {
	f.Add("name,body,price\nA,van,$900\nB,Van,\"12,500\"\nC,suv,\nD,cab,31000\nE,bus,POA\nF,van,4.5\n")
	f.Add("Offers\n\nsize;cost\nS;1,5\nL;2\nM;7\n")
	f.Fuzz(func(t *testing.T, text string) {
		file, err := textio.Read("f", strings.NewReader(text))
		if err != nil {
			return
		}
		attributes, err := Draft(file, nil, Sizes{Values: 3, Bins: 2})
		if err != nil {
			return
		}
		spec, err := cpnet.New(attributes, nil)
		if err != nil {
			return
		}
		options, err := Read(file, spec)
		if err != nil {
			return
		}
		if table, _ := file.Table(options.Header...); table != nil && len(options.Rows) != len(table.Rows) {
			t.Errorf("%d rows of %d", len(options.Rows), len(table.Rows))
		}
	})
}
