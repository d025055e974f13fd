package problem

import (
	"math/rand/v2"

	"github.com/sonde/sonde/cut/internal/sampling"
)

// Plant marks the nodes that are bad if some faults start at random, by their priors,
// where the settings allow it. The first explains a bad end, if there is one.
func (p *Problem) Plant(origins int, random *rand.Rand) []bool {
	faults := p.NodesWith(Bad, p.Stated())
	cleared, aboveBad, anywhere := p.Upstream(p.NodesWith(Good, p.Stated())...), p.Upstream(faults...), len(faults) == 0
	for i := range origins {
		var places sampling.Urn
		for v := range node(p.Len()) {
			if !cleared[v] && (i > 0 || anywhere || aboveBad[v]) {
				places.Add(v, p.Likely[v])
			}
		}
		if places.Len() > 0 {
			faults = append(faults, places.Draw(random))
		}
	}
	return p.Downstream(faults...)
}
