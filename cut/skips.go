package cut

import "slices"

// prices returns what it costs to get a verdict on each node: the cost of a
// test, divided by the chance that the test can be run.
func (k *knowledge) prices() []float64 { return k.pricesAfter(k.sightings) }

// pricesAfter raises the price of nodes near a skipped test, because what
// cannot be tested comes in runs, such as the commits before a build is mended.
func (p *problem) pricesAfter(sightings []sighting) []float64 {
	prices := slices.Clone(p.cost)
	var skipped, ran []node
	for _, seen := range sightings {
		if seen.verdict == Skip {
			skipped = append(skipped, p.NodeOf(seen.vertex))
		} else {
			ran = append(ran, p.NodeOf(seen.vertex))
		}
	}
	if len(skipped) == 0 {
		return prices
	}
	// Each further skip is evidence that the runs are long.
	run := 2 * float64(len(skipped)*len(skipped))
	toSkipped, toRan := p.distances(skipped), p.distances(ran)
	for v := range prices {
		away, safe := float64(max(1, toSkipped[v])), float64(toRan[v])
		risk := run / (run + away) * safe / (safe + away)
		prices[v] /= 1 - risk
	}
	return prices
}

// distances returns how many edges, taken either way, lie between each node
// and the nearest of some others. It is the order's size where there is no path.
func (p *problem) distances(from []node) []int32 {
	far := int32(p.Len())
	distance := slices.Repeat([]int32{far}, p.Len())
	for _, v := range from {
		distance[v] = 0
	}
	for queue := slices.Clone(from); len(queue) > 0; queue = queue[1:] {
		for _, neighbours := range [][]node{p.Parents(queue[0]), p.Children(queue[0])} {
			for _, next := range neighbours {
				if distance[next] == far {
					distance[next] = distance[queue[0]] + 1
					queue = append(queue, next)
				}
			}
		}
	}
	return distance
}
