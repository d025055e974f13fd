package textio

import (
	"slices"

	"github.com/sonde/sonde/internal/naming"
)

// Node is a piece of YAML or JSON that knows its line. A scalar is the text that
// was written, whatever type YAML would give it.
type Node struct {
	Kind  Kind
	Line  int
	Text  string  // of a scalar
	Keys  []*Node // of a mapping, one for each item
	Items []*Node // of a list or a mapping
}

// Kind is the shape of a Node.
type Kind int

// The kinds.
const (
	Nothing Kind = iota // a key without a value
	Scalar
	List
	Mapping
)

// Tree reads the file as JSON or YAML.
func (f *File) Tree() (*Node, error) {
	if isJSON(f) {
		return jsonTree(f)
	}
	return yamlTree(f)
}

// maxDepth is far more nesting than any input has.
const maxDepth = 32

const tooDeep = "nested too deeply"

// Absent reports whether an optional part is left empty.
func (n *Node) Absent() bool {
	return n == nil || n.Kind == Nothing || n.Kind == Scalar && (n.Text == "null" || n.Text == "~")
}

// Get returns the value of a mapping's key, or nil.
func (n *Node) Get(key string) *Node {
	if at := slices.IndexFunc(n.Keys, func(k *Node) bool { return k.Text == key }); at >= 0 {
		return n.Items[at]
	}
	return nil
}

// LineOf returns the last line within n that has a name on it, or 0.
func (n *Node) LineOf(name string) (line int) {
	if n.Kind == Scalar && n.Text == name {
		return n.Line
	}
	for _, child := range slices.Concat(n.Keys, n.Items) {
		line = max(line, child.LineOf(name))
	}
	return line
}

// CheckMapping wants a mapping without repeated keys, and with only the allowed
// ones if any are given.
func (f *File) CheckMapping(n *Node, expected string, allowed ...string) error {
	if n.Kind != Mapping {
		return f.Errorf(n.Line, "expected %s", expected)
	}
	lines := make(map[string]int)
	for _, key := range n.Keys {
		switch first, repeated := lines[key.Text]; {
		case key.Kind != Scalar:
			return f.Errorf(key.Line, "expected a name before the colon")
		case repeated:
			return f.Errorf(key.Line, "%q is given twice, first on line %d", key.Text, first)
		case allowed != nil && !slices.Contains(allowed, key.Text):
			return f.Errorf(key.Line, "%w", naming.Unknown("key", key.Text, slices.Values(allowed)))
		}
		lines[key.Text] = key.Line
	}
	return nil
}

// Scalars returns the text of nodes that must each be one value.
func (f *File) Scalars(nodes []*Node) ([]string, error) {
	values := make([]string, len(nodes))
	for i, n := range nodes {
		if n.Kind != Scalar {
			return nil, f.Errorf(n.Line, "expected one value; put it in quotes if it holds a colon or brackets")
		}
		values[i] = n.Text
	}
	return values, nil
}
