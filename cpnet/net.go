// Package cpnet holds conditional preference networks (CP-nets): statements
// such as "with fish I prefer white wine to red, all else being equal".
//
// A [Net] is built by [New] from attributes and statements, and never changes.
// It may be incomplete, hold ties and be cyclic. A net without statements
// serves as a spec: the attributes to ask about.
//
// Attributes and values are known by name in an [Assignment] and a
// [Statement], and by position in an [Outcome].
package cpnet

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/sonde/sonde/cpnet/internal/cpt"
	"github.com/sonde/sonde/cpnet/internal/rank"
	"github.com/sonde/sonde/internal/naming"
)

// The limits on a net's size.
const (
	MaxAttributes = 64
	MaxValues     = 64 // of one attribute
)

// Attribute is one respect in which outcomes differ.
type Attribute struct {
	Name   string
	Values []string
}

// Net is a CP-net. It is safe for concurrent use.
type Net struct {
	attributes []Attribute
	statements []Statement
	rules      [][]rule // for each attribute
	parents    []set    // for each attribute

	constraints Constraints
	forbidden   []rule
	unverified  set
	cache       *tableCache
}

type tableCache struct {
	once   sync.Once
	tables []*cpt.Table
	err    error

	reasonOnce sync.Once
	reasoner   *rank.Ranker
}

// InputError says which part of the input to [New] is at fault.
type InputError struct {
	// Attribute or Statement is the part's position; the other is -1.
	Attribute, Statement int
	// Name is the attribute or value at fault within that part, if there is one.
	Name  string
	Cause error
}

// Error returns the cause's message.
func (e *InputError) Error() string { return e.Cause.Error() }

// Unwrap returns the cause.
func (e *InputError) Unwrap() error { return e.Cause }

// New returns the net that the statements describe. Statements on one attribute
// whose conditions hold together are united and closed transitively; it is an
// error if they then prefer a value to itself. A fault in one attribute or
// statement is reported as an [*InputError].
func New(attributes []Attribute, statements []Statement) (*Net, error) {
	if len(attributes) == 0 {
		return nil, errors.New("there are no attributes")
	}
	n := &Net{rules: make([][]rule, len(attributes)), parents: make([]set, len(attributes)), cache: &tableCache{}}
	for i, attribute := range attributes {
		if name, err := n.addAttribute(attribute); err != nil {
			return nil, &InputError{Attribute: i, Statement: -1, Name: name, Cause: err}
		}
	}
	for i, statement := range statements {
		if name, err := n.addStatement(statement); err != nil {
			return nil, &InputError{Attribute: -1, Statement: i, Name: name, Cause: err}
		}
	}
	for attribute := range n.attributes {
		if err := n.checkOverlaps(attribute); err != nil {
			return nil, err
		}
	}
	return n, nil
}

// addAttribute returns, beside an error, the name that caused it.
func (n *Net) addAttribute(a Attribute) (culprit string, err error) {
	switch {
	case len(n.attributes) == MaxAttributes:
		return "", fmt.Errorf("more than the limit of %d attributes", MaxAttributes)
	case a.Name == "":
		return "", errors.New("an attribute has no name")
	case !utf8.ValidString(a.Name):
		return "", fmt.Errorf("attribute %q is not UTF-8", a.Name)
	case slices.Contains(n.names(), a.Name):
		return "", fmt.Errorf("attribute %q is listed twice", a.Name)
	case len(a.Values) == 0:
		return "", fmt.Errorf("attribute %q has no values", a.Name)
	case len(a.Values) > MaxValues:
		return "", fmt.Errorf("attribute %q has %d values; the limit is %d", a.Name, len(a.Values), MaxValues)
	}
	for i, value := range a.Values {
		switch {
		case value == "":
			return value, fmt.Errorf("attribute %q has an empty value", a.Name)
		case !utf8.ValidString(value):
			return value, fmt.Errorf("value %q of %q is not UTF-8", value, a.Name)
		case slices.Contains(a.Values[:i], value):
			return value, fmt.Errorf("attribute %q lists the value %q twice", a.Name, value)
		}
	}
	n.attributes = append(n.attributes, Attribute{a.Name, slices.Clone(a.Values)})
	return "", nil
}

// Attributes returns the attributes in their given order. The caller must not
// change them.
func (n *Net) Attributes() []Attribute { return n.attributes }

// Statements returns the statements, grouped by attribute and otherwise in
// their given order. The caller must not change what they hold.
func (n *Net) Statements() []Statement {
	statements := make([]Statement, 0, len(n.statements))
	for _, rules := range n.rules {
		for _, r := range rules {
			statements = append(statements, n.statements[r.statement])
		}
	}
	return statements
}

// Parents returns, in rising order, the positions of the attributes named in
// the conditions of an attribute's statements.
func (n *Net) Parents(attribute int) []int {
	if attribute < 0 || attribute >= len(n.parents) {
		return nil
	}
	return slices.Collect(n.parents[attribute].All())
}

// Acyclic reports whether no attribute depends, through its parents, on itself.
func (n *Net) Acyclic() bool {
	_, acyclic := cpt.ParentsFirst(n.parents, 0)
	return acyclic
}

func (n *Net) names() []string {
	names := make([]string, len(n.attributes))
	for i, attribute := range n.attributes {
		names[i] = attribute.Name
	}
	return names
}

func (n *Net) findAttribute(name string) (int, error) {
	at := slices.IndexFunc(n.attributes, func(a Attribute) bool { return a.Name == name })
	if at < 0 {
		return at, naming.Unknown("attribute", name, slices.Values(n.names()))
	}
	return at, nil
}

func (a Attribute) findValue(name string) (int, error) {
	at := slices.Index(a.Values, name)
	if at < 0 {
		return at, naming.Unknown(naming.Printable(a.Name)+" value", name, slices.Values(a.Values))
	}
	return at, nil
}
