package graph

import (
	"errors"
	"slices"

	"github.com/sonde/sonde/graphfile"
	"github.com/sonde/sonde/internal/schema"
)

const kindPredict = "predict"

// record is the problem as a journal keeps it. The rules of package schema apply.
type record struct {
	Graph      schema.Graph `json:"graph"`
	Untestable []string     `json:"untestable,omitempty"`
	// Positions, Titles and each field's Values are by vertex.
	Positions []*point `json:"positions,omitempty"`
	Titles    []string `json:"titles,omitempty"`
	Fields    []field  `json:"fields,omitempty"`
}

type point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

type field struct {
	Name   string   `json:"name"`
	Values []string `json:"values"`
	Order  []string `json:"order,omitempty"`
}

func recordOf(file *graphfile.File) record {
	r := record{Graph: schema.GraphOf(file.Graph), Untestable: file.Untestable, Titles: file.Titles}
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
	file := &graphfile.File{Graph: graph, Untestable: r.Untestable, Titles: r.Titles}
	fits := slices.Contains([]int{0, graph.Len()}, len(r.Positions)) && slices.Contains([]int{0, graph.Len()}, len(r.Titles))
	for _, position := range r.Positions {
		file.Positions = append(file.Positions, (*graphfile.Point)(position))
	}
	for _, f := range r.Fields {
		file.Fields, fits = append(file.Fields, graphfile.Field(f)), fits && len(f.Values) == graph.Len()
	}
	if !fits || graph.Len() == 0 {
		return nil, errors.New("it has no vertices, or not as many as it describes")
	}
	return file, nil
}

// equal leaves out what only a picture shows, so that a map can be corrected during a search.
func (r record) equal(other record) bool {
	return r.Graph.Equal(other.Graph) && slices.Equal(r.Untestable, other.Untestable) &&
		slices.EqualFunc(r.Fields, other.Fields, func(a, b field) bool {
			return a.Name == b.Name && slices.Equal(a.Values, b.Values) && slices.Equal(a.Order, b.Order)
		})
}
