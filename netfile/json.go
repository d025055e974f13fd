package netfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/internal/textio"
)

// isJSON picks the files for a JSON parser: the YAML parser takes most JSON,
// but not all, and explains its faults in YAML's terms.
func isJSON(file *textio.File) bool {
	named := strings.EqualFold(filepath.Ext(file.Name), ".json")
	return named && strings.HasPrefix(strings.TrimSpace(file.Text), "{") || json.Valid([]byte(file.Text))
}

func jsonTree(file *textio.File) (*node, error) {
	err := json.Unmarshal([]byte(file.Text), new(json.RawMessage))
	if fault, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, file.Errorf(file.LineAt(int(fault.Offset)-1), "not valid JSON: %w", err)
	}
	p := jsonParser{file: file, decoder: json.NewDecoder(strings.NewReader(file.Text)), line: 1}
	p.decoder.UseNumber()
	return p.node(0)
}

type jsonParser struct {
	file    *textio.File
	decoder *json.Decoder
	// line is the line of the offset, which is the end of the latest token.
	offset, line int
}

func (p *jsonParser) token() (json.Token, error) {
	token, err := p.decoder.Token()
	end := int(p.decoder.InputOffset())
	p.offset, p.line = end, p.line+strings.Count(p.file.Text[p.offset:end], "\n")
	if err != nil {
		return nil, p.file.Errorf(p.line, "not valid JSON: %w", err)
	}
	return token, nil
}

func (p *jsonParser) node(depth int) (*node, error) {
	if depth > maxDepth {
		return nil, p.file.Errorf(p.line, tooDeep)
	}
	token, err := p.token()
	if err != nil {
		return nil, err
	}
	n := &node{line: p.line}
	switch token {
	case nil:
		return n, nil
	case json.Delim('['):
		n.kind = list
	case json.Delim('{'):
		n.kind = mapping
	default:
		n.kind, n.text = scalar, fmt.Sprint(token)
		return n, nil
	}
	for p.decoder.More() {
		child, err := p.node(depth + 1)
		if err != nil {
			return nil, err
		}
		if n.kind == mapping && len(n.keys) == len(n.items) {
			n.keys = append(n.keys, child)
		} else {
			n.items = append(n.items, child)
		}
	}
	_, err = p.token()
	return n, err
}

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
