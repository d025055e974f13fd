package main

import (
	"fmt"
	"io"
	"iter"
)

// This file makes inputs of any size.

// braidWidth is the width of every braid.
const braidWidth = 100

// braid yields the edges of some paths side by side, with two more edges into each
// vertex from a little further up.
func braid(vertices int) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		random := seeded()
		for v := braidWidth; v < vertices; v++ {
			low, row := max(0, v-50*braidWidth), v-v%braidWidth
			if !yield(v-braidWidth, v) || !yield(low+random.IntN(row-low), v) || !yield(low+random.IntN(row-low), v) {
				return
			}
		}
	}
}

// braidAs returns a writer of a braid in some format: its start, an edge, its end.
func braidAs(start, edge, end string) func(io.Writer, int) {
	return func(w io.Writer, vertices int) {
		fmt.Fprint(w, start)
		for from, to := range braid(vertices) {
			fmt.Fprintf(w, edge, from, to)
		}
		fmt.Fprint(w, end)
	}
}

var plainBraid = braidAs("", "%d\t%d\n", "")

// writeLabels labels each vertex of a braid, with one label in a hundred wrong.
func writeLabels(w io.Writer, vertices int) {
	random := seeded()
	for v := range vertices {
		fmt.Fprintf(w, "%d\t%s\n", v, verdict((v >= vertices/2) != (random.IntN(100) == 0)))
	}
}

// writeStream gives the truth about some vertices of a braid of that size.
func writeStream(w io.Writer, vertices int) {
	for _, v := range seeded().Perm(vertices) {
		fmt.Fprintf(w, "%d\t%s\n", v, verdict(v >= vertices/2))
	}
}

func writeGrid(w io.Writer, combinations int) {
	for axis, size := range []int{combinations / 1000, 10, 10, 10} {
		fmt.Fprintf(w, "axis%d:\n", axis)
		for value := range size {
			fmt.Fprintf(w, "- %d\n", value)
		}
	}
}

// writeRows writes a table whose columns x1 to x3 have some values each.
func writeRows(values int, cell string) func(io.Writer, int) {
	return func(w io.Writer, rows int) {
		random := seeded()
		fmt.Fprintln(w, "x1,x2,x3")
		for range rows {
			fmt.Fprintf(w, cell+","+cell+","+cell+"\n", 1+random.IntN(values), 1+random.IntN(values), 1+random.IntN(values))
		}
	}
}

// writeNet writes a net for writeRows(20, "v%d"), whatever the size.
func writeNet(w io.Writer, _ int) {
	values := "v1"
	for value := 2; value <= 20; value++ {
		values += fmt.Sprint(", v", value)
	}
	fmt.Fprintf(w, "attributes: {x1: [%[1]s], x2: [%[1]s], x3: [%[1]s]}\n", values)
	fmt.Fprintf(w, "preferences: {x1: [{order: [%[1]s]}], x2: [{order: [%[1]s]}], x3: [{order: [%[1]s]}]}\n", values)
}

func writeSpec(w io.Writer, attributes int) {
	fmt.Fprintln(w, "attributes:")
	for i := range attributes {
		fmt.Fprintf(w, "  x%d: [a, b, c]\n", i)
	}
}
