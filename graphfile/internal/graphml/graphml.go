// Package graphml reads and writes GraphML.
package graphml

import (
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/sonde/sonde/graphfile/internal/draft"
	"github.com/sonde/sonde/internal/lazy"
	"github.com/sonde/sonde/internal/textio"
)

type node struct {
	id, label string
	isGroup   bool
}

type edge struct {
	source, target string
	line           int
}

type reader struct {
	*draft.Draft
	xml       *textio.XML
	labelKeys []string
	nodes     []node
	edges     []edge
	arrows    int // edges whose drawn arrowhead is at the source only
}

var start = lazy.Regexp(`^\s*<(\?xml|!--|!DOCTYPE|(\w+:)?graphml[\s>])`)

// Detect reports whether the start of a file is in this format.
func Detect(head string) bool {
	return start().MatchString(head)
}

// Read reads a directed graph, with those nested in it.
func Read(d *draft.Draft) error {
	r := &reader{Draft: d, xml: d.XML()}
	if err := r.xml.Expect("graphml"); err != nil {
		return err
	}
	if err := r.children(-1, true, 0); err != nil {
		return err
	}
	return r.build()
}

func attribute(element xml.StartElement, name string) string {
	for _, attribute := range element.Attr {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return ""
}

// children reads an element's content, within the node numbered owner, or -1.
func (r *reader) children(owner int, directed bool, depth int) error {
	if depth > draft.MaxNesting {
		return r.Errorf(r.xml.Line(), "elements are nested more than %d deep", draft.MaxNesting)
	}
	for {
		element, err := r.xml.Child()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = r.element(element, owner, directed, depth)
		}
		if err != nil {
			return err
		}
	}
}

func (r *reader) element(element xml.StartElement, owner int, directed bool, depth int) error {
	switch name := element.Name.Local; {
	case name == "hyperedge", name == "locator":
		return r.Errorf(r.xml.Line(), "<%s> is not supported", name)
	case name == "key":
		if title := strings.ToLower(attribute(element, "attr.name")); title == "label" || title == "name" {
			r.labelKeys = append(r.labelKeys, attribute(element, "id"))
		}
	case name == "graph":
		directed = attribute(element, "edgedefault") == "directed"
		if owner >= 0 {
			r.nodes[owner].isGroup = true
		}
		owner = -1
	case name == "node":
		owner = len(r.nodes)
		r.nodes = append(r.nodes, node{id: attribute(element, "id"), isGroup: attribute(element, "yfiles.foldertype") != ""})
	case name == "edge":
		if own := attribute(element, "directed"); own == "false" || own == "0" || own == "" && !directed {
			return r.Undirected(r.xml.Line(), `this edge, without edgedefault="directed" or directed="true",`)
		}
		owner = -1
		r.edges = append(r.edges, edge{attribute(element, "source"), attribute(element, "target"), r.xml.Line()})
	case name == "Arrows":
		if attribute(element, "target") == "none" && attribute(element, "source") != "none" {
			r.arrows++
		}
	case owner >= 0 && (name == "NodeLabel" || name == "data" && slices.Contains(r.labelKeys, attribute(element, "key"))):
		text, err := r.xml.Text()
		r.Opaque = r.Opaque || name == "NodeLabel"
		if r.nodes[owner].label == "" {
			r.nodes[owner].label = draft.OneLine(text)
		}
		return err
	}
	return r.children(owner, directed, depth+1)
}

func (r *reader) build() error {
	declared, touched := map[string]bool{}, map[string]bool{}
	for _, edge := range r.edges {
		touched[edge.source], touched[edge.target] = true, true
	}
	for _, node := range r.nodes {
		// A group is a box round other nodes, unless an edge makes it more.
		declared[node.id] = true
		if !node.isGroup || touched[node.id] {
			if v := r.Vertex(node.id); node.label != "" {
				r.Label(v, node.label)
			}
		}
	}
	for _, edge := range r.edges {
		for _, end := range []string{edge.source, edge.target} {
			if !declared[end] {
				return r.Errorf(edge.line, "the edge's end %q is not a node", end)
			}
		}
		r.Edge(edge.source, edge.target)
	}
	if r.arrows > 0 {
		r.Notef("%d edges are drawn with the arrow at their source; they are read from source to target", r.arrows)
	}
	return nil
}
