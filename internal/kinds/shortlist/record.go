package shortlist

import (
	"errors"
	"fmt"

	"github.com/sonde/sonde/catalogue"
	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/internal/schema"
)

const kindShortlist = "shortlist"

// record is the problem as a journal keeps it. The rules of package schema apply.
type record struct {
	// Graph has a vertex for each outcome, and leads from better to worse.
	Graph     schema.Graph `json:"graph"`
	Catalogue table        `json:"catalogue"`
}

type table struct {
	Header []string      `json:"header"`
	Rows   []row         `json:"rows"`
	Ranges []rangeColumn `json:"ranges,omitempty"`
}

type row struct {
	Line  int      `json:"line"`
	Cells []string `json:"cells"`
	Rank  int      `json:"rank"`
	// Outcome is the row's vertex, counted from 1. Where it is absent, Rank is.
	Outcome     int    `json:"outcome,omitempty"`
	Undominated *bool  `json:"undominated"`
	Problem     string `json:"problem,omitempty"`
}

type rangeColumn struct {
	Column       int  `json:"column"`
	DecimalComma bool `json:"decimal_comma,omitempty"`
}

func recordOf(graph *dag.Graph, c *catalogue.Catalogue) record {
	r := record{schema.GraphOf(graph), table{Header: c.Header}}
	for _, each := range c.Rows {
		r.Catalogue.Rows = append(r.Catalogue.Rows, row(each))
	}
	for _, column := range c.Ranges {
		r.Catalogue.Ranges = append(r.Catalogue.Ranges, rangeColumn(column))
	}
	return r
}

func (r record) build() (*dag.Graph, *catalogue.Catalogue, error) {
	graph, err := r.Graph.Build()
	if err != nil {
		return nil, nil, err
	}
	if graph.Len() == 0 {
		return nil, nil, errors.New("it has no outcomes")
	}
	c := &catalogue.Catalogue{Header: r.Catalogue.Header}
	for _, each := range r.Catalogue.Rows {
		if len(each.Cells) > len(c.Header) {
			return nil, nil, fmt.Errorf("the row of line %d has more cells than the header", each.Line)
		}
		if min(each.Rank, each.Outcome) < 0 || catalogue.Row(each).Vertex() >= graph.Len() {
			return nil, nil, fmt.Errorf("the row of line %d is none of the outcomes", each.Line)
		}
		c.Rows = append(c.Rows, catalogue.Row(each))
	}
	for _, column := range r.Catalogue.Ranges {
		if column.Column < 0 || column.Column >= len(c.Header) {
			return nil, nil, fmt.Errorf("it has ranges in column %d, of %d", column.Column, len(c.Header))
		}
		c.Ranges = append(c.Ranges, catalogue.RangeColumn(column))
	}
	return graph, c, nil
}
