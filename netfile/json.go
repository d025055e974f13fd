package netfile

import (
	"strings"

	"github.com/sonde/sonde/cpnet"
)

func jsonText(net *cpnet.Net) string {
	style := flowStyle(quote)
	var attributes, preferences []string
	for _, attribute := range net.Attributes() {
		attributes = append(attributes, quote(attribute.Name)+": "+style.list(attribute.Values))
	}
	for _, statements := range tables(net) {
		var rows []string
		for _, statement := range statements {
			rows = append(rows, "{"+style.statement(statement)+"}")
		}
		preferences = append(preferences, quote(statements[0].Attribute)+": ["+jsonLines(rows, 3)+"]")
	}
	parts := []string{`"attributes": {` + jsonLines(attributes, 2) + "}"}
	dependsOn, forbidden := style.constraints(net)
	if dependsOn != nil {
		parts = append(parts, `"depends_on": {`+jsonLines(dependsOn, 2)+"}")
	}
	if forbidden != nil {
		parts = append(parts, `"forbidden": [`+jsonLines(forbidden, 2)+"]")
	}
	if names := net.Unverified(); names != nil {
		parts = append(parts, `"unverified": `+style.list(names))
	}
	if preferences != nil {
		parts = append(parts, `"preferences": {`+jsonLines(preferences, 2)+"}")
	}
	return "{" + jsonLines(parts, 1) + "}\n"
}

// jsonLines lays out what stands between two brackets, one item a line.
func jsonLines(items []string, depth int) string {
	outer := "\n" + strings.Repeat("  ", depth-1)
	inner := outer + "  "
	return inner + strings.Join(items, ","+inner) + outer
}
