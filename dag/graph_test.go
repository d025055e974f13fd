package dag_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/sonde/sonde/dag"
)

func TestBuilderAgreesWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var builder dag.Builder
	numbers, edges := map[string]int{}, map[[2]int]bool{}
	name := func() string {
		text := fmt.Sprint("v", random.IntN(3000))
		if _, known := numbers[text]; !known {
			numbers[text] = len(numbers)
		}
		return text
	}
	for i := range 20000 {
		from, to := name(), name()
		if builder.Edge(from, to); from != to {
			edges[[2]int{numbers[from], numbers[to]}] = true
		}
		if lone := name; i%100 == 0 {
			if text := lone(); builder.Vertex(text) != numbers[text] {
				t.Fatalf("%s has the wrong number", text)
			}
		}
	}
	built, _ := builder.Graph()
	encoded, _ := json.Marshal(built.Reverse())
	var graph dag.Graph
	if err := json.Unmarshal(encoded, &graph); err != nil || graph.Len() != len(numbers) || graph.EdgeCount() != len(edges) {
		t.Fatal(err, graph.Len(), graph.EdgeCount())
	}
	for to, from := range graph.Edges() {
		if v, ok := graph.Index(graph.Name(to)); !edges[[2]int{from, to}] || !ok || v != numbers[graph.Name(to)] {
			t.Fatalf("edge %d -> %d", from, to)
		}
	}
	if json.Unmarshal([]byte(`{"vertices":["a"],"edges":[[0,1]]}`), &graph) == nil {
		t.Error("an edge to no vertex was accepted")
	}
}
