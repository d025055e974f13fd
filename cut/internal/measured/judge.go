package measured

import (
	"cmp"
	"math"
	"slices"

	"github.com/sonde/sonde/cut/internal/posterior"
	"github.com/sonde/sonde/internal/poset"
)

// role says what a change of the explanation is to the search.
type role uint8

const (
	// minor is a ramp, or a step too small to name. It may yet turn out to be, or to hide, a step that matters.
	minor role = iota
	// aside is a step for the better, or one that a later step takes back.
	aside
	suspected
)

// finding is a change of the explanation, weighed beside the others.
type finding struct {
	*hypothesis
	among *addition
	role  role
	// height is the estimate of its size.
	height float64
	// suspect is where a step is likeliest to be, and how sure that is.
	suspect posterior.Suspect
}

// judgement is what follows from an explanation.
type judgement struct {
	*analysis
	findings []*finding
	// suspects holds the findings to report, largest first.
	suspects []*finding
	// sought adds the other findings that must be placed.
	sought []*finding
	// outlook holds the fits by which to estimate levels, and end is the last node that differs most from the baseline.
	outlook fits
	end     int
	// sign is 1 if higher is worse, and -1 if lower is.
	sign float64
	// doubts holds the steps that would matter and are not ruled out, and doubt the greatest chance of one.
	// They are weighed only if fewer origins are suspected than are wanted.
	exhaustive bool
	doubts     []doubt
	doubt      float64
	confidence float64
}

// doubt is a step that may be there, and too large to pass over.
type doubt struct {
	*hypothesis
	chance float64
	// height is the least that it would have.
	height float64
	// excess is its estimate, as a multiple of that.
	excess float64
}

func judge(a *analysis) *judgement {
	j := &judgement{analysis: a, confidence: 1}
	for i, c := range a.explanation {
		among := a.beside(slices.Concat(a.explanation[:i], a.explanation[i+1:]))
		own := among.all[max(0, slices.IndexFunc(among.all, func(h *hypothesis) bool { return h.change == c }))]
		if own.change == nil || own.fits == nil {
			own = among.best()
		}
		if own != nil {
			j.findings = append(j.findings, &finding{hypothesis: own, among: among, height: own.size().middle()})
		}
	}
	j.orient()
	j.cast()
	// A lead in confidence keeps the search on one of two steps of much the same size.
	weight := func(f *finding) float64 { return math.Abs(f.height) * (1 + f.suspect.Confidence/2) }
	slices.SortStableFunc(j.suspects, func(x, y *finding) int { return cmp.Compare(weight(y), weight(x)) })
	if j.exhaustive = a.Origins == 0 || len(j.suspects) < a.Origins; j.exhaustive {
		j.findDoubts()
		j.confidence = 1 - min(1, peeking*j.doubt)
	} else {
		j.suspects = j.suspects[:a.Origins]
	}
	j.sought = slices.Clone(j.suspects)
	for _, f := range j.findings {
		// Until a step for the better is placed, it may be the sum of a greater one and an origin.
		if f.role == aside && j.exhaustive && len(j.suspects) > 0 {
			j.sought = append(j.sought, f)
		}
	}
	for _, f := range j.sought {
		j.confidence *= f.suspect.Confidence
	}
	return j
}

// orient sets the outlook, the end and the sign.
func (j *judgement) orient() {
	// The change that is least sure to be there, or not to be, leaves the levels most open.
	open := j.further
	for _, f := range j.findings {
		if f.among.none.mass > 1-open.none.mass && open == j.further || open != j.further && f.among.none.mass > open.none.mass {
			open = f.among
		}
	}
	j.outlook, j.end = open.pooled(), j.start()
	best, furthest := j.outlook.best(), math.Inf(-1)
	for _, v := range j.ends() {
		place := j.placeOf(v)
		if place < 0 || j.runs[place] == 0 {
			continue
		}
		total := best.estimate(between(j.start(), place)).mean
		if sign := cmp.Or(j.Worse, math.Copysign(1, total)); sign*total > furthest {
			j.end, j.sign, furthest = place, sign, sign*total
		}
	}
	j.sign = cmp.Or(j.sign, j.Worse, 1)
}

// start returns the place of the baseline or, until that has been run, of the first run.
func (a *analysis) start() int {
	if place := a.placeOf(a.baseline); place >= 0 && a.runs[place] > 0 {
		return place
	}
	return a.places[0]
}

// ends returns the nodes at which the whole change shows.
func (a *analysis) ends() []node {
	if ends := slices.DeleteFunc(slices.Clone(a.BadEnds), func(v node) bool { return !a.Testable(v) }); len(ends) > 0 && a.Origins == 1 {
		return ends
	}
	return slices.DeleteFunc(slices.Clone(a.Last), func(v node) bool { return len(a.Last) > 1 && slices.Contains(a.GoodEnds, v) })
}

// smallest returns the least height that matters, on the side of a sign and with it.
func (a *analysis) smallest(sign float64) float64 {
	return math.Copysign(a.least(a.Smallest, math.Copysign(1, sign)), sign)
}

// cast gives each finding its role.
func (j *judgement) cast() {
	var better []*finding
	for _, f := range j.findings {
		switch {
		case !f.isStep() || f.size().beyond(j.smallest(f.height)) < namedFrom:
		case f.height*j.sign < 0:
			f.role, f.suspect, better = aside, j.place(f), append(better, f)
		default:
			f.role, f.suspect = suspected, j.place(f)
		}
	}
	for _, f := range j.findings {
		if f.role != suspected {
			continue
		}
		if at := slices.IndexFunc(better, func(later *finding) bool { return j.mends(later, f) }); at >= 0 {
			f.role, better = aside, slices.Delete(better, at, at+1)
			continue
		}
		j.suspects = append(j.suspects, f)
	}
}

