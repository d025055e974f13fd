package cut

import (
	"math"

	"github.com/sonde/sonde/cut/internal/measured"
	"github.com/sonde/sonde/cut/internal/problem"
)

// Change is how a measured number differs on the two sides of something.
type Change struct {
	// Before and After are the typical levels, without the outliers.
	Before float64 `json:"before"`
	After  float64 `json:"after"`
	// Interval bounds After less Before, at the search's confidence.
	Interval [2]float64 `json:"interval"`
}

// Trend says how a measured number goes from the good end to the bad one.
type Trend string

// The trends.
const (
	Stepped   Trend = "stepped"   // at the origins
	Gradual   Trend = "gradual"   // it changes, but by no step that matters
	Unchanged Trend = "unchanged" // by less than matters
	Reversed  Trend = "reversed"  // the other way from what was sought
)

// Levels is what a search on measurements believes beyond its origins.
type Levels struct {
	// Trend is empty until the search is complete.
	Trend Trend `json:"trend,omitempty"`
	// Confidence is as in an [Estimate].
	Confidence float64 `json:"confidence"`
	// Sought is the direction of the steps that are looked for.
	Sought Direction `json:"sought"`
	// Ends is the whole change from the good end to the bad one, or between the nearest vertices that could be run.
	Ends Stretch `json:"ends"`
	// Explained, if not nil, is the share of that which the origins make, where it is clearly not all.
	Explained *float64 `json:"explained,omitempty"`
	// Creep holds the two vertices between which a Gradual change comes.
	Creep []string `json:"creep,omitempty"`
	// OtherSteps holds those that are large, but no origins: they go the other
	// way, are later taken back, or are beyond the number asked for.
	OtherSteps []Stretch `json:"other_steps,omitempty"`
	// Noise is the standard deviation of one run at the good end. It is 0 for an exact number.
	Noise float64 `json:"noise"`
	// Outliers counts the runs that were set aside, and Drift says that the level wandered from run to run.
	Outliers int  `json:"outliers"`
	Drift    bool `json:"drift"`
	// Curve holds the level of each vertex that has been run, upstream first.
	Curve []Level `json:"curve"`
	// Likeliest holds the origins that are not yet sure enough to report.
	Likeliest []Origin `json:"likeliest,omitempty"`
}

// Stretch is a change that comes somewhere from one vertex to another.
type Stretch struct {
	First string `json:"first"`
	Last  string `json:"last"`
	Change
}

// Level is the estimate at one vertex.
type Level struct {
	Vertex string `json:"vertex"`
	// Position is its place in an order of the graph in which every edge leads onwards.
	Position int     `json:"position"`
	Level    float64 `json:"level"`
}

var trendOf = []Trend{measured.Stepped: Stepped, measured.Gradual: Gradual, measured.Unchanged: Unchanged, measured.Reversed: Reversed}

func (m *MeasuredSearch) levels() *Levels {
	found, ok := m.s.Levels()
	if !ok {
		return nil
	}
	name := func(v int32) string { return m.s.Names(v)[0] }
	stretch := func(s measured.Stretch) Stretch { return Stretch{name(s.From), name(s.To), changeOf(s.Size)} }
	l := &Levels{
		Trend: trendOf[found.Shape], Confidence: m.s.Confidence(), Sought: Higher, Ends: stretch(found.Ends),
		Noise: found.Noise, Outliers: found.Outliers, Drift: found.Drifts,
	}
	if found.Sign < 0 {
		l.Sought = Lower
	}
	if found.Explained != 1 && !math.IsInf(found.Explained, 0) && !math.IsNaN(found.Explained) {
		l.Explained = &found.Explained
	}
	if l.Trend == Gradual {
		l.Creep = []string{name(found.Creep.From), name(found.Creep.To)}
	}
	for _, other := range found.Others {
		l.OtherSteps = append(l.OtherSteps, stretch(other))
	}
	for _, at := range found.Curve {
		for _, vertex := range m.s.Names(at.Node) {
			l.Curve = append(l.Curve, Level{vertex, int(at.Node), at.Value})
		}
	}
	if likeliest := m.s.Likeliest(); len(likeliest) > 0 {
		l.Likeliest = m.sized(likeliest)
	}
	return l
}

func (m *MeasuredSearch) sized(found []problem.Origin) []Origin {
	origins := originsOf(m.s.Problem, found)
	for i := range origins {
		origins[i].Change = new(changeOf(m.s.SizeOf(found[i])))
	}
	return origins
}

func changeOf(size measured.Size) Change {
	return Change{size.Before, size.After, [2]float64{size.Low, size.High}}
}
