package main

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/bench/page"
	"github.com/sonde/sonde/internal/testkit"
)

const (
	flakySearches   = 300
	flakyBudget     = 5000 // tests, after which a search counts as wrong
	arms, armLength = 8, 16
)

// flakyCase is a number of origins, and how often a test fails before and after them.
type flakyCase struct {
	origins       int
	before, after float64
}

// flakyTable measures how often a search with a flaky test is wrong. The
// figures are independent and slow to get, so they are measured side by side.
func flakyTable() (page.Table, error) {
	t := page.Table{{"origins", "fails before", "fails after", "rates learnt: tests", "wrong", "rates given: tests", "wrong"}}
	var (
		group   sync.WaitGroup
		mutex   sync.Mutex
		failure error
	)
	for _, c := range []flakyCase{
		{1, 0, 1}, {1, 0, 0.7}, {1, 0, 0.4}, {1, 0, 0.1}, {1, 0.1, 0.7}, {1, 0.05, 0.4}, {1, 0.3, 0.9}, {1, 0.6, 0.8},
		{2, 0, 0.7}, {4, 0, 0.7}, {2, 0.3, 0.9},
	} {
		row := []string{strconv.Itoa(c.origins), percent(c.before), percent(c.after), "", "", "", ""}
		t = append(t, row)
		for i, told := range []cut.Noise{{}, {MissRate: new(1 - c.after), FalseRate: &c.before}} {
			group.Go(func() {
				figures, err := c.calibrate(told)
				copy(row[3+2*i:], figures)
				mutex.Lock()
				defer mutex.Unlock()
				failure = errors.Join(failure, err)
			})
		}
	}
	group.Wait()
	return t, failure
}

// graph returns a line with both ends given for one origin, and otherwise some
// branches that merge, with no ends.
func (c flakyCase) graph() (*dag.Graph, cut.Options) {
	if c.origins == 1 {
		return testkit.Line(commits + 1), cut.Options{Good: []string{testkit.Name(0)}, Bad: []string{testkit.Name(commits)}, Origins: 1}
	}
	return testkit.Build(arms*armLength+1, func(from, to int) bool {
		return to == from+1 && to%armLength != 0 || to == arms*armLength && from%armLength == armLength-1
	}), cut.Options{}
}

// plant draws the origins, each on a branch of its own.
func (c flakyCase) plant(random *rand.Rand) (origins []int) {
	if c.origins == 1 {
		return []int{1 + random.IntN(commits)}
	}
	for _, arm := range random.Perm(arms)[:c.origins] {
		origins = append(origins, arm*armLength+random.IntN(armLength))
	}
	return origins
}

// calibrate returns the mean tests, and the share of searches that name anything but exactly the origins.
func (c flakyCase) calibrate(told cut.Noise) ([]string, error) {
	graph, options := c.graph()
	search, err := cut.NewFlakySearch(graph, options, told)
	if err != nil {
		return nil, err
	}
	random, tests, wrong := seeded(), 0, 0
	for range flakySearches {
		search.Reset()
		planted, asked := c.plant(random), 0
		isBad := downstream(graph, planted)
		err := inquiry.Run(context.Background(), search, func(question cut.Question) (cut.Verdict, error) {
			if asked == flakyBudget {
				return "", inquiry.ErrStop
			}
			asked++
			if v, _ := graph.Index(question.Vertex); isBad[v] {
				return verdict(random.Float64() < c.after), nil
			}
			return verdict(random.Float64() < c.before), nil
		})
		if err != nil {
			return nil, err
		}
		tests += asked
		named := search.Origins()
		if len(named) != len(planted) || slices.ContainsFunc(named, func(origin cut.Origin) bool {
			v, _ := graph.Index(origin.Vertices[0])
			return !slices.Contains(planted, v)
		}) {
			wrong++
		}
	}
	return []string{mean(tests, flakySearches), mean(100*wrong, flakySearches) + "%"}, nil
}
