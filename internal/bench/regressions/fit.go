package main

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"

	"github.com/sonde/sonde/internal/suspects"
)

// ridge draws each coefficient towards 0, as a standard normal prior would.
const ridge = 1

// choice is one regression as a logit model sees it.
type choice struct {
	base     []float64
	features [][]float64
	culprit  int
}

// fitLogit returns the coefficients that make the culprits likeliest.
func fitLogit(choices []choice) ([]float64, error) {
	if len(choices) == 0 {
		return nil, errors.New("no regression to fit to")
	}
	result, err := optimize.Minimize(optimize.Problem{
		Func: func(coefficients []float64) float64 {
			loss := ridge * floats.Dot(coefficients, coefficients) / 2
			for _, c := range choices {
				loss -= math.Log(suspects.Logit(c.base, c.features, coefficients)[c.culprit])
			}
			return loss
		},
		Grad: func(gradient, coefficients []float64) {
			floats.ScaleTo(gradient, ridge, coefficients)
			for _, c := range choices {
				floats.Sub(gradient, c.features[c.culprit])
				for i, share := range suspects.Logit(c.base, c.features, coefficients) {
					floats.AddScaled(gradient, share, c.features[i])
				}
			}
		},
	}, make([]float64, len(choices[0].features[0])), &optimize.Settings{GradientThreshold: 0.01}, &optimize.LBFGS{})
	if err != nil {
		return nil, err
	}
	return result.X, nil
}

// fit fits the features of a change to every regression of some projects, and then those of a match to the ones with hints.
func fit(projects []*project) (model suspects.Model, err error) {
	var cases []*regression
	var byChange, byMatch []choice
	for _, p := range projects {
		cases = append(cases, p.cases...)
	}
	for _, c := range cases {
		features := c.commits.ChangeFeatures()
		byChange = append(byChange, choice{slices.Repeat([]float64{1}, len(features)), features, c.place()})
	}
	if model.Change, err = fitLogit(byChange); err != nil {
		return model, err
	}
	for i, c := range cases {
		if match := c.commits.Match(suspects.Hint{Stated: c.hint}); match != nil {
			byMatch = append(byMatch, choice{suspects.Logit(byChange[i].base, byChange[i].features, model.Change), match.Features(),
				c.place()})
		}
	}
	model.Match, err = fitLogit(byMatch)
	return model, err
}
