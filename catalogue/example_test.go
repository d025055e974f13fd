package catalogue_test

import (
	"fmt"
	"log"

	"github.com/sonde/sonde/catalogue"
	"github.com/sonde/sonde/netfile"
)

// Rank laptops for someone who wants a low price, and a large screen only on a heavy machine.
func Example() {
	net, err := netfile.Read("testdata/mine.yaml")
	if err != nil {
		log.Fatal(err)
	}
	laptops, _, err := catalogue.Read("testdata/laptops.csv", net)
	if err != nil {
		log.Fatal(err)
	}
	for _, row := range laptops.Rows {
		if row.Rank == 0 {
			fmt.Println(row.Cells[0], "has no rank:", row.Problem)
		} else {
			fmt.Println(row.Rank, row.Cells)
		}
	}
	// Output:
	// 1 [Elm light small 800]
	// 2 [Ash light small 950]
	// 3 [Cedar light large 1400]
	// 4 [Birch heavy large 700]
	// 5 [Oak heavy large 1100]
	// 6 [Fir heavy small 1250]
	// Yew has no rank: screen is empty
}

func ExampleDraft() {
	spec, notes, err := catalogue.Draft("testdata/laptops.csv", nil, catalogue.Sizes{Values: 3, Bins: 2})
	if err != nil {
		log.Fatal(err)
	}
	for _, attribute := range spec.Attributes() {
		fmt.Printf("%s: %q\n", attribute.Name, attribute.Values)
	}
	fmt.Println(notes[0])
	// Output:
	// weight: ["light" "heavy"]
	// screen: ["small" "large"]
	// price: ["under 950" "950 or more"]
	// testdata/laptops.csv: left out "model", which seems to name the rows
}
