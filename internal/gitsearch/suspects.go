package gitsearch

import (
	"cmp"
	"slices"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/inquiry"
)

// Suspect is a commit, with a guess at how likely it is to be the culprit.
type Suspect struct {
	Hash string `json:"hash"`
	// Chance is among the commits that it is listed from.
	Chance float64 `json:"chance"`
	// Change says what it changes, and Words holds what it has in common with the failure. Either may not be known.
	Change string   `json:"change,omitempty"`
	Words  []string `json:"words,omitempty"`
}

// standsOut is how many times likelier than the median a commit must be, to be worth naming.
const standsOut = 1.25

// negligible is how many times likelier the first suspect must be, for another not to be named.
const negligible = 200

// rank returns the weighed commits that are among some, or for nil all, the likeliest first. It gives no reasons.
func (st *stage) rank(among func(v int) bool) (ranked []Suspect) {
	if !st.isWeighed() {
		return nil
	}
	guesses, total := st.guesses(), 0.0
	for _, weight := range st.options.Weights {
		if v, ok := st.graph.Index(weight.Vertex); ok {
			guesses[v] *= cmp.Or(weight.Prior, 1)
		}
	}
	for v, level := range st.priors.Levels {
		if level > 0 && (among == nil || among(v)) {
			ranked, total = append(ranked, Suspect{Hash: st.graph.Name(v), Chance: guesses[v]}), total+guesses[v]
		}
	}
	for i := range ranked {
		ranked[i].Chance /= total
	}
	slices.SortStableFunc(ranked, func(a, b Suspect) int { return cmp.Compare(b.Chance, a.Chance) })
	return ranked
}

func (st *stage) explain(suspect Suspect) Suspect {
	reason := st.reason(suspect.Hash)
	suspect.Change, suspect.Words = reason.Change, reason.Words
	return suspect
}

// Suspects returns the likeliest few commits of the repository itself, unless none stands out. Left
// says that they are of those that the tests leave open; otherwise they are of the whole range.
func (s *Search) Suspects(most int) (suspects []Suspect, left bool) {
	open := s.outer.open()
	ranked := s.outer.rank(open)
	if len(ranked) < 2 || ranked[0].Chance < standsOut*ranked[len(ranked)/2].Chance {
		return nil, false
	}
	for _, suspect := range ranked[:min(most, len(ranked))] {
		if suspect.Chance >= ranked[0].Chance/negligible {
			suspects = append(suspects, s.outer.explain(suspect))
		}
	}
	return suspects, open != nil
}

// Rank returns a commit as a suspect in the whole range, and its place from 1 among so many; or place 0.
func (s *Search) Rank(hash string) (suspect Suspect, place, of int) {
	ranked := s.outer.rank(nil)
	at := slices.IndexFunc(ranked, func(suspect Suspect) bool { return suspect.Hash == hash })
	if at < 0 {
		return Suspect{}, 0, 0
	}
	return s.outer.explain(ranked[at]), at + 1, len(ranked)
}

// Priors returns the guesses by vertex of Graph, as a learner takes them; or nil.
func (s *Search) Priors() []float64 {
	if s.outer.priors == nil {
		return nil
	}
	return s.outer.guesses()
}

// open returns which commits may still be the culprit, or nil if the tests have named it, or prove nothing.
func (st *stage) open() func(v int) bool {
	result := st.Result()
	var suspects []string
	switch {
	case result.Estimate != nil:
	case len(result.Origins) == 1 && result.Origins[0].Suspects:
		suspects = result.Origins[0].Vertices
	case len(result.Origins) == 0 && result.Status == inquiry.Stopped:
		return unexplained(st.graph, result, st.options.Fix)
	}
	if suspects == nil {
		return nil
	}
	suspects = slices.Sorted(slices.Values(suspects))
	return func(v int) bool { _, found := slices.BinarySearch(suspects, st.graph.Name(v)); return found }
}

// unexplained returns which commits could each, alone, explain every test: those not known
// to be like the older end that lead to all that are like the newer.
func unexplained(graph *dag.Graph, result cut.Result, fix bool) func(v int) bool {
	newer, undecided := slices.Repeat([]bool{fix}, graph.Len()), make([]bool, graph.Len())
	for _, hash := range result.Bad {
		v, _ := graph.Index(hash)
		newer[v] = !fix
	}
	for _, hash := range result.Undecided {
		v, _ := graph.Index(hash)
		newer[v], undecided[v] = false, true
	}
	parents, leadsTo, firsts := graph.Reverse(), make([]int, graph.Len()), 0
	for first := range graph.Len() {
		if !newer[first] || slices.ContainsFunc(parents.Successors(first), func(parent int32) bool { return newer[parent] }) {
			continue
		}
		firsts++
		seen := make([]bool, graph.Len())
		for next := []int32{int32(first)}; len(next) > 0; next = next[1:] {
			if v := int(next[0]); !seen[v] {
				seen[v], next = true, append(next, parents.Successors(v)...)
				leadsTo[v]++
			}
		}
	}
	return func(v int) bool { return leadsTo[v] == firsts && (undecided[v] || newer[v]) }
}
