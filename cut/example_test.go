package cut_test

import (
	"context"
	"fmt"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/inquiry"
)

func Example() {
	var steps dag.Builder
	steps.Edge("fetch", "clean")
	steps.Edge("clean", "report")
	graph, _ := steps.Graph()
	search, _ := cut.New(graph, cut.Options{})
	err := inquiry.Run(context.Background(), search, func(q cut.Question) (cut.Verdict, error) {
		if q.Vertex == "fetch" {
			return cut.Good, nil
		}
		return cut.Bad, nil
	})
	fmt.Println(search.Origins()[0].Vertices, err)
	// Output: [clean] <nil>
}
