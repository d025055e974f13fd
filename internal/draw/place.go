package draw

import (
	"cmp"
	"math"
	"slices"

	"github.com/sonde/sonde/graphfile"
)

// isMapped reports whether most vertices have a place, and not all the same one.
func (s Search) isMapped() bool {
	placed := slices.DeleteFunc(slices.Clone(s.File.Positions), func(point *graphfile.Point) bool { return point == nil })
	return len(s.File.Positions) == s.File.Graph.Len() && 2*len(placed) > len(s.File.Positions) &&
		slices.ContainsFunc(placed, func(point *graphfile.Point) bool { return *point != *placed[0] })
}

func (s Search) placeOnMap(p *Picture) {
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
	scale := mapSide / max(east-west, north-south)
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
	left, top := margin+widest(append(slices.Clone(rows.Order), rows.Name)...), margin+2.5*lineHeight
	width, height := max(cellSide, widest(columns.Order...)), cellSide
	p.captions = []caption{{columns.Name, "start", left, margin + 10}, {rows.Name, "end", left - padding, top - padding}}
	for i, value := range columns.Order {
		p.captions = append(p.captions, caption{value, "middle", left + (float64(i)+0.5)*width, top - padding})
	}
	for i, value := range rows.Order {
		p.captions = append(p.captions, caption{value, "end", left - padding, top + (float64(i)+0.5)*height + 4})
	}
	for v := range p.nodes {
		n := &p.nodes[v]
		n.x = left + (float64(slices.Index(columns.Order, columns.Values[v]))+0.5)*width
		n.y = top + (float64(slices.Index(rows.Order, rows.Values[v]))+0.5)*height
		n.width, n.height = width-3, height-3
	}
	p.width, p.height = left+float64(len(columns.Order))*width+margin, top+float64(len(rows.Order))*height+margin
}
