package catalogue_test

import (
	"fmt"
	"log"

	"github.com/sonde/sonde/catalogue"
	"github.com/sonde/sonde/netfile"
)

// Rank laptops for someone who wants a low price, and a large screen only on a heavy machine.
func Example() {
	net, _, err := netfile.Read("testdata/mine.yaml")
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
}
