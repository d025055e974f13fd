package cut

import (
	"slices"

	"github.com/sonde/sonde/inquiry"
)

// Result is what a search has found so far.
type Result struct {
	Status inquiry.Status `json:"status"`
	// Tests counts the answers, and Skipped those of them that were Skip.
	Tests   int `json:"tests"`
	Skipped int `json:"skipped"`
	// WorstCase is the bound that was promised, which assumes that no test is
	// skipped or volunteered. It is nil where none can be given.
	WorstCase *int     `json:"worst_case"`
	Origins   []Origin `json:"origins"`
	// MorePossible says that there may be origins beyond those listed.
	MorePossible bool `json:"more_possible"`
	// A vertex in neither Bad nor Undecided is good.
	Bad       []string `json:"bad"`
	Undecided []string `json:"undecided"`
	// LastGood holds the good vertices with no good one downstream (with
	// Options.Fix, the bad ones with no bad one). With the origins, they are the
	// tests that prove the cut.
	LastGood []string `json:"last_good"`
	// CutEdges holds the edges from a good vertex to a bad one, or with
	// Options.Fix from a bad one to a good one.
	CutEdges [][2]string `json:"cut_edges"`
	// Conflict is set if the status is Contradiction. Nothing is then claimed
	// of any vertex.
	Conflict *Conflict `json:"conflict,omitempty"`
	// Obstacle says why a search that has nothing left to ask is Stopped, such as
	// that every test was skipped. It then names no origin.
	Obstacle string `json:"obstacle,omitempty"`
	// Estimate is set by a search with a flaky test.
	Estimate *Estimate `json:"estimate,omitempty"`
	// MendedBy holds, in a search for a window, the first good vertices after it.
	MendedBy []string `json:"mended_by,omitzero"`
	// MendedAmong holds a list for each further end of the window, where that is
	// among vertices that could not be tested, or at the good one that follows them.
	MendedAmong [][]string `json:"mended_among,omitempty"`
	// BothWays lists, in a search with hidden contexts, the vertices that were
	// good in one run and bad in another.
	BothWays []string `json:"both_ways,omitempty"`
}

// Origin is a place where a fault enters.
type Origin struct {
	// Vertices holds one vertex, the members of a loop or, if Suspects is set,
	// the vertices that tests cannot tell apart.
	Vertices []string `json:"vertices"`
	Suspects bool     `json:"suspects,omitempty"`
	// Confidence is 1 if the evidence proves that an origin is among Vertices,
	// and otherwise an estimate of the chance that one is.
	Confidence float64 `json:"confidence"`
	// Otherwise lists where the origins are if Vertices holds none.
	Otherwise []string `json:"otherwise,omitempty"`
	// Evidence holds the failure at or below the origin, then the passes that
	// clear what is upstream of it.
	Evidence []Observation `json:"evidence"`
}

// Result returns what is known now.
func (s *Search) Result() Result {
	result := s.s.describe(s.s.labels)
	result.Status, result.Tests, result.WorstCase = s.s.progress().Status, s.s.tests, new(s.s.announced)
	result.Skipped, result.Origins = countSkips(s.s.sightings), s.Origins()
	result.Obstacle = s.s.obstacle()
	a := s.s.aim()
	hidden := a.Upstream(slices.Concat(trailLeads(a.settled)...)...)
	result.MorePossible = len(result.Origins) < len(a.proven)+len(a.settled) || slices.Contains(hidden, false)
	if s.s.conflict != nil {
		result.withdraw(s.s.problem, s.s.conflict)
	}
	return result
}

func trailLeads(trails []trail) [][]node {
	leads := make([][]node, len(trails))
	for i, t := range trails {
		leads[i] = t.leads
	}
	return leads
}

func countSkips(sightings []sighting) int {
	skips := 0
	for _, seen := range sightings {
		if seen.verdict == Skip {
			skips++
		}
	}
	return skips
}

// withdraw replaces every claim by the conflict that undermines it.
func (r *Result) withdraw(p *problem, conflict *Conflict) {
	nothing := p.describe(make([]label, p.Len()))
	r.Origins, r.Bad, r.Undecided, r.CutEdges = nothing.Origins, nothing.Bad, nothing.Undecided, nothing.CutEdges
	r.LastGood, r.MorePossible, r.Conflict = nothing.LastGood, true, conflict
}

