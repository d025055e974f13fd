package main

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/testkit"
)

const (
	flakySearches = 500
	flakyBudget   = 5000 // tests, after which a search counts as wrong
)

// flakyTable measures how often a search with a flaky test is wrong. The
// figures are independent and slow to get, so they are measured side by side.
func flakyTable() (table, error) {
	t := table{{"miss rate", "false failure rate", "rates learnt: tests", "wrong", "rates given: tests", "wrong"}}
	var (
		group   sync.WaitGroup
		mutex   sync.Mutex
		failure error
	)
	for _, falseRate := range []float64{0, 0.1} {
		for _, missRate := range []float64{0, 0.3, 0.6, 0.8} {
			row := []string{percent(missRate), percent(falseRate), "", "", "", ""}
			t = append(t, row)
			for i, told := range []cut.Noise{{}, {MissRate: &missRate, FalseRate: &falseRate}} {
				group.Go(func() {
					figures, err := calibrate(missRate, falseRate, told)
					copy(row[2+2*i:], figures)
					mutex.Lock()
					defer mutex.Unlock()
					failure = errors.Join(failure, err)
				})
			}
		}
	}
	group.Wait()
	return t, failure
}

// calibrate returns the mean tests, and the share of wrong answers.
func calibrate(missRate, falseRate float64, told cut.Noise) ([]string, error) {
	line, random := testkit.Line(commits), seeded()
	search, err := cut.NewFlakySearch(line, cut.Options{Bad: []string{line.Name(commits - 1)}, Origins: 1}, told)
	if err != nil {
		return nil, err
	}
	var tests, wrong int
	for range flakySearches {
		search.Reset()
		culprit, asked := random.IntN(commits), 0
		err := inquiry.Run(context.Background(), search, func(question cut.Question) (cut.Verdict, error) {
			if asked == flakyBudget {
				return "", inquiry.ErrStop
			}
			asked++
			if v, _ := line.Index(question.Vertex); v >= culprit {
				return verdict(random.Float64() >= missRate), nil
			}
			return verdict(random.Float64() < falseRate), nil
		})
		if err != nil {
			return nil, err
		}
		tests += asked
		if origins := search.Origins(); len(origins) == 0 || !slices.Contains(origins[0].Vertices, line.Name(culprit)) {
			wrong++
		}
	}
	return []string{mean(tests, flakySearches), mean(100*wrong, flakySearches) + "%"}, nil
}
