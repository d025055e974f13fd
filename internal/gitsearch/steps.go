package gitsearch

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/internal/gitrepo"
	"github.com/sonde/sonde/internal/schema"
)

const (
	// A search without a good end first goes back firstStep commits, and then growth times as far each time. Against
	// doubling, that halves the steps, for a gap that costs about one test more.
	firstStep, growth = 16, 4
	// spares is how many steps lie ready between two of those.
	spares = 3
)

// ReadSteps chooses where to look for a good commit before a bad one, and returns that as a graph too.
// The first step is the bad commit itself, and the last is the first of its main line.
func ReadSteps(ctx context.Context, repo gitrepo.Repo, bad string) ([]schema.Step, *dag.Graph, error) {
	line, err := repo.Mainline(ctx, bad)
	if err != nil {
		return nil, nil, err
	}
	if len(line) < 2 {
		return nil, nil, fmt.Errorf("%.12s is the first commit here, so there is none before it to test", bad)
	}
	releases, err := repo.Releases(ctx)
	if err != nil {
		return nil, nil, err
	}
	steps := chooseSteps(line, releases)
	var builder dag.Builder
	chain(&builder, steps)
	graph, err := builder.Graph()
	return steps, graph, err
}

// chain adds steps to a graph, each after the next older one.
func chain(builder *dag.Builder, steps []schema.Step) {
	for i, step := range slices.Backward(steps) {
		if builder.Vertex(step.Hash); i+1 < len(steps) {
			builder.Edge(steps[i+1].Hash, step.Hash)
		}
	}
}

func chooseSteps(line []string, releases map[string]string) []schema.Step {
	// near returns the release in a stretch that is nearest to a place, since a release is likely to build; or else the place.
	near := func(place, from, to int) schema.Step {
		best, distance := place, math.Inf(1)
		for back := from; back <= min(to, len(line)-1); back++ {
			if d := math.Abs(math.Log(float64(back) / float64(place))); releases[line[back]] != "" && d < distance {
				best, distance = back, d
			}
		}
		return schema.Step{Hash: line[best], Back: best, Tag: releases[line[best]]}
	}
	steps, first := []schema.Step{{Hash: line[0], Tag: releases[line[0]]}}, len(line)-1
	for last := 0; last < first; last = steps[len(steps)-1].Back {
		place := min(first, max(firstStep, growth*last))
		next := near(place, max(last+1, place/2), 2*place)
		if place == first {
			next = near(first, first, first)
		}
		for i, stride := 1, (next.Back-last)/(spares+1); i <= spares && stride > 0; i++ {
			spare := near(last+i*stride, last+i*stride-stride/2, last+i*stride+(stride-1)/2)
			spare.Spare = true
			steps = append(steps, spare)
		}
		steps = append(steps, next)
	}
	return steps
}