// Origins returns the origins found so far. It is cheaper than Result.
func (s *Search) Origins() []Origin {
	if s.s.obstacle() != "" {
		return []Origin{}
	}
	return s.s.origins()
}

func (s *search) origins() []Origin {
	origins, a := []Origin{}, s.aim()
	if s.conflict != nil || len(a.unverified) > 0 {
		return origins
	}
	for _, v := range a.proven {
		origins = append(origins, Origin{Vertices: s.Names(v), Confidence: 1, Evidence: s.evidence([]node{v}, []node{v})})
	}
	for _, t := range a.settled {
		origins = append(origins, s.suspectsOf(a.field, t))
	}
	return origins
}

// suspectsOf describes a trail that untestable nodes keep from its end. One
// fault is the likely cause of several leads, but each might have its own.
func (k *knowledge) suspectsOf(f *field, t trail) Origin {
	suspects, above := f.global(t.suspects), f.global(f.Marked(f.Upstream(t.leads...)))
	origin := Origin{
		Vertices: k.Names(suspects...), Suspects: true, Confidence: 1,
		Evidence: k.evidence(f.global(t.leads), above),
	}
	others := slices.DeleteFunc(above, func(v node) bool {
		_, found := slices.BinarySearch(suspects, v)
		return found
	})
	if len(others) > 0 {
		// The rival is two faults, taken to start about once in the graph.
		rate := 1 / sum(k.prior)
		one, half := rate*sum(pick(k.prior, suspects)), rate*sum(pick(k.prior, others))/2
		origin.Confidence, origin.Otherwise = min(0.99, one/(one+half*half)), k.Names(others...)
	}
	return origin
}

// evidence returns the sightings that show some nodes bad and that clear the
// parents of the suspects.
func (k *knowledge) evidence(failed, suspects []node) []Observation {
	var passes []int32
	for _, v := range suspects {
		for _, parent := range k.Parents(v) {
			if k.labels[parent] == good {
				passes = append(passes, k.cause[parent])
			}
		}
	}
	slices.Sort(passes)
	var evidence []Observation
	for _, index := range slices.Concat(pick(k.cause, failed), slices.Compact(passes)) {
		evidence = append(evidence, k.observation(k.sightings[index]))
	}
	return evidence
}

// describe returns a result that holds just what a labelling says.
func (p *problem) describe(labels []label) Result {
	result := Result{Origins: []Origin{}, Bad: []string{}, Undecided: []string{}, CutEdges: [][2]string{}}
	result.LastGood = p.Names(p.Select(func(v node) bool {
		return labels[v] == good && !slices.ContainsFunc(p.Children(v), func(child node) bool { return labels[child] == good })
	})...)
	for vertex := range p.Graph.Len() {
		name, mark := p.Graph.Name(vertex), labels[p.NodeOf(vertex)]
		if mark == undecided {
			result.Undecided = append(result.Undecided, name)
		} else if (mark == bad) != p.options.Fix {
			result.Bad = append(result.Bad, name)
		}
		if mark == good {
			for _, next := range p.Graph.Successors(vertex) {
				if labels[p.NodeOf(int(next))] == bad {
					result.CutEdges = append(result.CutEdges, [2]string{name, p.Graph.Name(int(next))})
				}
			}
		}
	}
	return result
}

// verdictsAround returns the verdicts on some nodes, then those on their parents.
func (p *problem) verdictsAround(nodes []node, sightings []sighting) []Observation {
	around := slices.Clone(nodes)
	for _, v := range nodes {
		for _, parent := range p.Parents(v) {
			if !slices.Contains(around, parent) {
				around = append(around, parent)
			}
		}
	}
	verdicts := []Observation{}
	for _, v := range around {
		for _, seen := range sightings {
			if p.NodeOf(seen.vertex) == v && seen.verdict != Skip {
				verdicts = append(verdicts, p.observation(seen))
			}
		}
	}
	return verdicts
}
