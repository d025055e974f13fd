package draw

import (
	"fmt"
	"math"
	"strings"
)

// Plot is measured runs against their place in a history, with the levels fitted to them.
// Places and heights are shares of the plot's width and height, from 0 to 1.
type Plot struct {
	// Caption says in words what it shows.
	Caption string
	Runs    []Dot
	// Levels holds the level at each place that has been run, from left to right.
	Levels []Dot
	// Steps holds the origins, at their places.
	Steps []Tick
	// Heights labels the vertical axis, and Left and Right the ends of the other.
	Heights     []Tick
	Left, Right string
}

// Dot is a point of a Plot. A run that is off the scale has a height beyond 0 or 1.
type Dot struct {
	Place, Height float64
	// Title is what a run measured, and where.
	Title string
}

// Tick is a labelled place on an axis.
type Tick struct {
	At    float64
	Label string
}

// The plot's area, in the units of its viewBox.
const plotLeft, plotTop, plotWidth, plotHeight = 110.0, 30.0, 500.0, 200.0

// SVG returns the plot as an element, for a page that has Style and styles its marks.
func (p *Plot) SVG() string {
	var out strings.Builder
	x := func(place float64) float64 { return plotLeft + 8 + place*(plotWidth-16) }
	y := func(height float64) float64 { return plotTop + (1-min(1, max(0, height)))*plotHeight }
	text := func(x, y float64, anchor, label string) {
		fmt.Fprintf(&out, `<text x="%.1f" y="%.1f" text-anchor="%s">%s</text>`+"\n", x, y, anchor, escape(label))
	}
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" class="picture runs" role="img" aria-label="%s" viewBox="0 0 %.0f %.0f">`+"\n",
		escape(p.Caption), plotLeft+plotWidth+10, plotTop+plotHeight+34)
	for _, tick := range p.Heights {
		fmt.Fprintf(&out, `<path class="grid" d="M%.0f %.1fh%.0f"/>`, plotLeft, y(tick.At), plotWidth)
		text(plotLeft-8, y(tick.At)+4, "end", tick.Label)
	}
	labelled := math.Inf(-1) // labels that would overlap are left to the marks' titles
	for _, step := range p.Steps {
		fmt.Fprintf(&out, `<path class="step" d="M%.1f %.0fv%.0f"><title>%s</title></path>`,
			x(step.At), plotTop-8, plotHeight+14, escape(step.Label))
		half := 4 * float64(len([]rune(step.Label)))
		if centre := min(x(step.At), plotLeft+plotWidth-half); centre-half > labelled {
			text(centre, plotTop-14, "middle", step.Label)
			labelled = centre + half
		}
	}
	out.WriteString(`<polyline class="level" points="`)
	for _, level := range p.Levels {
		fmt.Fprintf(&out, "%.1f,%.1f ", x(level.Place), y(level.Height))
	}
	out.WriteString(`"/>` + "\n")
	for _, run := range p.Runs {
		if run.Height < 0 || run.Height > 1 { // an arrowhead points off the scale
			fmt.Fprintf(&out, `<path class="run" d="M%.1f %.1fl4 %.0fl4 %.0fz"><title>%s</title></path>`+"\n",
				x(run.Place)-4, y(run.Height), math.Copysign(8, 0.5-run.Height), math.Copysign(8, run.Height-0.5), escape(run.Title))
			continue
		}
		fmt.Fprintf(&out, `<circle class="run" cx="%.1f" cy="%.1f" r="3.5"><title>%s</title></circle>`+"\n",
			x(run.Place), y(run.Height), escape(run.Title))
	}
	text(plotLeft, plotTop+plotHeight+24, "start", p.Left)
	text(plotLeft+plotWidth, plotTop+plotHeight+24, "end", p.Right)
	return out.String() + "</svg>\n"
}
