package measure

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/mattn/go-runewidth"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/internal/draw"
	"github.com/sonde/sonde/internal/numbers"
)

// widestLabel keeps a long name from crowding a plot.
const widestLabel = 24

// plot returns every run against its place in the graph, or nil until two vertices have been run.
func (r *Report) plot() *draw.Plot {
	l := r.Levels
	if l == nil {
		return nil
	}
	first, last := l.Curve[0], l.Curve[len(l.Curve)-1]
	places := map[string]float64{}
	for _, at := range l.Curve {
		places[at.Vertex] = float64(at.Position-first.Position) / float64(last.Position-first.Position)
	}
	low, high, clipped := r.plotted()
	height := func(value float64) float64 { return (value - low) / (high - low) }
	short := func(vertex string) string { return runewidth.Truncate(r.search.label(vertex), widestLabel, "...") }
	style := numbers.StyleOf(max(math.Abs(low), math.Abs(high)), r.Unit, (high-low)/20)
	p := &draw.Plot{Caption: "Every run, upstream first, with the fitted level", Left: short(first.Vertex), Right: short(last.Vertex)}
	for _, share := range []float64{0, 0.5, 1} {
		p.Heights = append(p.Heights, draw.Tick{At: share, Label: style.Format(low + share*(high-low))})
	}
	for i, at := range l.Curve {
		if i > 0 && slices.ContainsFunc(r.Origins, func(o cut.Origin) bool { return slices.Equal(o.Vertices, []string{at.Vertex}) }) {
			p.Levels = append(p.Levels, draw.Dot{Place: places[at.Vertex], Height: height(l.Curve[i-1].Level)})
		}
		p.Levels = append(p.Levels, draw.Dot{Place: places[at.Vertex], Height: height(at.Level)})
	}
	for _, run := range r.runs {
		title := fmt.Sprintf("%s at %s", numbers.Number{Value: run.value, Unit: r.Unit}, r.search.label(run.vertex))
		p.Runs = append(p.Runs, draw.Dot{Place: places[run.vertex], Height: height(run.value), Title: title})
	}
	for _, origin := range r.Origins {
		vertex := origin.Vertices[len(origin.Vertices)-1]
		if place, isRun := places[vertex]; isRun {
			p.Steps = append(p.Steps, draw.Tick{At: place, Label: short(vertex)})
		}
	}
	slices.SortFunc(p.Steps, func(a, b draw.Tick) int { return cmp.Compare(a.At, b.At) })
	if p.Steps != nil {
		p.Caption += " and a bar at each origin"
	}
	if clipped > 0 {
		p.Caption += fmt.Sprintf("; %d off the scale, at its edge", clipped)
	}
	p.Caption += ":"
	return p
}

// plotted returns the range of values to show, and how many runs lie beyond it. One far outlier would flatten the step.
func (r *Report) plotted() (low, high float64, clipped int) {
	l := r.Levels
	low, high = l.Curve[0].Level, l.Curve[0].Level
	for _, at := range l.Curve {
		low, high = min(low, at.Level), max(high, at.Level)
	}
	room := high - low + 6*l.Noise
	floor, ceiling := low-room, high+room
	for _, run := range r.runs {
		if l.Outliers > 0 && (run.value < floor || run.value > ceiling) {
			clipped++
		} else {
			low, high = min(low, run.value), max(high, run.value)
		}
	}
	if margin := cmp.Or(math.Abs(low)/100, 1); high-low <= math.Abs(low)/1e10 {
		return low - margin, high + margin, clipped
	}
	return low, high, clipped
}
