package catalogue_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sonde/sonde/catalogue"
	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/netfile"
)

const laptopsPath = "testdata/laptops.csv"

func readLaptops(t *testing.T, path string) (*catalogue.Catalogue, *dag.Graph, map[string]catalogue.Row) {
	net, err := netfile.Read("testdata/mine.yaml")
	if err != nil {
		t.Fatal(err)
	}
	c, notes, err := catalogue.Read(path, net)
	if err != nil || len(notes) != 1 || !strings.Contains(notes[0], "1 of 7 rows cannot be ranked (line 8: screen is empty)") {
		t.Fatalf("got the notes %q, %v", notes, err)
	}
	graph, err := c.Graph()
	if err != nil {
		t.Fatal(err)
	}
	rows := map[string]catalogue.Row{}
	for _, row := range c.Rows {
		rows[row.Cells[0]] = row
	}
	return c, graph, rows
}

func TestTheGraphLeadsFromBetterToWorse(t *testing.T) {
	c, graph, rows := readLaptops(t, laptopsPath)
	leads := func(from, to string) bool { return graph.Path(rows[from].Vertex(), rows[to].Vertex()) != nil }
	if !leads("Elm", "Birch") || !leads("Birch", "Fir") || leads("Fir", "Oak") || leads("Birch", "Cedar") || leads("Cedar", "Birch") {
		t.Error("the order is wrong")
	}
	if v := rows["Elm"].Vertex(); v != rows["Ash"].Vertex() || graph.Name(v) != c.Outcome(v).String() {
		t.Error("two rows of one outcome are not one vertex with its name")
	}
	if c.Outcome(rows["Yew"].Vertex()) != nil || c.Outdoes(rows["Elm"], rows["Yew"]) != nil {
		t.Error("a row without a rank has an outcome")
	}
	want := []string{"price is 800 against 950, and you prefer its lower ranges"}
	if got := c.Outdoes(rows["Elm"], rows["Ash"]); !slices.Equal(got, want) || c.Outdoes(rows["Ash"], rows["Elm"]) != nil {
		t.Errorf("got %q", got)
	}
}

func TestASavedCatalogueServesWithoutItsNet(t *testing.T) {
	c, graph, rows := readLaptops(t, laptopsPath)
	var saved catalogue.Catalogue
	if encoded, err := json.Marshal(c); err != nil || json.Unmarshal(encoded, &saved) != nil {
		t.Fatal("it cannot be saved")
	}
	if got := saved.Spans([]catalogue.Row{rows["Ash"], rows["Elm"]}); !slices.Equal(got, []string{"price from 800 to 950"}) {
		t.Errorf("got %q", got)
	}
	if _, err := saved.Graph(); err == nil || !c.Implies(graph, &saved, graph) {
		t.Error("it has a graph, or is not implied by its original")
	}
	text, _ := os.ReadFile(laptopsPath)
	edited := filepath.Join(t.TempDir(), "laptops.csv")
	if err := os.WriteFile(edited, []byte(strings.Replace(string(text), "950", "960", 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	if other, otherGraph, _ := readLaptops(t, edited); other.Implies(otherGraph, &saved, graph) {
		t.Error("an edited table passes for the saved one")
	}
}

func TestDraftRefuses(t *testing.T) {
	for complaint, c := range map[string]struct {
		path    string
		columns []string
		sizes   catalogue.Sizes
	}{
		"gone.csv: ":     {path: "gone.csv"},
		"colour":         {path: laptopsPath, columns: []string{"colour"}},
		"from 2 to 63":   {path: laptopsPath, sizes: catalogue.Sizes{Bins: 1}},
		"choose columns": {path: laptopsPath, columns: []string{"price", "price"}},
	} {
		if _, _, err := catalogue.Draft(c.path, c.columns, c.sizes); err == nil || !strings.Contains(err.Error(), complaint) {
			t.Errorf("got %v, want %q", err, complaint)
		}
	}
}
