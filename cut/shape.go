package cut

import (
	"fmt"
	"math"
	"slices"
)

// Shape says what the bad vertices can look like.
type Shape string

// The shapes. The zero value means Downstream.
const (
	// Downstream is a fault that stays: a directed cut.
	Downstream Shape = "cut"
	// Window is a fault that enters and may later be mended, never to return.
	// Whatever lies between two bad vertices is bad (section 3.3).
	Window Shape = "window"
)

func (s Shape) check() error {
	if s != "" && s != Downstream && s != Window {
		return fmt.Errorf("unknown shape %q; use cut or window", s)
	}
	return nil
}

// inference is all that follows from some sightings under a shape.
type inference struct {
	labels []label
	// aboveBad and belowBad mark the ancestors and descendants of bad sightings.
	aboveBad, belowBad []bool
	conflict           *Conflict
}

func (p *problem) infer(shape Shape, sightings []sighting) inference {
	if shape != Window {
		k := &knowledge{problem: p, skipped: slices.Clone(p.untestable)}
		k.rebuild(sightings)
		return inference{labels: k.labels, conflict: k.conflict}
	}
	var failed, before, after []node
	for _, seen := range sightings {
		if seen.verdict == Bad {
			failed = append(failed, p.NodeOf(seen.vertex))
		}
	}
	in := inference{labels: make([]label, p.Len()), aboveBad: p.Upstream(failed...), belowBad: p.Downstream(failed...)}
	for _, seen := range sightings {
		switch v := p.NodeOf(seen.vertex); {
		case seen.verdict != Good:
		case in.aboveBad[v] && in.belowBad[v]:
			if in.conflict == nil {
				in.conflict = p.returnOf(seen, sightings)
			}
		case in.aboveBad[v]:
			before = append(before, v)
		case in.belowBad[v]:
			after = append(after, v)
		default:
			in.labels[v] = good
		}
	}
	early, late := p.Upstream(before...), p.Downstream(after...)
	for v := range in.labels {
		if in.aboveBad[v] && in.belowBad[v] {
			in.labels[v] = bad
		} else if early[v] || late[v] {
			in.labels[v] = good
		}
	}
	return in
}

// returnOf describes a pass that lies between two failures.
func (p *problem) returnOf(passed sighting, sightings []sighting) *Conflict {
	failure := func(among []bool) sighting {
		return sightings[slices.IndexFunc(sightings, func(seen sighting) bool { return seen.verdict == Bad && among[p.NodeOf(seen.vertex)] })]
	}
	conflict := p.conflictOf(failure(p.Upstream(p.NodeOf(passed.vertex))), passed)
	conflict.Again = new(p.observation(failure(p.Downstream(p.NodeOf(passed.vertex)))))
	return conflict
}

// edges returns how many ends of chains a hypothesis can get wrong.
func (s Shape) edges(width int) float64 {
	if s == Window {
		return float64(2 * width)
	}
	return float64(width)
}

// SampleSize returns how many random vertices must be labelled for the closure
// hypothesis to err on at most a share epsilon of further ones, except with
// probability delta. It does not hold for other hypotheses that fit the labels.
func (s Shape) SampleSize(width int, epsilon, delta float64) (int, error) {
	if !(epsilon >= 1e-9 && epsilon < 1 && delta > 0 && delta < 1) {
		return 0, fmt.Errorf("epsilon and delta must be between 0 and 1, not %v and %v", epsilon, delta)
	}
	return int(math.Ceil(s.Epsilon(width, 1, delta) / epsilon)), nil
}

// Epsilon returns the error that a number of samples guarantees, as for
// SampleSize. From 1 up it guarantees nothing.
func (s Shape) Epsilon(width, samples int, delta float64) float64 {
	edges := s.edges(max(1, width))
	return edges * math.Log(edges/delta) / float64(max(1, samples))
}
