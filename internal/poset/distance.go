package poset

import "slices"

// Distances returns how many edges, taken either way, lie between each node
// and the nearest of some others. It is the number of nodes where there is no path.
func (o *Order) Distances(from []Node) []int32 {
	far := int32(o.Len())
	distance := slices.Repeat([]int32{far}, o.Len())
	for _, v := range from {
		distance[v] = 0
	}
	for queue := slices.Clone(from); len(queue) > 0; queue = queue[1:] {
		for _, neighbours := range [][]Node{o.Parents(queue[0]), o.Children(queue[0])} {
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
