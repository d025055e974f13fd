package graphfile

import (
	"slices"
	"strings"

	"github.com/sonde/sonde/graphfile/internal/draft"
	"github.com/sonde/sonde/internal/naming"
	"github.com/sonde/sonde/internal/textio"
)

// maxGrid is the most combinations that a grid may have.
const maxGrid = 250_000

// ReadGrid reads axes from YAML or JSON, and returns the graph of all their
// combinations:
//
//	python: [3.9, 3.10, 3.11]
//	numpy: [1.26, 2.0, 2.1]
//
// Each axis runs towards failure: if a combination fails, so does one that is
// later on any axis. The axes named in decreasing run the other way.
func ReadGrid(path string, decreasing []string) (*File, error) {
	text, err := textio.Open(path)
	if err != nil {
		return nil, err
	}
	axes, err := readAxes(text)
	if err != nil {
		return nil, err
	}
	var names []string
	size := 1
	for _, axis := range axes {
		names, size = append(names, axis.Name), size*len(axis.Order)
		if size > maxGrid {
			return nil, text.Errorf(0, "more than the limit of %d combinations", maxGrid)
		}
	}
	for _, name := range decreasing {
		if !slices.Contains(names, name) {
			return nil, text.Errorf(0, "%w", naming.Unknown("axis", name, slices.Values(names)))
		}
	}
	strides, stride := make([]int, len(axes)), size
	for i := range axes {
		axis := &axes[i]
		if slices.Contains(decreasing, axis.Name) {
			slices.Reverse(axis.Order)
		}
		stride /= len(axis.Order)
		strides[i], axis.Values = stride, make([]string, size)
		for v := range size {
			axis.Values[v] = axis.Order[v/stride%len(axis.Order)]
		}
	}
	d := &draft.Draft{File: text}
	nameByAxes(d, axes, size)
	for v := range size {
		for i, axis := range axes {
			if v/strides[i]%len(axis.Order) < len(axis.Order)-1 {
				d.Link(v, v+strides[i])
			}
		}
	}
	return fileOf(d, axes, nil)
}

func readAxes(text *textio.File) ([]Field, error) {
	root, err := text.Tree()
	if err != nil {
		return nil, err
	}
	if inner := root.Get("axes"); inner != nil && len(root.Keys) == 1 && inner.Kind == textio.Mapping {
		root = inner
	}
	const expected = `axes with their values, such as "python: [3.9, 3.10]"`
	if err := text.CheckMapping(root, expected); err != nil {
		return nil, err
	}
	if len(root.Keys) == 0 {
		return nil, text.Errorf(root.Line, "expected %s", expected)
	}
	var axes []Field
	for i, key := range root.Keys {
		list := root.Items[i]
		if list.Kind != textio.List || len(list.Items) == 0 {
			return nil, text.Errorf(key.Line, "expected a list of the values of %q", key.Text)
		}
		values, err := text.Scalars(list.Items)
		if err != nil {
			return nil, err
		}
		if len(slices.Compact(slices.Sorted(slices.Values(values)))) < len(values) {
			return nil, text.Errorf(key.Line, "%q lists a value twice", key.Text)
		}
		if rise, fall := textio.Direction(key.Text, values); !rise && !fall {
			text.Notef("warning: the values of %q neither rise nor fall; the result is right only if they are listed towards failure",
				key.Text)
		}
		axes = append(axes, Field{Name: key.Text, Order: values})
	}
	return axes, nil
}

// nameByAxes adds vertices with names such as "python=3.9,numpy=2.0".
func nameByAxes(d *draft.Draft, axes []Field, count int) {
	names, settings := make([]string, count), make([]string, len(axes))
	for v := range names {
		for i, axis := range axes {
			settings[i] = axis.Name + "=" + axis.Values[v]
		}
		names[v] = strings.Join(settings, ",")
	}
	for _, name := range draft.Distinct(names) {
		d.Vertex(name)
	}
}
