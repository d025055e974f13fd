package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/graphfile"
	"github.com/sonde/sonde/internal/bench/page"
	"github.com/sonde/sonde/internal/testkit"
)

// faults is how many searches make a figure.
const faults = 50

type namedGraph struct {
	name  string
	graph *dag.Graph
}

// fault says of each vertex whether it is bad.
type fault []bool

// originsTable compares the strategies for finding every origin, on made-up
// graphs and on those in dir, if it is not empty.
func originsTable(dir string) (page.Table, error) {
	graphs := []namedGraph{
		{"line", testkit.Line(1024)},
		{"binary tree, away from the root", binaryTree()},
		{"binary tree, towards the root", binaryTree().Reverse()},
		{"16 × 16 grid", testkit.Build(256, func(from, to int) bool { return to == from+16 || to == from+1 && to%16 != 0 })},
		{"random DAG", testkit.Random(seeded(), 256, 2, false)},
	}
	if dir != "" {
		files, err := readGraphs(dir)
		if err != nil {
			return nil, err
		}
		graphs = append(graphs, files...)
	}
	t := page.Table{{"graph", "vertices", "faults", "floor", "`auto`", "`chains`", "`edges`", "4 jobs: rounds",
		"4 jobs: tests", "ms a test"}}
	for _, g := range graphs {
		for _, planted := range []int{1, 3} {
			figures, err := compareStrategies(g.graph, planted)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", g.name, err)
			}
			t.Add(append([]string{g.name, fmt.Sprint(g.graph.Len()), fmt.Sprint(planted)}, figures...)...)
		}
	}
	return t, nil
}

func binaryTree() *dag.Graph {
	return testkit.Build(255, func(from, to int) bool { return to > 0 && from == (to-1)/2 })
}

// readGraphs reads the files of a folder, and passes over those that are not graphs.
func readGraphs(dir string) (graphs []namedGraph, err error) {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		file, err := graphfile.Read(filepath.Join(dir, entry.Name()), graphfile.Options{})
		if err != nil {
			log.Print("bench: left out: ", err)
			continue
		}
		graphs = append(graphs, namedGraph{entry.Name(), file.Graph})
	}
	return graphs, err
}

// compareStrategies returns the figures of one row, from the floor on.
func compareStrategies(graph *dag.Graph, planted int) ([]string, error) {
	random, floor := seeded(), 0
	var cuts []fault
	for range faults {
		var origins []int
		var names []string
		for range planted {
			v := random.IntN(graph.Len())
			origins, names = append(origins, v), append(names, graph.Name(v))
		}
		certificate, err := cut.Certificate(graph, names)
		if err != nil {
			return nil, err
		}
		floor += len(certificate)
		cuts = append(cuts, downstream(graph, origins))
	}
	figures := []string{mean(floor, faults)}
	var choosing time.Duration
	for _, options := range []cut.Options{{Strategy: cut.Auto}, {Strategy: cut.Chains}, {Strategy: cut.Edges}, {Jobs: 4}} {
		start := time.Now()
		tests, rounds, err := findAll(graph, options, cuts)
		if err != nil {
			return nil, err
		}
		if options.Strategy == cut.Auto {
			choosing = time.Since(start) / time.Duration(max(1, tests))
		}
		if options.Jobs > 1 {
			figures = append(figures, mean(rounds, faults))
		}
		figures = append(figures, mean(tests, faults))
	}
	return append(figures, fmt.Sprintf("%.1f", 1000*choosing.Seconds())), nil
}

// findAll searches for each fault, checks the result, and adds up the costs.
func findAll(graph *dag.Graph, options cut.Options, cuts []fault) (tests, rounds int, err error) {
	search, err := cut.New(graph, options)
	if err != nil {
		return 0, 0, err
	}
	jobs := max(options.Jobs, 1)
	for _, bad := range cuts {
		search.Reset()
		for questions := search.Ask(jobs, nil); len(questions) > 0; questions = search.Ask(jobs, nil) {
			tests, rounds = tests+len(questions), rounds+1
			for _, question := range questions {
				v, _ := graph.Index(question.Vertex)
				if err := search.Tell(question, verdict(bad[v])); err != nil {
					return 0, 0, err
				}
			}
		}
		result, found := search.Result(), make(fault, graph.Len())
		for _, name := range result.Bad {
			v, _ := graph.Index(name)
			found[v] = true
		}
		if len(result.Undecided) > 0 || !slices.Equal(found, bad) {
			return 0, 0, fmt.Errorf("a search with %+v found the wrong cut", options)
		}
	}
	return tests, rounds, nil
}

// downstream returns the fault that enters at some origins.
func downstream(graph *dag.Graph, origins []int) fault {
	bad := make(fault, graph.Len())
	for queue := slices.Clone(origins); len(queue) > 0; queue = queue[1:] {
		if v := queue[0]; !bad[v] {
			bad[v] = true
			for _, next := range graph.Successors(v) {
				queue = append(queue, int(next))
			}
		}
	}
	return bad
}

func verdict(fails bool) cut.Verdict {
	if fails {
		return cut.Bad
	}
	return cut.Good
}
