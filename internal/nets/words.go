package nets

import (
	"fmt"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/elicit"
	"github.com/sonde/sonde/internal/phrase"
	"github.com/sonde/sonde/internal/view"
)

// Sentences returns a net's preferences, each with its full stop.
func Sentences(net *cpnet.Net) (sentences []string) {
	for _, sentence := range net.Sentences() {
		sentences = append(sentences, sentence+".")
	}
	return sentences
}

// DescribeUnverified names the attributes that may have further parents, if there are any.
func DescribeUnverified(d *view.Doc, names []string) {
	if len(names) > 0 {
		d.Warning("Unverified, so it may yet depend on more than is shown: %s", phrase.SomeOf(names, 12))
	}
}

// DescribeGaps names the orders that are not known, if there are any.
func DescribeGaps(d *view.Doc, unknown []elicit.Gap) {
	var gaps []string
	for _, gap := range unknown {
		text := gap.Attribute
		if len(gap.When) > 0 {
			text += fmt.Sprintf(" (with %s)", gap.When)
		}
		gaps = append(gaps, text)
	}
	if len(gaps) > 0 {
		d.Warning("Unknown, wholly or in part: %s", phrase.SomeOf(gaps, 12))
	}
}
