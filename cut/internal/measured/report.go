package measured

import (
	"math"
	"slices"

	"github.com/sonde/sonde/cut/internal/problem"
	"github.com/sonde/sonde/inquiry"
)

// Shape says how the level goes from the baseline to the end.
type Shape uint8

// The shapes.
const (
	Unsettled Shape = iota
	Stepped
	Gradual
	Unchanged
	Reversed
)

// Size is a change of level. Low and High bound After less Before, at the confidence asked for.
type Size struct{ Before, After, Low, High float64 }

// Stretch is a change somewhere among the nodes From to To, in the order's numbering.
type Stretch struct {
	From, To node
	Size
}

// Level is the estimate at a node that has been run.
type Level struct {
	Node  node
	Value float64
}

// Levels is a cut.Levels by node.
type Levels struct {
	Shape Shape
	// Sign is 1 if a rise is sought, and -1 if a fall.
	Sign float64
	// Ends is the whole change, and Explained the share of it that the origins make; 1 if that is, or may be, all.
	Ends      Stretch
	Explained float64
	// Creep is set if the shape is Gradual. Others holds the large steps that are no origins.
	Creep  Stretch
	Others []Stretch
	// Noise is a run's standard deviation at the baseline.
	Noise    float64
	Drifts   bool
	Outliers int
	Curve    []Level
}

// Report returns what is believed now.
func (s *Search) Report() problem.Report {
	report := s.Search.Report()
	report.Skipped += s.failures
	if report.Status == inquiry.Stopped {
		report.Obstacle = s.model.obstacle
	}
	return report
}

// SizeOf returns the size of an origin that Report or Likeliest has just returned.
func (s *Search) SizeOf(origin problem.Origin) Size {
	j := s.model.judged
	at := slices.IndexFunc(j.suspects, func(f *finding) bool { return slices.Equal(f.suspect.Nodes, origin.Nodes) })
	return j.sizeOf(j.suspects[at])
}

func (j *judgement) sizeOf(f *finding) Size {
	return j.size(f.fits.estimate(at(max(0, j.firstAfter(f)))).middle()-f.height, f.size())
}

// size returns a change from some height.
func (j *judgement) size(from float64, change mixture) Size {
	before, after, tail := j.value(from), j.value(from+change.middle()), (1-j.Confidence)/2
	bound := func(chance float64) float64 {
		return tidy(j.value(from+change.quantile(chance))-before, max(math.Abs(before), math.Abs(after)))
	}
	return Size{before, after, bound(tail), bound(1 - tail)}
}

// Levels returns what is believed beyond the origins. It reports false until two nodes have been run.
func (s *Search) Levels() (Levels, bool) {
	done, j := s.Belief().Done, s.model.judged
	if j == nil || j.start() == j.end {
		return Levels{}, false
	}
	best := j.likeliestFit()
	l := Levels{
		Sign: j.sign, Explained: 1,
		Ends:     Stretch{j.tested[j.start()], j.tested[j.end], j.size(j.outlook.estimate(at(j.start())).middle(), j.total())},
		Outliers: best.outliers() + j.setAside, Drifts: best.drift.variance > 0,
	}
	if !best.isExact() {
		l.Noise = j.value(math.Sqrt(best.variance())) - j.value(0)
	}
	for place, v := range j.tested {
		if j.runs[place] > 0 {
			l.Curve = append(l.Curve, Level{v, j.value(best.estimate(at(place)).mean)})
		}
	}
	slices.SortFunc(l.Curve, func(a, b Level) int { return int(a.Node - b.Node) })
	if !done || s.model.obstacle != "" {
		return l, true
	}
	if l.Shape = j.shape(); l.Shape == Gradual {
		l.Creep = creepIn(l.Curve)
	}
	if l.Shape == Stepped {
		l.Explained = j.explained()
	}
	for _, f := range j.findings {
		if f.role != minor && !slices.Contains(j.suspects, f) && (f.among == nil || f.among.none.mass < 1-j.Confidence) {
			members := j.members(f.class)
			l.Others = append(l.Others, Stretch{members[0], members[len(members)-1], j.sizeOf(f)})
		}
	}
	return l, true
}

// explained returns the share of the total that the suspects make, or 1 unless that is clearly not all.
func (j *judgement) explained() float64 {
	if chance, _ := j.partial(); chance < partialFrom {
		return 1
	}
	total := j.total().middle()
	return (j.value(total-j.rest().middle()) - j.value(0)) / (j.value(total) - j.value(0))
}

// likeliestFit returns the best fit of the explanation as it stands.
func (a *analysis) likeliestFit() fit { return a.further.none.fits.best() }

// creepIn returns the stretch of a curve in which all but the start and the end of its change comes.
func creepIn(curve []Level) Stretch {
	first, last := 0, len(curve)-1
	share := func(i int) float64 {
		return (curve[i].Value - curve[0].Value) / (curve[len(curve)-1].Value - curve[0].Value)
	}
	for first+2 < last && share(first+1) < creepMargin {
		first++
	}
	for last-2 > first && share(last-1) > 1-creepMargin {
		last--
	}
	return Stretch{From: curve[first].Node, To: curve[last].Node}
}