func (j *judgement) place(f *finding) posterior.Suspect {
	suspect := posterior.Suspect{Nodes: j.SuspectIn(f.class)}
	_, whole := j.Class(f.class)
	for _, v := range suspect.Nodes {
		_, share := j.ClassOf(v)
		suspect.Confidence += f.mass * share / whole
	}
	return suspect
}

// mends reports whether a later step takes back an earlier one, at every end that this reaches.
func (j *judgement) mends(later, earlier *finding) bool {
	for place, v := range j.tested {
		if later.reach[place] > earlier.reach[place] || later.reach[place] < earlier.reach[place] && slices.Contains(j.Last, v) {
			return false
		}
	}
	return math.Abs(later.height+earlier.height) < max(math.Abs(j.smallest(j.sign)), mendedBy*math.Abs(earlier.height))
}

// sides returns the directions in which a further change would matter.
func (j *judgement) sides() []float64 {
	if j.Worse == 0 && len(j.suspects) == 0 {
		return []float64{j.sign, -j.sign}
	}
	return []float64{j.sign}
}

// findDoubts asks of each class how likely a step there is to matter, if there is one. No class
// is excused by a small prior, so that a short branch cannot hide a change.
func (j *judgement) findDoubts() {
	hidden := make([]bool, len(j.steps)) // the classes that hold only what no run could show
	for class := range hidden {
		hidden[class] = true
	}
	unseen := make([]bool, j.Len())
	for _, v := range slices.Concat(j.Above, j.Below) {
		unseen[v] = true
	}
	for v := range node(j.Len()) {
		if class, _ := j.ClassOf(v); class >= 0 && !unseen[v] {
			hidden[class] = false
		}
	}
	for _, f := range j.findings {
		if f.role != minor {
			hidden[f.class] = true
		}
	}
	for class, h := range j.further.steps {
		if hidden[class] {
			continue
		}
		// The step may also stand in for a minor change. The fits are put on a common footing.
		either := &hypothesis{change: h.change, fits: h.fits}
		for _, f := range j.findings {
			if f.role == minor {
				shift := j.further.none.fits.logOdds() - f.fits.logOdds()
				either.fits = slices.Concat(either.fits, f.among.steps[class].fits.shifted(shift))
			}
		}
		for _, side := range j.sides() {
			d := doubt{hypothesis: either, chance: 0.5, height: j.smallest(side)}
			if len(either.fits) > 0 {
				size := either.size()
				d.chance, d.excess = size.beyond(d.height), max(0, size.middle()/d.height)
			}
			j.doubts, j.doubt = append(j.doubts, d), max(j.doubt, d.chance)
		}
	}
}

// total returns what is known of the change from the baseline to the end.
func (j *judgement) total() mixture { return j.outlook.estimate(between(j.start(), j.end)) }

// rest is total, less the suspects' steps.
func (j *judgement) rest() mixture {
	whole := between(j.start(), j.end)
	rest := j.outlook.estimate(whole)
	for _, f := range j.suspects {
		for i := range rest {
			rest[i].mean -= f.height * whole(f.change)
		}
	}
	return rest
}

// isShown reports whether a suspect has a run to show for it, if it can have one.
func (j *judgement) isShown(f *finding) bool {
	v := f.suspect.Nodes[len(f.suspect.Nodes)-1]
	return !j.Testable(v) || j.runsOf(v) > 0
}

// checks returns the nodes that must be run before a search that is sure enough can end.
func (j *judgement) checks() (nodes []node) {
	for _, f := range j.suspects {
		if !j.isShown(f) {
			nodes = append(nodes, f.suspect.Nodes[len(f.suspect.Nodes)-1])
		}
	}
	end := j.LeastTested(slices.DeleteFunc([]node{j.tested[j.start()], j.tested[j.end]}, func(v node) bool { return !j.Testable(v) }))
	switch {
	case nodes != nil || end == poset.None:
	case len(j.suspects) == 0:
		if j.runsOf(end) < 2 || j.shape() == Unsettled {
			return []node{end}
		}
	case j.runsOf(end) < endRuns: // an end that is off may be an outlier, or show a further change
		if partial := j.partial(); partial > partialDoubted && partial < partialFrom {
			return []node{end}
		}
	}
	return nodes
}

// partial returns the chance that the suspects leave a part of the total unexplained that is worth telling.
func (j *judgement) partial() float64 {
	rest, least := j.rest(), max(math.Abs(j.smallest(j.sign)), leastRest*math.Abs(j.suspects[0].height))
	return rest.beyond(least) + rest.beyond(-least)
}

func (a *analysis) runsOf(v node) int {
	if place := a.placeOf(v); place >= 0 {
		return a.runs[place]
	}
	return 0
}

// shape says how the level goes from the baseline to the end.
func (j *judgement) shape() Shape {
	if len(j.suspects) > 0 {
		return Stepped
	}
	total, allowed := j.total(), 1-j.Confidence
	isClear := func(side float64) bool {
		return total.beyond(j.smallest(side)) >= 0.5 && total.beyond(j.smallest(side)/4) >= 1-allowed
	}
	switch {
	case isClear(j.sign):
		return Gradual
	case isClear(-j.sign):
		return Reversed
	case slices.ContainsFunc(j.sides(), func(side float64) bool { return total.beyond(j.smallest(side)) > allowed }):
		return Unsettled
	}
	return Unchanged
}
