package cut

import "slices"

// label is what is known of a node.
type label uint8

const (
	undecided label = iota
	good
	bad
)

// knowledge is everything that follows from reliable observations.
type knowledge struct {
	*problem
	sightings []sighting
	labels    []label
	cause     []int32 // for a decided node, the sighting that decides it
	decided   int
	skipped   []bool // by vertex: untestable, as stated or as found
	conflict  *Conflict
}

// newKnowledge returns what a problem's options state.
func newKnowledge(p *problem) *knowledge {
	k := &knowledge{problem: p, skipped: slices.Clone(p.untestable)}
	k.rebuild(slices.Concat(p.ends, p.known))
	return k
}

func (k *knowledge) rebuild(sightings []sighting) {
	*k = knowledge{problem: k.problem, skipped: k.skipped, labels: make([]label, k.Len()), cause: make([]int32, k.Len())}
	for _, seen := range sightings {
		if !seen.given || !k.skipped[seen.vertex] || !k.presumes(seen.vertex) {
			k.add(seen)
		}
	}
}

// add takes a sighting and draws its consequences. Of two that conflict, the
// earlier stands.
func (k *knowledge) add(seen sighting) {
	index := int32(len(k.sightings))
	k.sightings = append(k.sightings, seen)
	if seen.verdict == Skip {
		k.skipped[seen.vertex] = true
		return
	}
	at, mark, onward := k.NodeOf(seen.vertex), good, k.Parents
	if seen.verdict == Bad {
		mark, onward = bad, k.Children
	}
	switch k.labels[at] {
	case undecided:
		for stack := []node{at}; len(stack) > 0; {
			v := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			if k.labels[v] == undecided {
				k.labels[v], k.cause[v] = mark, index
				k.decided++
				stack = append(stack, onward(v)...)
			}
		}
	case mark:
		if !seen.given {
			k.cause[at] = index // a test is better evidence than a statement or an inference
		}
	default:
		if k.conflict == nil {
			k.conflict = k.conflictOf(seen, k.sightings[k.cause[at]])
		}
	}
}

func (p *problem) conflictOf(failed, passed sighting) *Conflict {
	if failed.verdict == Good {
		failed, passed = passed, failed
	}
	conflict := &Conflict{Bad: p.observation(failed), Good: p.observation(passed)}
	for _, vertex := range p.Graph.Path(failed.vertex, passed.vertex) {
		conflict.Path = append(conflict.Path, p.Graph.Name(vertex))
	}
	if p.options.Fix {
		conflict.Bad, conflict.Good = conflict.Good, conflict.Bad
	}
	return conflict
}

// testable reports whether a test of v would tell something new.
func (k *knowledge) testable(v node) bool {
	return k.labels[v] == undecided && k.probe(v, k.skipped) >= 0
}

func (k *knowledge) hasParent(v node, mark label) bool {
	return slices.ContainsFunc(k.Parents(v), func(parent node) bool { return k.labels[parent] == mark })
}

// firstBad reports whether v is bad and nothing upstream is known to be.
func (k *knowledge) firstBad(v node) bool { return k.labels[v] == bad && !k.hasParent(v, bad) }

// proven reports whether v is an origin beyond doubt.
func (k *knowledge) proven(v node) bool { return k.firstBad(v) && !k.hasParent(v, undecided) }
