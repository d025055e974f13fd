package dominance

import "slices"

// potential is a weighted sum of the depths of an outcome's values, with weights
// such that every improving flip lowers it. A tie that is not decisive leaves it as it is.
type potential struct {
	weights []float64
	// least holds the least that a flip of each attribute takes off.
	least  []float64
	atGoal float64
}

func (p *pruner) newPotential(weights []float64) potential {
	f := potential{weights: weights, least: slices.Clone(weights)}
	for attribute, t := range p.tables {
		f.atGoal += weights[attribute] * float64(t.Depth[t.At(p.goal)+p.goal[attribute]])
		for _, parent := range t.Parents {
			f.least[parent] -= weights[attribute] * float64(t.Size-1)
		}
	}
	for attribute, t := range p.tables {
		if t.HasTies {
			f.least[attribute] = 0
		}
	}
	return f
}

// PenaltyWeights are those of Li, Vo and Kowalczyk's penalty function.
func PenaltyWeights(tables []*Moves, order []int) []float64 {
	weights := slices.Repeat([]float64{1}, len(tables))
	for _, attribute := range slices.Backward(order) {
		for _, parent := range tables[attribute].Parents {
			weights[parent] += weights[attribute] * float64(tables[attribute].Size-1)
		}
	}
	return weights
}

// rankWeights are those of Laing, Thwaites and Gosling's outcome rank.
func (p *pruner) rankWeights(order []int) []float64 {
	paths, weights := slices.Repeat([]float64{1}, len(order)), make([]float64, len(order))
	for _, attribute := range slices.Backward(order) {
		weights[attribute] = paths[attribute] / float64(p.tables[attribute].Size)
		for ancestor := range p.above[attribute].All() {
			weights[attribute] /= float64(p.tables[ancestor].Size)
		}
		for _, parent := range p.tables[attribute].Parents {
			paths[parent] += paths[attribute]
		}
	}
	return weights
}

// tooGood reports whether flipping each wrong attribute even once would take an
// outcome past the goal.
func (p *pruner) tooGood(outcome []int, wrong set) bool {
	var room, scale [2]float64
	for attribute, t := range p.tables {
		depth := float64(t.Depth[t.At(outcome)+outcome[attribute]])
		for i, f := range p.potentials {
			room[i] += f.weights[attribute] * depth
			if scale[i] += f.weights[attribute]; wrong.Has(attribute) {
				room[i] -= f.least[attribute]
			}
		}
	}
	return room[0] < p.potentials[0].atGoal-roundingMargin*scale[0] || room[1] < p.potentials[1].atGoal-roundingMargin*scale[1]
}
