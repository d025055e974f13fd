package draw

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/graphfile"
	"github.com/sonde/sonde/internal/testkit"
)

func TestTreesAreDrawnWithoutCrossings(t *testing.T) {
	testkit.Check(t, 40, func(t *rapid.T) {
		random := testkit.Draws(t)
		parents := make([]int, 40)
		for v := 1; v < len(parents); v++ {
			parents[v] = random.IntN(v)
		}
		tree := testkit.Build(len(parents), func(from, to int) bool { return to > 0 && parents[to] == from })
		p := Search{File: &graphfile.File{Graph: []*dag.Graph{tree, tree.Reverse()}[random.IntN(2)]}}.Picture()
		for _, e := range p.edges {
			for _, f := range p.edges {
				a, b, c, d := p.nodes[e.from], p.nodes[e.to], p.nodes[f.from], p.nodes[f.to]
				if a.x == c.x && b.x == d.x && a.y < c.y && b.y > d.y {
					t.Fatalf("%s to %s crosses %s to %s", a.name, b.name, c.name, d.name)
				}
			}
		}
	})
}
