package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/elicit"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/bench/page"
)

// nets is how many interviews make a figure.
const nets = 20

// shape is a class of nets.
type shape struct{ attributes, values, parents int }

// elicitTable compares the strategies for learning preferences.
func elicitTable() (page.Table, error) {
	t := page.Table{{"attributes", "values", "parents", "`auto`", "paper", "ratio", "lower bound", "promise"}}
	for _, s := range []shape{{10, 2, 1}, {30, 2, 1}, {6, 3, 1}, {8, 4, 1}, {10, 2, 2}, {20, 2, 2}, {5, 3, 2}, {10, 2, 3}} {
		published := elicit.Bounded
		if s.parents == 1 {
			published = elicit.Tree
		}
		auto, plan, autoErr := s.interview(elicit.Auto)
		paper, _, paperErr := s.interview(published)
		if err := errors.Join(autoErr, paperErr); err != nil {
			return nil, fmt.Errorf("%+v: %w", s, err)
		}
		t.Add(fmt.Sprint(s.attributes), fmt.Sprint(s.values), fmt.Sprint(s.parents), mean(auto, nets), mean(paper, nets),
			fmt.Sprintf("%.2f", float64(auto)/float64(paper)), fmt.Sprint(plan.LowerBound), fmt.Sprint(plan.WorstCase))
	}
	return t, nil
}

// interview learns random nets, checks them, and adds up the questions.
func (s shape) interview(strategy elicit.Strategy) (questions int, plan elicit.Plan, err error) {
	attributes := make([]cpnet.Attribute, s.attributes)
	for i := range attributes {
		attributes[i] = cpnet.Attribute{Name: fmt.Sprint("x", i), Values: []string{"a", "b", "c", "d"}[:s.values]}
	}
	spec, err := cpnet.New(attributes, nil)
	if err != nil {
		return 0, plan, err
	}
	learner, err := elicit.New(spec, elicit.Options{Parents: s.parents, Strategy: strategy})
	if err != nil {
		return 0, plan, err
	}
	for seed := range uint64(nets) {
		truth, err := cpnet.Random(attributes, s.parents, seed)
		if err != nil {
			return 0, plan, err
		}
		learner.Reset()
		if err := inquiry.Run(context.Background(), learner, answerFrom(truth)); err != nil {
			return 0, plan, err
		}
		result := learner.Result()
		if !slices.Equal(result.Net.Sentences(), truth.Sentences()) {
			return 0, plan, fmt.Errorf("%s learnt the wrong net from seed %d", strategy, seed)
		}
		questions += result.Questions
	}
	return questions, learner.Plan(), nil
}

// answerFrom answers as someone whose preferences are a complete net.
func answerFrom(net *cpnet.Net) func(elicit.Question) (elicit.Answer, error) {
	return func(question elicit.Question) (elicit.Answer, error) {
		a, errA := net.Outcome(question.A)
		b, errB := net.Outcome(question.B)
		if err := errors.Join(errA, errB); err != nil {
			return "", err
		}
		for attribute := range a {
			if a[attribute] != b[attribute] && net.Improves(a, attribute, b[attribute]) {
				return elicit.B, nil
			}
		}
		return elicit.A, nil
	}
}
