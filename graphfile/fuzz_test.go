package graphfile_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/graphfile"
	"github.com/sonde/sonde/internal/testkit"
)

// checkAxes wants every vertex to have a place on each axis.
func checkAxes(t *testing.T, file *graphfile.File) {
	for _, axis := range file.Axes() {
		if len(axis.Values) != file.Graph.Len() ||
			slices.ContainsFunc(axis.Values, func(value string) bool { return !slices.Contains(axis.Order, value) }) {
			t.Errorf("%d vertices, but the axis is %+v", file.Graph.Len(), axis)
		}
	}
}

func FuzzGrid(f *testing.F) {
	f.Add("python: [3.9, 3.10]\nflag:\n  - off\n  - on\n")
	f.Add(`{"axes": {"batch": [8, 16], "length": ["s", "l"]}}`)
	f.Fuzz(func(t *testing.T, text string) {
		path := testkit.File(t, text)
		if file, err := graphfile.ReadGrid(path, nil); !testkit.Refused(t, path, err) {
			checkAxes(t, file)
		}
	})
}

func FuzzTable(f *testing.F) {
	f.Add("a,b,note\n1,low,x\n2.5,high,y\n2.5,high,z\n")
	f.Add("Runs\n\nA;B\nv1.10;\"4,5\"\nv1.9;2\n")
	f.Add("a\tb\n5more\tgcc-9\n2\tgcc-12\n")
	f.Fuzz(func(t *testing.T, text string) {
		path := testkit.File(t, text)
		file, err := graphfile.ReadTable(path, []graphfile.Axis{{Column: "a"}, {Column: "b", Decreasing: true}})
		if !testkit.Refused(t, path, err) {
			checkAxes(t, file)
		}
	})
}

func FuzzSidecars(f *testing.F) {
	f.Add("vertex,verdict\na,good\nb,fail\n")
	f.Add("Title\nname;cost;prior\na;1,5;\nb;;20\n")
	f.Add("vertex\na\n\nb\n")
	resolve := func(name string) (string, error) {
		if name != "a" && name != "b" {
			return "", errors.New("unknown")
		}
		return name, nil
	}
	f.Fuzz(func(t *testing.T, text string) {
		path := testkit.File(t, text)
		var options cut.Options
		labels, _, err := graphfile.ReadLabels(path, resolve)
		testkit.Refused(t, path, err)
		options.Weights, _, err = graphfile.ReadWeights(path, resolve)
		testkit.Refused(t, path, err)
		options.Untestable, err = graphfile.ReadNames(path, resolve)
		testkit.Refused(t, path, err)
		for _, label := range labels {
			options.Known = append(options.Known, label.Observation)
		}
		// Whatever is read must be fit for a search.
		file, _ := decode("a b\n")
		if _, err := cut.NewFlakySearch(file.Graph, options, cut.Noise{}); err != nil {
			t.Error(err)
		}
	})
}
