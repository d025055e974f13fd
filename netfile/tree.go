package netfile

import (
	"errors"
	"slices"
	"strconv"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/internal/textio"
)

// version is the latest version of the net file.
const version = 1

// node is a piece of YAML or JSON that knows its line.
type node struct {
	kind  kind
	line  int
	text  string  // of a scalar
	keys  []*node // of a mapping, one for each item
	items []*node // of a list or a mapping
}

type kind int

const (
	nothing kind = iota // a key without a value
	scalar
	list
	mapping
)

// maxDepth is far more nesting than a net file has.
const maxDepth = 32

const tooDeep = "nested too deeply for a net file"

// absent reports whether an optional part is left empty.
func (n *node) absent() bool {
	return n == nil || n.kind == nothing || n.kind == scalar && (n.text == "null" || n.text == "~")
}

// get returns the value of a mapping's key, or nil.
func (n *node) get(key string) *node {
	if at := slices.IndexFunc(n.keys, func(k *node) bool { return k.text == key }); at >= 0 {
		return n.items[at]
	}
	return nil
}

// lineOf returns the last line within n that has a name on it, or 0.
func (n *node) lineOf(name string) (line int) {
	if n.kind == scalar && n.text == name {
		return n.line
	}
	for _, child := range slices.Concat(n.keys, n.items) {
		line = max(line, child.lineOf(name))
	}
	return line
}

// reader checks the shape of a tree, and leaves its meaning to cpnet.New. It
// remembers where each part came from, to give that function's errors a line.
type reader struct {
	file           *textio.File
	attributes     []cpnet.Attribute
	attributeNodes []*node
	statements     []cpnet.Statement
	statementNodes []*node
}

func (r *reader) net(root *node) (*cpnet.Net, error) {
	// A later version may have other keys, so its number is the first complaint.
	if err := r.checkVersion(root.get("version")); err != nil {
		return nil, err
	}
	if err := r.checkMapping(root, `a net file, which starts with "attributes:"`, "attributes", "preferences", "version"); err != nil {
		return nil, err
	}
	if err := r.readAttributes(root.get("attributes")); err != nil {
		return nil, err
	}
	if err := r.readPreferences(root.get("preferences")); err != nil {
		return nil, err
	}
	net, err := cpnet.New(r.attributes, r.statements)
	if err != nil {
		return nil, r.file.Errorf(r.locate(err), "%w", err)
	}
	return net, nil
}

func (r *reader) locate(err error) (line int) {
	fault, ok := errors.AsType[*cpnet.InputError](err)
	if !ok {
		return 0
	}
	var part *node
	if fault.Statement >= 0 {
		part = r.statementNodes[fault.Statement]
	} else {
		part = r.attributeNodes[fault.Attribute]
	}
	return max(part.line, part.lineOf(fault.Name))
}

func (r *reader) checkVersion(n *node) error {
	if n == nil {
		return nil
	}
	switch number, err := strconv.Atoi(n.text); {
	case err != nil || number < 1:
		return r.file.Errorf(n.line, "the version must be a whole number, such as %d", version)
	case number > version:
		return r.file.Errorf(n.line, "this is a version %d net file, and this sonde reads up to version %d; upgrade sonde", number, version)
	}
	return nil
}

// checkMapping wants a mapping without repeated keys, and with only the allowed
// ones if any are given.
func (r *reader) checkMapping(n *node, expected string, allowed ...string) error {
	if n.kind != mapping {
		return r.file.Errorf(n.line, "expected %s", expected)
	}
	lines := make(map[string]int)
	for _, key := range n.keys {
		switch first, repeated := lines[key.text]; {
		case key.kind != scalar:
			return r.file.Errorf(key.line, "expected a name before the colon")
		case repeated:
			return r.file.Errorf(key.line, "%q is given twice, first on line %d", key.text, first)
		case allowed != nil && !slices.Contains(allowed, key.text):
			return r.file.Errorf(key.line, "%w", textio.Unknown("key", key.text, slices.Values(allowed)))
		}
		lines[key.text] = key.line
	}
	return nil
}

func (r *reader) readAttributes(n *node) error {
	if n.absent() || n.kind == mapping && len(n.keys) == 0 {
		return r.file.Errorf(0, `there are no attributes; list them under "attributes:", as in "wine: [red, white]"`)
	}
	if err := r.checkMapping(n, `attributes with their values, such as "wine: [red, white]"`); err != nil {
		return err
	}
	for i, key := range n.keys {
		if n.items[i].kind != list {
			return r.file.Errorf(key.line, "expected a list of the values of %q, such as [red, white]", key.text)
		}
		values, err := r.values(n.items[i].items)
		if err != nil {
			return err
		}
		r.attributes = append(r.attributes, cpnet.Attribute{Name: key.text, Values: values})
		r.attributeNodes = append(r.attributeNodes, &node{kind: list, line: key.line, items: n.items[i].items})
	}
	return nil
}

func (r *reader) values(nodes []*node) ([]string, error) {
	values := make([]string, len(nodes))
	for i, n := range nodes {
		if n.kind != scalar {
			return nil, r.file.Errorf(n.line, "expected one value; put it in quotes if it holds a colon or brackets")
		}
		values[i] = n.text
	}
	return values, nil
}

func (r *reader) readPreferences(n *node) error {
	if n.absent() {
		return nil
	}
	if err := r.checkMapping(n, "attributes, each with a list of statements"); err != nil {
		return err
	}
	var names []string
	for _, attribute := range r.attributes {
		names = append(names, attribute.Name)
	}
	for i, key := range n.keys {
		if !slices.Contains(names, key.text) {
			return r.file.Errorf(key.line, "%w", textio.Unknown("attribute", key.text, slices.Values(names)))
		}
		rows := n.items[i]
		if rows.kind != list && !rows.absent() {
			return r.file.Errorf(rows.line, `expected a list of statements on %q, each starting with "- "`, key.text)
		}
		for _, row := range rows.items {
			if err := r.readStatement(key.text, row); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *reader) readStatement(attribute string, n *node) (err error) {
	if err := r.checkMapping(n, "a statement, such as {when: {main: fish}, order: [white, red]}", "when", "order"); err != nil {
		return err
	}
	statement := cpnet.Statement{Attribute: attribute}
	if statement.When, err = r.condition(n.get("when")); err != nil {
		return err
	}
	order := n.get("order")
	if order == nil || order.kind != list {
		return r.file.Errorf(n.line, "a statement needs an order, from best to worst, such as order: [white, red]")
	}
	for _, item := range order.items {
		members := []*node{item}
		if item.kind == list {
			members = item.items
		}
		tier, err := r.values(members)
		if err != nil {
			return err
		}
		statement.Order = append(statement.Order, tier)
	}
	r.statements, r.statementNodes = append(r.statements, statement), append(r.statementNodes, n)
	return nil
}

func (r *reader) condition(n *node) (when cpnet.Assignment, err error) {
	if n.absent() {
		return nil, nil
	}
	if err := r.checkMapping(n, "a condition, such as {main: fish}"); err != nil {
		return nil, err
	}
	values, err := r.values(n.items)
	for i, value := range values {
		when = append(when, cpnet.Setting{Attribute: n.keys[i].text, Value: value})
	}
	return when, err
}
