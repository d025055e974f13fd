package textio

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
)

// isJSON picks the files for a JSON parser: the YAML parser takes most JSON,
// but not all, and explains its faults in YAML's terms.
func isJSON(file *File) bool {
	named := strings.EqualFold(filepath.Ext(file.Name), ".json")
	return named && strings.HasPrefix(strings.TrimSpace(file.Text), "{") || json.Valid([]byte(file.Text))
}

func jsonTree(file *File) (*Node, error) {
	err := json.Unmarshal([]byte(file.Text), new(json.RawMessage))
	if fault, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, file.Errorf(file.LineAt(int(fault.Offset)-1), "not valid JSON: %w", err)
	}
	p := jsonParser{file: file, decoder: json.NewDecoder(strings.NewReader(file.Text)), line: 1}
	p.decoder.UseNumber()
	return p.node(0)
}

type jsonParser struct {
	file    *File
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

func (p *jsonParser) node(depth int) (*Node, error) {
	if depth > maxDepth {
		return nil, p.file.Errorf(p.line, tooDeep)
	}
	token, err := p.token()
	if err != nil {
		return nil, err
	}
	n := &Node{Line: p.line}
	switch token {
	case nil:
		return n, nil
	case json.Delim('['):
		n.Kind = List
	case json.Delim('{'):
		n.Kind = Mapping
	default:
		n.Kind, n.Text = Scalar, fmt.Sprint(token)
		return n, nil
	}
	for p.decoder.More() {
		child, err := p.node(depth + 1)
		if err != nil {
			return nil, err
		}
		if n.Kind == Mapping && len(n.Keys) == len(n.Items) {
			n.Keys = append(n.Keys, child)
		} else {
			n.Items = append(n.Items, child)
		}
	}
	_, err = p.token()
	return n, err
}
