package draw

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/graphfile"
)

// Search is a graph with what is known of it.
type Search struct {
	File *graphfile.File
	// Result is nil if nothing is.
	Result *cut.Result
	// Next names the vertices to test, and Focus one that must be shown.
	Next  []string
	Focus string
	// Most is how many vertices to show before folding the rest; 0 chooses.
	Most int
	// Title returns the text for a vertex; nil gives its name.
	Title func(vertex string) string
}

const mostOnMap, mostPlain, mostNearCut = 20_000, 400, 30

// Picture draws a sewer at its coordinates, a grid of two axes as a matrix, and
// any other graph in layers.
func (s Search) Picture() *Picture {
	graph, states := s.File.Graph, s.states()
	p := &Picture{title: fmt.Sprintf("A graph of %d vertices", graph.Len()), hasLegend: s.Result != nil}
	if s.Result != nil {
		p.title += fmt.Sprintf(": %d bad, %d undecided", len(s.Result.Bad), len(s.Result.Undecided))
	}
	axes := slices.DeleteFunc(slices.Clone(s.File.Fields), func(field graphfile.Field) bool { return field.Order == nil })
	p.isMatrix = len(axes) == 2 && len(axes[0].Order)*len(axes[1].Order) <= mostOnMap && len(axes[0].Order)*len(axes[1].Order) <= 4*graph.Len()
	p.isMap = graph.Len() <= mostOnMap && s.isMapped()
	most := s.Most
	switch {
	case p.isMap, p.isMatrix:
		most = graph.Len()
	case most > 0:
	case s.Result == nil:
		most = mostPlain
	case graph.Len() <= 3*mostNearCut:
		most = graph.Len()
	default:
		most = mostNearCut
	}
	s.fill(p, states, s.nearCut(states, most))
	switch {
	case p.isMap:
		s.placeOnMap(p)
	case p.isMatrix:
		placeInMatrix(p, axes[0], axes[1])
	default:
		p.layOut()
	}
	return p
}

func (s Search) states() []State {
	graph := s.File.Graph
	if s.Result == nil {
		return slices.Repeat([]State{Plain}, graph.Len())
	}
	states := slices.Repeat([]State{Good}, graph.Len())
	mark := func(names []string, state State) {
		for _, name := range names {
			v, _ := graph.Index(name)
			states[v] = state
		}
	}
	mark(s.Result.Undecided, Undecided)
	mark(s.Result.Bad, Bad)
	for _, origin := range s.Result.Origins {
		mark(origin.Vertices, Origin)
	}
	mark(s.Next, Next)
	return states
}

// nearCut marks the vertices nearest to what matters: the focus, the next tests
// and the origins or, without any, where the states change.
func (s Search) nearCut(states []State, most int) []bool {
	graph, reversed := s.File.Graph, s.File.Graph.Reverse()
	shown := make([]bool, graph.Len())
	var queue []int
	show := func(v int) {
		if !shown[v] && len(queue) < most {
			shown[v], queue = true, append(queue, v)
		}
	}
	if v, ok := graph.Index(s.Focus); ok {
		show(v)
	}
	for _, wanted := range []State{Next, Origin} {
		for v, state := range states {
			if state == wanted {
				show(v)
			}
		}
	}
	for from, to := range graph.Edges() {
		if len(queue) < 3 && states[from] != states[to] {
			show(to)
		}
	}
	for i, unseen := 0, 0; len(queue) < min(most, graph.Len()); i++ {
		for ; i == len(queue); unseen++ {
			show(unseen)
		}
		for _, next := range slices.Concat(reversed.Successors(queue[i]), graph.Successors(queue[i])) {
			show(int(next))
		}
	}
	return shown
}

