package cpnet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sonde/sonde/internal/naming"
	"github.com/sonde/sonde/internal/smallset"
)

// Outcome holds, for each attribute of a net, the position of its value.
type Outcome []int

// set holds positions of attributes, or of one attribute's values.
type set = smallset.Set

// unset stands for the value of an attribute that has none yet.
const unset = -1

// Setting gives one attribute a value.
type Setting struct {
	Attribute, Value string
}

// Assignment gives values to some attributes, by name. In JSON it is an object
// with its keys in the same order.
type Assignment []Setting

// String returns the form "main=fish,wine=red".
func (a Assignment) String() string {
	parts := make([]string, len(a))
	for i, setting := range a {
		parts[i] = setting.Attribute + "=" + setting.Value
	}
	return strings.Join(parts, ",")
}

// Assignment names the values of an outcome. It leaves out any position that
// the net does not have.
func (n *Net) Assignment(outcome Outcome) Assignment {
	named := make(Assignment, 0, len(outcome))
	for i, value := range outcome[:min(len(outcome), len(n.attributes))] {
		if attribute := n.attributes[i]; 0 <= value && value < len(attribute.Values) {
			named = append(named, Setting{attribute.Name, attribute.Values[value]})
		}
	}
	return named
}

// Outcome looks up an assignment, which must give every attribute one value.
func (n *Net) Outcome(assignment Assignment) (Outcome, error) {
	outcome, _, err := n.resolve(assignment)
	if err != nil {
		return nil, err
	}
	if missing := slices.Index(outcome, unset); missing >= 0 {
		return nil, fmt.Errorf("no value is given for %q", n.attributes[missing].Name)
	}
	return outcome, nil
}

// resolve leaves unset the attributes that the assignment does not name. It
// returns, beside an error, the name that caused it.
func (n *Net) resolve(assignment Assignment) (partial Outcome, culprit string, err error) {
	partial = slices.Repeat(Outcome{unset}, len(n.attributes))
	for _, setting := range assignment {
		at, err := n.findAttribute(setting.Attribute)
		if err != nil {
			return nil, setting.Attribute, err
		}
		if partial[at] != unset {
			return nil, setting.Attribute, fmt.Errorf("attribute %q is given twice", setting.Attribute)
		}
		if partial[at], err = n.attributes[at].findValue(setting.Value); err != nil {
			return nil, setting.Value, err
		}
	}
	return partial, "", nil
}

// ParseAssignment reads the form "main=fish,wine=red", for some or all of the
// attributes, and returns it in their order. Names are matched against the
// net's own, so they may hold commas and equals signs without quoting.
func (n *Net) ParseAssignment(text string) (Assignment, error) {
	var assignment Assignment
	for strings.TrimSpace(text) != "" {
		setting, rest, err := n.cutSetting(text)
		if err != nil {
			return nil, err
		}
		assignment, text = append(assignment, setting), rest
	}
	partial, _, err := n.resolve(assignment)
	if err != nil {
		return nil, err
	}
	return n.Assignment(partial), nil
}

// cutSetting takes the first setting off the text.
func (n *Net) cutSetting(text string) (setting Setting, rest string, err error) {
	at, rest := cutName(text, n.names(), "=")
	if at < 0 || !strings.HasPrefix(rest, "=") {
		part, _, _ := strings.Cut(text, ",")
		name, _, found := strings.Cut(part, "=")
		if !found {
			return Setting{}, "", fmt.Errorf("%q is not of the form attribute=value", part)
		}
		return Setting{}, "", naming.Unknown("attribute", strings.TrimSpace(name), slices.Values(n.names()))
	}
	attribute, text := n.attributes[at], rest[1:]
	if at, rest = cutName(text, attribute.Values, ","); at < 0 {
		// No value matches, so resolve will name the nearest.
		value, rest, _ := strings.Cut(text, ",")
		return Setting{attribute.Name, strings.TrimSpace(value)}, rest, nil
	}
	return Setting{attribute.Name, attribute.Values[at]}, strings.TrimPrefix(rest, ","), nil
}

// cutName finds the longest name that fills the text up to a separator or the
// end, blanks aside. It returns -1 if none does.
func cutName(text string, names []string, separator string) (at int, rest string) {
	at = -1
	for i, name := range names {
		after, found := strings.CutPrefix(text, name)
		if !found {
			after, found = strings.CutPrefix(strings.TrimLeft(text, " "), name)
		}
		after = strings.TrimLeft(after, " ")
		if found && (after == "" || strings.HasPrefix(after, separator)) && (at < 0 || len(name) > len(names[at])) {
			at, rest = i, after
		}
	}
	return at, rest
}
