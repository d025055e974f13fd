package netfile

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/internal/textio"
)

// maxExpanded bounds what a small file can grow to through aliases.
const maxExpanded = 10_000_000

func yamlTree(file *textio.File) (*node, error) {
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
			return nil, file.Errorf(document.Body.GetToken().Position.Line, "a second YAML document; a file holds one net")
		}
		body = document.Body
	}
	if body == nil {
		return nil, file.Errorf(0, "the file holds nothing but comments")
	}
	c := yamlConverter{file: file, anchors: make(map[string]anchor)}
	return c.node(body, 0)
}

func parseYAML(file *textio.File) (parsed *ast.File, err error) {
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
	file    *textio.File
	anchors map[string]anchor
	size    int // nodes so far, with aliases written out
}

type anchor struct {
	node *node
	size int
}

func (c *yamlConverter) node(source ast.Node, depth int) (n *node, err error) {
	if source == nil {
		return &node{}, nil
	}
	at := source.GetToken()
	n = &node{line: at.Position.Line}
	if depth > maxDepth {
		return nil, c.file.Errorf(n.line, tooDeep)
	}
	if c.size++; c.size > maxExpanded {
		return nil, c.file.Errorf(n.line, "too large: more than %d items, with aliases written out", maxExpanded)
	}
	switch source := source.(type) {
	case *ast.MappingNode:
		return c.mapping(n, source.Values, depth)
	case *ast.MappingValueNode:
		return c.mapping(n, []*ast.MappingValueNode{source}, depth)
	case *ast.SequenceNode:
		n.kind, n.items = list, make([]*node, len(source.Values))
		for i, value := range source.Values {
			if n.items[i], err = c.node(value, depth+1); err != nil {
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
			return nil, c.file.Errorf(n.line, "unknown alias %q; put a name that starts with * in quotes", name)
		}
		n, c.size = target.node, c.size+target.size
	case *ast.TagNode:
		if at.Value != "!!str" {
			return nil, c.file.Errorf(n.line, "unexpected tag %q; put a name that starts with ! in quotes", at.Value)
		}
		return c.node(source.Value, depth+1)
	case *ast.MappingKeyNode:
		return c.node(source.Value, depth+1)
	case *ast.LiteralNode:
		n.kind, n.text = scalar, source.Value.Value
	default:
		if at.Type != token.ImplicitNullType {
			n.kind, n.text = scalar, at.Value
		}
	}
	return n, err
}

func (c *yamlConverter) mapping(n *node, pairs []*ast.MappingValueNode, depth int) (*node, error) {
	n.kind = mapping
	for _, pair := range pairs {
		key, err := c.node(pair.Key, depth+1)
		if err != nil {
			return nil, err
		}
		value, err := c.node(pair.Value, depth+1)
		if err != nil {
			return nil, err
		}
		n.keys, n.items = append(n.keys, key), append(n.items, value)
	}
	return n, nil
}

func yamlText(net *cpnet.Net) string {
	var out strings.Builder
	style := flowStyle(yamlName)
	out.WriteString("attributes:\n")
	for _, attribute := range net.Attributes() {
		fmt.Fprintf(&out, "  %s: %s\n", yamlName(attribute.Name), style.list(attribute.Values))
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
	plainName = regexp.MustCompile(`^\pL[\pL\pN_./-]*( [\pL\pN][\pL\pN_./-]*)*$`)
	// keyword matches what other programs would read as a boolean or as null.
	keyword = regexp.MustCompile(`(?i)^(y|n|yes|no|on|off|true|false|null)$`)
)

func yamlName(name string) string {
	if plainName.MatchString(name) && !keyword.MatchString(name) {
		return name
	}
	return quote(name)
}
