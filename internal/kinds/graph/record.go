package graph

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sonde/sonde/graphfile"
	"github.com/sonde/sonde/internal/schema"
)

const kindPredict = "predict"

// record is the problem as a journal keeps it. The rules of package schema apply.
type record struct {
	Graph      schema.Graph `json:"graph"`
	Untestable []string     `json:"untestable,omitempty"`
	picture
	Fields []field `json:"fields,omitempty"`
}

// picture is what only a picture shows, by vertex.
type picture struct {
	Positions []*point `json:"positions,omitempty"`
	Titles    []string `json:"titles,omitempty"`
}

// redrawing is the part of a line of settings that lets a map be corrected during a search.
type redrawing struct {
	// Picture replaces the problem's, if it is not nil.
	Picture *picture `json:"picture,omitempty"`
}

type point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

type field struct {
	Name string `json:"name"`
	// Values is by vertex.
	Values []string `json:"values"`
	Order  []string `json:"order,omitempty"`
}

func recordOf(file *graphfile.File) record {
	r := record{Graph: schema.GraphOf(file.Graph), Untestable: file.Untestable, picture: picture{Titles: file.Titles}}
	for _, position := range file.Positions {
		r.Positions = append(r.Positions, (*point)(position))
	}
	for _, f := range file.Fields {
		r.Fields = append(r.Fields, field(f))
	}
	return r
}

func (r record) build() (*graphfile.File, error) {
	graph, err := r.Graph.Build()
	if err != nil {
		return nil, err
	}
	if graph.Len() == 0 {
		return nil, errors.New("it has no vertices")
	}
	for _, described := range []int{len(r.Positions), len(r.Titles)} {
		if described != 0 && described != graph.Len() {
			return nil, fmt.Errorf("its picture has %d of %d vertices", described, graph.Len())
		}
	}
	if err := schema.CheckVertices(graph, r.Untestable); err != nil {
		return nil, err
	}
	file := &graphfile.File{Graph: graph, Untestable: r.Untestable, Titles: r.Titles}
	for _, position := range r.Positions {
		file.Positions = append(file.Positions, (*graphfile.Point)(position))
	}
	for _, f := range r.Fields {
		if !f.fits(graph.Len()) {
			return nil, fmt.Errorf("the values of %q do not fit the vertices, or their order", f.Name)
		}
		file.Fields = append(file.Fields, graphfile.Field(f))
	}
	return file, nil
}

// fits reports whether a field has a value for each vertex and, if it is an axis, a place for each value.
func (f field) fits(vertices int) bool {
	if f.Order == nil {
		return len(f.Values) == vertices
	}
	ordered := map[string]bool{}
	for _, value := range f.Order {
		ordered[value] = true
	}
	return len(f.Values) == vertices && !slices.ContainsFunc(f.Values, func(value string) bool { return !ordered[value] })
}

func (p picture) equal(other picture) bool {
	return slices.Equal(p.Titles, other.Titles) &&
		slices.EqualFunc(p.Positions, other.Positions, func(a, b *point) bool { return a == b || a != nil && b != nil && *a == *b })
}

// equal leaves out the picture, which no answer rests on.
func (r record) equal(other record) bool {
	return r.Graph.Equal(other.Graph) && slices.Equal(r.Untestable, other.Untestable) &&
		slices.EqualFunc(r.Fields, other.Fields, func(a, b field) bool {
			return a.Name == b.Name && slices.Equal(a.Values, b.Values) && slices.Equal(a.Order, b.Order)
		})
}
