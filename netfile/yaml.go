package netfile

import (
	"fmt"
	"strings"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/internal/lazy"
)

func yamlText(net *cpnet.Net) string {
	var out strings.Builder
	style := flowStyle(yamlName)
	out.WriteString("attributes:\n")
	for _, attribute := range net.Attributes() {
		fmt.Fprintf(&out, "  %s: %s\n", yamlName(attribute.Name), style.list(attribute.Values))
	}
	dependsOn, forbidden := style.constraints(net)
	if dependsOn != nil {
		fmt.Fprintf(&out, "depends_on:\n  %s\n", strings.Join(dependsOn, "\n  "))
	}
	if forbidden != nil {
		fmt.Fprintf(&out, "forbidden:\n  - %s\n", strings.Join(forbidden, "\n  - "))
	}
	if names := net.Unverified(); names != nil {
		fmt.Fprintf(&out, "# These may be incomplete, or depend on more than is shown.\nunverified: %s\n", style.list(names))
	}
	for i, statements := range tables(net) {
		if i == 0 {
			out.WriteString("preferences:\n")
		}
		fmt.Fprintf(&out, "  %s:\n", yamlName(statements[0].Attribute))
		for _, statement := range statements {
			if len(statement.When) == 0 {
				fmt.Fprintf(&out, "    - %s\n", style.statement(statement))
			} else {
				fmt.Fprintf(&out, "    - {%s}\n", style.statement(statement))
			}
		}
	}
	return out.String()
}

var (
	plainName = lazy.Regexp(`^\pL[\pL\pN_./-]*( [\pL\pN][\pL\pN_./-]*)*$`)
	// keyword matches what other programs would read as a boolean or as null.
	keyword = lazy.Regexp(`(?i)^(y|n|yes|no|on|off|true|false|null)$`)
)

func yamlName(name string) string {
	if plainName().MatchString(name) && !keyword().MatchString(name) {
		return name
	}
	return quote(name)
}
