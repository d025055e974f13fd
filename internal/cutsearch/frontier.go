package cutsearch

import (
	"slices"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/graphfile"
	"github.com/sonde/sonde/internal/view"
)

// frontier is the cut of a grid or a table, as settings.
type frontier struct {
	LeastFailing    []cpnet.Assignment `json:"least_failing"`
	GreatestWorking []cpnet.Assignment `json:"greatest_working"`

	axes []string
	// directions has a row for each axis, with its first and last values.
	directions [][]string
}

// frontierOf returns nil for a graph that has no axes.
func frontierOf(file *graphfile.File, result cut.Result) *frontier {
	axes := file.Axes()
	if len(axes) == 0 {
		return nil
	}
	settings := func(names []string) []cpnet.Assignment {
		var vertices []int
		for _, name := range names {
			v, _ := file.Graph.Index(name)
			vertices = append(vertices, v)
		}
		rows, seen := []cpnet.Assignment{}, map[string]bool{}
		for _, v := range slices.Sorted(slices.Values(vertices)) {
			var row cpnet.Assignment
			for _, axis := range axes {
				row = append(row, cpnet.Setting{Attribute: axis.Name, Value: axis.Values[v]})
			}
			if !seen[row.String()] {
				rows, seen[row.String()] = append(rows, row), true
			}
		}
		return rows
	}
	var failing []string
	for _, origin := range result.Origins {
		if !origin.Suspects {
			failing = append(failing, origin.Vertices...)
			continue
		}
		// Below settings that could not be tested, these are the least seen to fail.
		for _, seen := range origin.Evidence {
			if seen.Verdict == cut.Bad && slices.Contains(result.Bad, seen.Vertex) {
				failing = append(failing, seen.Vertex)
			}
		}
	}
	f := &frontier{LeastFailing: settings(failing), GreatestWorking: settings(result.LastGood)}
	for _, axis := range axes {
		f.axes = append(f.axes, axis.Name)
		f.directions = append(f.directions, []string{axis.Name, axis.Order[0] + " to " + axis.Order[len(axis.Order)-1]})
	}
	return f
}

func (f *frontier) describe(d *view.Doc, finished bool) {
	for _, side := range []struct {
		title    string
		settings []cpnet.Assignment
	}{{"The least settings that fail:", f.LeastFailing}, {"The greatest settings that work:", f.GreatestWorking}} {
		table := view.Table{Header: f.axes}
		for _, setting := range side.settings {
			table.Rows = append(table.Rows, valuesOf(setting))
		}
		if table.Rows == nil && finished {
			table = view.Table{Rows: [][]string{{"none"}}}
		} else if table.Rows == nil {
			table = view.Table{Rows: [][]string{{"none yet"}}}
		}
		d.Break()
		d.Group(side.title, func(d *view.Doc) { d.Add(table) })
	}
	d.Break()
	d.Group("From least to greatest, so that what is beyond a failure fails too:", func(d *view.Doc) { d.Table(f.directions) })
}

func valuesOf(assignment cpnet.Assignment) []string {
	values := make([]string, len(assignment))
	for i, setting := range assignment {
		values[i] = setting.Value
	}
	return values
}
