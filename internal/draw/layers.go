package draw

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/internal/poset"
)

// layOut puts the nodes in columns from left to right, and moves each towards
// its neighbours again and again, which removes most crossings (Sugiyama's method).
func (p *Picture) layOut() {
	layers, left, drawn := p.layers(), margin, len(p.nodes)
	paths := p.reserveLanes(layers)
	neighbours := make([][]int, len(p.nodes))
	for _, path := range paths {
		for i, v := range path[1:] {
			neighbours[path[i]], neighbours[v] = append(neighbours[path[i]], v), append(neighbours[v], path[i])
		}
	}
	forks, joins := p.branching()
	place := walkOrder(layers, neighbours, forks)
	for _, layer := range layers {
		widest := 0.0
		for _, v := range layer {
			if v < drawn {
				p.nodes[v] = sized(p.nodes[v])
			} else { // a lane comes after the layer's own nodes, and crosses all of it
				p.nodes[v].width = widest
			}
			widest = max(widest, p.nodes[v].width)
		}
		slices.SortFunc(layer, func(a, b int) int { return place[a] - place[b] })
		for row, v := range layer {
			p.nodes[v].x, p.nodes[v].y = left+widest/2, float64(row-len(layer)/2)
		}
		p.spread(layer)
		left += widest + layerGap
	}
	for range layoutSweeps {
		for _, layer := range layers {
			for _, v := range layer {
				total := p.nodes[v].y / 4
				for _, other := range neighbours[v] {
					total += p.nodes[other].y
				}
				// The pull to the middle keeps parts that are not joined together.
				p.nodes[v].y = total / (float64(len(neighbours[v])) + 0.3)
			}
			if forks && joins { // a tree is best as the walk left it
				slices.SortStableFunc(layer, func(a, b int) int { return cmp.Compare(p.nodes[a].y, p.nodes[b].y) })
			}
			p.spread(layer)
		}
		slices.Reverse(layers)
	}
	top := slices.MinFunc(p.nodes, func(a, b node) int { return cmp.Compare(a.y-a.height/2, b.y-b.height/2) })
	for i := range p.nodes {
		n := &p.nodes[i]
		n.y += margin - (top.y - top.height/2)
		p.height = max(p.height, n.y+n.height/2+margin)
	}
	p.width, p.lanes = left-layerGap+margin, map[edge][]node{}
	for i, path := range paths {
		for _, v := range path[1 : len(path)-1] {
			p.lanes[p.edges[i]] = append(p.lanes[p.edges[i]], p.nodes[v])
		}
	}
	p.nodes = p.nodes[:drawn]
}

// branching reports whether some node has several children, and whether some has
// several parents.
func (p *Picture) branching() (forks, joins bool) {
	hasChild, hasParent := make([]bool, len(p.nodes)), make([]bool, len(p.nodes))
	for _, e := range p.edges {
		forks, joins = forks || hasChild[e.from], joins || hasParent[e.to]
		hasChild[e.from], hasParent[e.to] = true, true
	}
	return forks, joins
}

// walkOrder numbers the nodes as a depth-first walk from one end meets them.
// From a tree's root, that gives an order without a crossing.
func walkOrder(layers, neighbours [][]int, fromLeft bool) []int {
	starts := slices.Concat(layers...)
	if fromLeft {
		slices.Reverse(starts) // the stack gives its last first
	}
	place, met := make([]int, len(neighbours)), 0
	for stack := starts; len(stack) > 0; {
		v := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; place[v] == 0 {
			met++
			place[v] = met
			for _, next := range slices.Backward(neighbours[v]) {
				stack = append(stack, next)
			}
		}
	}
	return place
}

// reserveLanes adds an unseen node to each layer that an edge crosses, so that the
// edge does not pass behind a box. It returns each edge's nodes, from end to end.
func (p *Picture) reserveLanes(layers [][]int) [][]int {
	depth, lanes := make([]int, len(p.nodes)), 0
	for d, layer := range layers {
		for _, v := range layer {
			depth[v] = d
		}
	}
	for _, e := range p.edges {
		lanes += max(0, depth[e.to]-depth[e.from]-1)
	}
	paths := make([][]int, len(p.edges))
	for i, e := range p.edges {
		path := []int{e.from}
		for d := depth[e.from] + 1; d < depth[e.to] && lanes <= mostLanes; d++ {
			path, layers[d] = append(path, len(p.nodes)), append(layers[d], len(p.nodes))
			p.nodes = append(p.nodes, node{})
		}
		paths[i] = append(path, e.to)
	}
	return paths
}

// layers puts each node after its parents, and then as near its children as it
// can be. The nodes of a loop share a layer.
func (p *Picture) layers() [][]int {
	var builder dag.Builder
	for v := range p.nodes {
		builder.Vertex(strconv.Itoa(v))
	}
	for _, e := range p.edges {
		builder.Link(e.from, e.to)
	}
	graph, _ := builder.Graph() // a picture is far below the limits
	order := poset.Condense(graph)
	depth := make([]int, order.Len())
	for v := range poset.Node(order.Len()) {
		for _, parent := range order.Parents(v) {
			depth[v] = max(depth[v], depth[parent]+1)
		}
	}
	layers := make([][]int, slices.Max(depth)+1)
	for v := poset.Node(order.Len()) - 1; v >= 0; v-- {
		if children := order.Children(v); len(children) > 0 && len(children) > len(order.Parents(v)) {
			depth[v] = depth[slices.MinFunc(children, func(a, b poset.Node) int { return depth[a] - depth[b] })] - 1
		}
	}
	for v := range p.nodes {
		layers[depth[order.NodeOf(v)]] = append(layers[depth[order.NodeOf(v)]], v)
	}
	return layers
}

// spread moves the nodes of a layer as little as will keep them in order and apart, by
// pooling neighbours that overlap into blocks.
func (p *Picture) spread(layer []int) {
	type block struct{ sum, count float64 }
	var blocks []block
	offsets, offset := make([]float64, len(layer)), 0.0
	for i, v := range layer {
		offsets[i], offset = offset+p.nodes[v].height/2, offset+p.nodes[v].height+rowGap
		next := block{p.nodes[v].y - offsets[i], 1}
		for last := len(blocks) - 1; last >= 0 && blocks[last].sum/blocks[last].count > next.sum/next.count; last-- {
			next, blocks = block{next.sum + blocks[last].sum, next.count + blocks[last].count}, blocks[:last]
		}
		blocks = append(blocks, next)
	}
	i := 0
	for _, b := range blocks {
		for range int(b.count) {
			p.nodes[layer[i]].y = b.sum/b.count + offsets[i]
			i++
		}
	}
}
