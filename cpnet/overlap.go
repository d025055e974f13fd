package cpnet

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sonde/sonde/cpnet/internal/cpt"
)

// maxSteps bounds the searches that an unlucky net makes exponential.
const maxSteps = 5_000_000

// overlapCheck looks for a context in which the statements on one attribute,
// taken together, prefer a value to itself.
type overlapCheck struct {
	net       *Net
	attribute int
	context   Outcome // partial
	steps     int
}

func (n *Net) checkOverlaps(attribute int) error {
	check := overlapCheck{net: n, attribute: attribute, context: slices.Repeat(Outcome{unset}, len(n.attributes))}
	return check.search(n.rules[attribute])
}

// search splits the context on one parent after another, until the rules that
// may still apply could all hold at once, or those that do apply cannot.
func (c *overlapCheck) search(rules []rule) error {
	attribute := c.net.attributes[c.attribute]
	if c.steps += len(rules); c.steps > maxSteps {
		cause := fmt.Errorf("the conditions on %q overlap in too many ways to check that they agree", attribute.Name)
		return &InputError{Attribute: -1, Statement: rules[0].statement, Cause: cause}
	}
	possible, certain := make(cpt.Ranking, len(attribute.Values)), make(cpt.Ranking, len(attribute.Values))
	parent := unset
	for _, r := range rules {
		possible.Add(r.tiers)
		if at := slices.IndexFunc(r.when, func(w condition) bool { return c.context[w.attribute] == unset }); at >= 0 {
			parent = r.when[at].attribute
			continue
		}
		certain.Add(r.tiers)
		if values := certain.Circular(); values != 0 {
			return &InputError{Attribute: -1, Statement: r.statement, Cause: c.describe(values)}
		}
	}
	if possible.Circular() == 0 {
		return nil
	}
	for value := range c.net.attributes[parent].Values {
		c.context[parent] = value
		excluded := func(r rule) bool {
			return slices.ContainsFunc(r.when, func(w condition) bool { return w.attribute == parent && w.value != value })
		}
		if err := c.search(slices.DeleteFunc(slices.Clone(rules), excluded)); err != nil {
			return err
		}
	}
	c.context[parent] = unset
	return nil
}

func (c *overlapCheck) describe(circular set) error {
	attribute := c.net.attributes[c.attribute]
	var values []string
	for value := range circular.All() {
		values = append(values, strconv.Quote(attribute.Values[value]))
	}
	where := ""
	if when := c.net.Assignment(c.context); len(when) > 0 {
		where = " when " + strconv.Quote(when.String())
	}
	return fmt.Errorf("the statements on %q contradict each other%s: they order %s in a circle",
		attribute.Name, where, strings.Join(values, ", "))
}