// fill adds the vertices that are shown, and one node for the rest in each state.
// Those that feed the part shown are kept apart from the others, so that the
// picture still flows one way.
func (s Search) fill(p *Picture, states []State, shown []bool) {
	graph := s.File.Graph
	type fold struct {
		state State
		feeds bool
	}
	feeds, reversed := make([]bool, graph.Len()), graph.Reverse()
	var stack []int32
	for v := range shown {
		for _, parent := range reversed.Successors(v) {
			if shown[v] {
				stack = append(stack, parent)
			}
		}
	}
	for len(stack) > 0 {
		v := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; !feeds[v] && !shown[v] {
			feeds[v], stack = true, append(stack, reversed.Successors(int(v))...)
		}
	}
	nodeOf, folds, sizes := make([]int, graph.Len()), map[fold]int{}, map[int]int{}
	for v, state := range states {
		name, key := graph.Name(v), fold{state, feeds[v]}
		if nodeOf[v] = len(p.nodes); shown[v] {
			p.nodes = append(p.nodes, node{name: name, lines: []string{s.label(v)}, state: state})
			continue
		}
		if _, known := folds[key]; !known {
			folds[key], p.nodes = len(p.nodes), append(p.nodes, node{state: state})
		}
		nodeOf[v] = folds[key]
		sizes[nodeOf[v]]++
	}
	for key, at := range folds {
		p.nodes[at].lines = []string{fmt.Sprintf("%d more%s", sizes[at], map[bool]string{true: " upstream"}[key.feeds])}
	}
	drawn := map[edge]bool{}
	for from, to := range graph.Edges() {
		e := edge{nodeOf[from], nodeOf[to], states[from] == Good && states[to] == Origin}
		// An edge into what feeds the picture would run backwards across it.
		if !drawn[e] && (shown[from] || shown[to]) && !feeds[to] {
			drawn[e], p.edges = true, append(p.edges, e)
		}
	}
}

// label prefers the short name that a dbt manifest gives beside each long id.
func (s Search) label(v int) string {
	name := s.File.Graph.Name(v)
	if s.Title != nil {
		return s.Title(name)
	}
	for _, field := range s.File.Fields {
		if short := field.Values[v]; field.Name == "name" && short != "" && strings.Contains(name, "."+short) {
			return short
		}
	}
	return name
}

// isMapped reports whether most vertices have a place, and not all the same one.
func (s Search) isMapped() bool {
	placed := slices.DeleteFunc(slices.Clone(s.File.Positions), func(point *graphfile.Point) bool { return point == nil })
	return len(s.File.Positions) == s.File.Graph.Len() && 2*len(placed) > len(s.File.Positions) &&
		slices.ContainsFunc(placed, func(point *graphfile.Point) bool { return *point != *placed[0] })
}

func (s Search) placeOnMap(p *Picture) {
	const side = 1100
	points := slices.Clone(s.File.Positions)
	// A vertex that is not on the map goes where a neighbour is.
	for moved := true; moved; {
		moved = false
		for _, e := range p.edges {
			if (points[e.from] == nil) != (points[e.to] == nil) {
				known := cmp.Or(points[e.from], points[e.to])
				points[e.from], points[e.to], moved = known, known, true
			}
		}
	}
	west, south, east, north := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
	for _, point := range points {
		if point != nil {
			west, south, east, north = min(west, point.X), min(south, point.Y), max(east, point.X), max(north, point.Y)
		}
	}
	scale := side / max(east-west, north-south)
	for v, point := range points {
		point = cmp.Or(point, &graphfile.Point{X: west, Y: south})
		p.nodes[v].x, p.nodes[v].y = margin+(point.X-west)*scale, margin+(north-point.Y)*scale
	}
	p.width, p.height = (east-west)*scale+2*margin, (north-south)*scale+2*margin
}

func placeInMatrix(p *Picture, rows, columns graphfile.Field) {
	widest := func(texts ...string) float64 {
		return letterWidth*float64(letters(slices.MaxFunc(texts, func(a, b string) int { return letters(a) - letters(b) }))) + padding
	}
	left, top, width, height := margin+widest(append(slices.Clone(rows.Order), rows.Name)...), margin+2.5*lineHeight, max(28, widest(columns.Order...)), 28.0
	p.captions = []caption{{columns.Name, "start", left, margin + 10}, {rows.Name, "end", left - padding, top - padding}}
	for i, value := range columns.Order {
		p.captions = append(p.captions, caption{value, "middle", left + (float64(i)+0.5)*width, top - padding})
	}
	for i, value := range rows.Order {
		p.captions = append(p.captions, caption{value, "end", left - padding, top + (float64(i)+0.5)*height + 4})
	}
	for v := range p.nodes {
		n := &p.nodes[v]
		n.x, n.y = left+(float64(slices.Index(columns.Order, columns.Values[v]))+0.5)*width, top+(float64(slices.Index(rows.Order, rows.Values[v]))+0.5)*height
		n.width, n.height = width-3, height-3
	}
	p.width, p.height = left+float64(len(columns.Order))*width+margin, top+float64(len(rows.Order))*height+margin
}
