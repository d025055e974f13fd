package textio

import (
	"errors"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
)

// maxExpanded bounds what a small file can grow to through aliases.
const maxExpanded = 10_000_000

func yamlTree(file *File) (*Node, error) {
	parsed, err := parseYAML(file)
	if err != nil {
		return nil, err
	}
	var body ast.Node
	for _, document := range parsed.Docs {
		if document.Body == nil || document.Body.Type() == ast.DirectiveType {
			continue
		}
		if body != nil {
			return nil, file.Errorf(document.Body.GetToken().Position.Line, "a second YAML document; a file holds one")
		}
		body = document.Body
	}
	if body == nil {
		return nil, file.Errorf(0, "the file holds nothing but comments")
	}
	c := yamlConverter{file: file, anchors: make(map[string]anchor)}
	return c.node(body, 0)
}

func parseYAML(file *File) (parsed *ast.File, err error) {
	// The parser is not ours, and a malformed file must not end the program.
	defer func() {
		if cause := recover(); cause != nil {
			err = file.Errorf(0, "not valid YAML: %v", cause)
		}
	}()
	tokens, depth := lexer.Tokenize(file.Text), 0
	for _, t := range tokens {
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			// The parser's memory grows with the square of the depth.
			if depth++; depth > maxDepth {
				return nil, file.Errorf(t.Position.Line, tooDeep)
			}
		case token.SequenceEndType, token.MappingEndType:
			depth--
		}
	}
	parsed, err = parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
	if fault, ok := errors.AsType[yaml.Error](err); ok && fault.GetToken() != nil {
		return nil, file.Errorf(fault.GetToken().Position.Line, "not valid YAML: %s", fault.GetMessage())
	}
	if err != nil {
		return nil, file.Errorf(0, "not valid YAML: %w", err)
	}
	return parsed, nil
}

// yamlConverter takes each scalar from its token, before YAML gives it a type.
type yamlConverter struct {
	file    *File
	anchors map[string]anchor
	size    int // nodes so far, with aliases written out
}

type anchor struct {
	node *Node
	size int
}

func (c *yamlConverter) node(source ast.Node, depth int) (n *Node, err error) {
	if source == nil {
		return &Node{}, nil
	}
	at := source.GetToken()
	n = &Node{Line: at.Position.Line}
	if depth > maxDepth {
		return nil, c.file.Errorf(n.Line, tooDeep)
	}
	if c.size++; c.size > maxExpanded {
		return nil, c.file.Errorf(n.Line, "too large: more than %d items, with aliases written out", maxExpanded)
	}
	switch source := source.(type) {
	case *ast.MappingNode:
		return c.mapping(n, source.Values, depth)
	case *ast.MappingValueNode:
		return c.mapping(n, []*ast.MappingValueNode{source}, depth)
	case *ast.SequenceNode:
		n.Kind, n.Items = List, make([]*Node, len(source.Values))
		for i, value := range source.Values {
			if n.Items[i], err = c.node(value, depth+1); err != nil {
				return nil, err
			}
		}
	case *ast.AnchorNode:
		before := c.size
		n, err = c.node(source.Value, depth+1)
		c.anchors[source.Name.GetToken().Value] = anchor{n, c.size - before}
	case *ast.AliasNode:
		name := source.Value.GetToken().Value
		target, found := c.anchors[name]
		if !found {
			return nil, c.file.Errorf(n.Line, "unknown alias %q; put a name that starts with * in quotes", name)
		}
		n, c.size = target.node, c.size+target.size
	case *ast.TagNode:
		if at.Value != "!!str" {
			return nil, c.file.Errorf(n.Line, "unexpected tag %q; put a name that starts with ! in quotes", at.Value)
		}
		return c.node(source.Value, depth+1)
	case *ast.MappingKeyNode:
		return c.node(source.Value, depth+1)
	case *ast.LiteralNode:
		n.Kind, n.Text = Scalar, source.Value.Value
	default:
		if at.Type != token.ImplicitNullType {
			n.Kind, n.Text = Scalar, at.Value
		}
	}
	return n, err
}

func (c *yamlConverter) mapping(n *Node, pairs []*ast.MappingValueNode, depth int) (*Node, error) {
	n.Kind = Mapping
	for _, pair := range pairs {
		key, err := c.node(pair.Key, depth+1)
		if err != nil {
			return nil, err
		}
		value, err := c.node(pair.Value, depth+1)
		if err != nil {
			return nil, err
		}
		n.Keys, n.Items = append(n.Keys, key), append(n.Items, value)
	}
	return n, nil
}
