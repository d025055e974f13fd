package graphfile

import (
	"slices"

	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/graphfile/internal/draft"
)

// File is a graph with what its file says of the vertices.
type File struct {
	Graph *dag.Graph `json:"graph"`
	// Untestable names the vertices that carry a fault but have nothing to test.
	Untestable []string `json:"untestable,omitempty"`
	// Positions holds, by vertex, where it is on a map. It is nil if the file
	// has no map, and an entry is nil for a vertex that is not on it.
	Positions []*Point `json:"positions,omitempty"`
	// Titles holds, by vertex, a shorter name for pictures. It is nil if the file
	// gives none.
	Titles []string `json:"titles,omitempty"`
	// Fields holds what a test command may want to know of each vertex.
	Fields []Field `json:"fields,omitempty"`
	// Notes tell the user what was assumed, turned round or found odd.
	Notes []string `json:"-"`
}

// Point is a place on a map, with Y growing northwards.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Field is one property of every vertex.
type Field struct {
	Name string `json:"name"`
	// Values is by vertex.
	Values []string `json:"values"`
	// Order is set for an axis of a grid or a table. It lists the axis's values,
	// from the one least likely to fail.
	Order []string `json:"order,omitempty"`
}

// Axes returns the fields that order the vertices of a grid or a table.
func (f *File) Axes() []Field {
	return slices.DeleteFunc(slices.Clone(f.Fields), func(field Field) bool { return field.Order == nil })
}

// fileOf finishes what a reader has collected, and gives it some further fields.
func fileOf(d *draft.Draft, fields []Field, reverse *bool) (*File, error) {
	graph, err := d.Finish(reverse)
	if err != nil {
		return nil, err
	}
	file := &File{Graph: graph, Titles: d.Titles, Fields: fields, Notes: d.Notes}
	for _, field := range d.Properties {
		file.Fields = append(file.Fields, Field{Name: field.Name, Values: field.Values})
	}
	for _, v := range d.Untestable {
		file.Untestable = append(file.Untestable, graph.Name(v))
	}
	if len(d.Positions) > 0 {
		file.Positions = make([]*Point, graph.Len())
		for v, point := range d.Positions {
			file.Positions[v] = new(Point(point))
		}
	}
	return file, nil
}
