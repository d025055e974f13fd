package netfile

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/sonde/sonde/cpnet"
)

// flowStyle writes the brackets and braces that YAML and JSON share, given the
// way to write a name.
type flowStyle func(name string) string

func (name flowStyle) list(values []string) string {
	items := make([]string, len(values))
	for i, value := range values {
		items[i] = name(value)
	}
	return "[" + strings.Join(items, ", ") + "]"
}

// statement leaves out the braces around the whole.
func (name flowStyle) statement(s cpnet.Statement) string {
	tiers := make([]string, len(s.Order))
	for i, tier := range s.Order {
		if len(tier) == 1 {
			tiers[i] = name(tier[0])
		} else {
			tiers[i] = name.list(tier)
		}
	}
	order := name("order") + ": [" + strings.Join(tiers, ", ") + "]"
	if len(s.When) == 0 {
		return order
	}
	return name("when") + ": " + name.assignment(s.When) + ", " + order
}

func (name flowStyle) assignment(a cpnet.Assignment) string {
	settings := make([]string, len(a))
	for i, setting := range a {
		settings[i] = name(setting.Attribute) + ": " + name(setting.Value)
	}
	return "{" + strings.Join(settings, ", ") + "}"
}

// constraints returns the items under "depends_on" and under "forbidden".
func (name flowStyle) constraints(net *cpnet.Net) (dependsOn, forbidden []string) {
	for _, dependence := range net.Constraints().DependsOn {
		dependsOn = append(dependsOn, name(dependence.Attribute)+": "+name.list(dependence.On))
	}
	for _, combination := range net.Constraints().Forbidden {
		forbidden = append(forbidden, name.assignment(combination))
	}
	return dependsOn, forbidden
}

// quote writes a string with only the escapes that YAML and JSON both have.
func quote(name string) string {
	var out strings.Builder
	for _, r := range name {
		switch {
		case r == '"' || r == '\\':
			out.WriteString(`\` + string(r))
		case r <= 0xffff && !unicode.IsPrint(r):
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
	}
	return `"` + out.String() + `"`
}

// tables returns the statements of each attribute that has any.
func tables(net *cpnet.Net) [][]cpnet.Statement {
	var tables [][]cpnet.Statement
	for _, statement := range net.Statements() {
		if last := len(tables) - 1; last >= 0 && tables[last][0].Attribute == statement.Attribute {
			tables[last] = append(tables[last], statement)
		} else {
			tables = append(tables, []cpnet.Statement{statement})
		}
	}
	return tables
}
