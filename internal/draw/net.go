package draw

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sonde/sonde/cpnet"
)

// Net draws each attribute with its table, and an edge from each parent.
func Net(net *cpnet.Net) *Picture {
	p := &Picture{title: fmt.Sprintf("A preference net of %d attributes", len(net.Attributes()))}
	for i, attribute := range net.Attributes() {
		var conditions, orders []string
		widest := 0
		for _, statement := range net.Statements() {
			if statement.Attribute != attribute.Name {
				continue
			}
			var tiers []string
			for _, tier := range statement.Order {
				tiers = append(tiers, strings.Join(tier, " or "))
			}
			conditions, orders = append(conditions, statement.When.String()), append(orders, strings.Join(tiers, ", then "))
			widest = max(widest, letters(statement.When.String()))
		}
		lines := []string{attribute.Name}
		for row, order := range orders[:min(len(orders), mostRows)] {
			if widest > 0 {
				order = conditions[row] + ":" + strings.Repeat(" ", widest-letters(conditions[row])+1) + order
			}
			lines = append(lines, "  "+order)
		}
		if len(orders) > mostRows {
			lines = append(lines, fmt.Sprintf("  and %d more rows", len(orders)-mostRows))
		} else if len(orders) == 0 {
			lines = append(lines, "  no preference stated")
		}
		p.nodes = append(p.nodes, node{name: attribute.Name, lines: lines, state: Plain})
		for _, parent := range net.Parents(i) {
			p.edges = append(p.edges, edge{from: parent, to: i})
		}
	}
	p.layOut()
	return p
}

// Outcomes draws a small net's induced preference graph: an edge leads to a better
// outcome, and a tie is an edge each way. Flips that others imply are left out, unless
// they are in the proof. A proof in a larger net is drawn by itself.
func Outcomes(net *cpnet.Net, proof []cpnet.Assignment) (*Picture, error) {
	attributes, outcomes := net.Attributes(), []cpnet.Outcome{{}}
	for _, attribute := range attributes {
		var longer []cpnet.Outcome
		for _, outcome := range outcomes {
			for value := range attribute.Values {
				longer = append(longer, append(slices.Clip(outcome), value))
			}
		}
		if outcomes = longer; len(outcomes) > mostAroundProof && len(proof) > 0 {
			return proofAlone(net, proof), nil
		}
		if len(outcomes) > mostOutcomes {
			return nil, fmt.Errorf("the net has more than %d outcomes, too many to draw", mostOutcomes)
		}
	}
	p := &Picture{title: fmt.Sprintf("%d outcomes, from worst to best", len(outcomes))}
	stepOf := func(outcome cpnet.Outcome) int {
		return slices.IndexFunc(proof, func(step cpnet.Assignment) bool { return slices.Equal(step, net.Assignment(outcome)) })
	}
	for from, outcome := range outcomes {
		n, step := node{name: net.Assignment(outcome).String(), state: Plain}, stepOf(outcome)
		for attribute, value := range outcome {
			n.lines = append(n.lines, attributes[attribute].Values[value])
			for better := range attributes[attribute].Values {
				next := slices.Clone(outcome)
				next[attribute] = better
				marked := step >= 0 && stepOf(next) == step+1
				direct := net.Improves(outcome, attribute, better) && !hasValueBetween(net, outcome, attribute, better)
				if marked || direct || net.Ties(outcome, attribute, better) {
					to := slices.IndexFunc(outcomes, func(o cpnet.Outcome) bool { return slices.Equal(o, next) })
					p.edges = append(p.edges, edge{from, to, marked})
				}
			}
		}
		if step >= 0 {
			n.state = Next
		}
		p.nodes = append(p.nodes, n)
	}
	p.layOut()
	return p, nil
}

// proofAlone draws each step of a proof, and points at what has changed in it.
func proofAlone(net *cpnet.Net, proof []cpnet.Assignment) *Picture {
	p := &Picture{title: fmt.Sprintf("%d steps, each to an outcome that is at least as good", len(proof)-1)}
	for step, outcome := range proof {
		n := node{name: outcome.String(), lines: []string{"start"}, state: Plain}
		if step > 0 {
			n.lines[0], p.edges = fmt.Sprint("step ", step), append(p.edges, edge{step - 1, step, true})
		}
		for i, setting := range outcome {
			mark := "  "
			if step > 0 && proof[step-1][i] != setting {
				mark = looks[Next].mark + " "
			}
			n.lines = append(n.lines, mark+setting.Attribute+": "+setting.Value)
		}
		p.nodes = append(p.nodes, n)
	}
	if gains(net, proof) {
		p.nodes[0].lines[0], p.nodes[len(proof)-1].lines[0] = "worse", p.nodes[len(proof)-1].lines[0]+": better"
	}
	p.layOut()
	return p
}

// gains reports whether some step of a proof is no tie.
func gains(net *cpnet.Net, proof []cpnet.Assignment) bool {
	for i, step := range proof[1:] {
		from, _ := net.Outcome(proof[i]) // the net gave both
		to, _ := net.Outcome(step)
		for attribute, value := range to {
			if net.Improves(from, attribute, value) {
				return true
			}
		}
	}
	return false
}

func hasValueBetween(net *cpnet.Net, outcome cpnet.Outcome, attribute, better int) bool {
	middle := slices.Clone(outcome)
	for middle[attribute] = range net.Attributes()[attribute].Values {
		if net.Improves(outcome, attribute, middle[attribute]) && net.Improves(middle, attribute, better) {
			return true
		}
	}
	return false
}
