package measured

import (
	"cmp"
	"math"
	"slices"

	"github.com/sonde/sonde/cut/internal/posterior"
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
	// among is nil for one that only settles a doubt.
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
	isShort := func() bool { return a.Origins == 0 || len(j.suspects) < a.Origins }
	if isShort() {
		j.findDoubts()
	}
	// A lead in confidence keeps the search on one of two steps of much the same size.
	weight := func(f *finding) float64 { return math.Abs(f.height) * (1 + f.suspect.Confidence/2) }
	slices.SortStableFunc(j.suspects, func(x, y *finding) int { return cmp.Compare(weight(y), weight(x)) })
	if j.exhaustive = isShort(); j.exhaustive {
		j.confidence = 1 - min(1, peeking*j.doubt)
	} else {
		j.suspects, j.doubts, j.doubt = j.suspects[:a.Origins], nil, 0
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
	open, closest := j.further, 1-j.further.none.mass
	for _, f := range j.findings {
		if absent := f.among.none.mass; absent > closest {
			open, closest = f.among, absent
		}
	}
	j.outlook, j.end = open.pooled(), j.start()
	best, furthest := j.outlook.best(), math.Inf(-1)
	for _, v := range j.ends() {
		place := j.placeOf(v)
		if place == j.start() {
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

// ends returns the nodes that have been run at which the whole change shows: the bad ends, or else those with no such node below.
func (a *analysis) ends() []node {
	if ends := slices.DeleteFunc(slices.Clone(a.BadEnds), func(v node) bool { return a.runsOf(v) == 0 }); len(ends) > 0 && a.Origins == 1 {
		return ends
	}
	return slices.DeleteFunc(slices.Clone(a.tested), func(v node) bool {
		return a.runsOf(v) == 0 || slices.ContainsFunc(a.below(v), func(place int) bool { return a.runs[place] > 0 && a.tested[place] != v })
	})
}

// below returns the places of the tested nodes at and below one of them. It is nil for one that is out of scope.
func (a *analysis) below(v node) (places []int) {
	if class, _ := a.ClassOf(v); class >= 0 {
		places, _ = a.Class(class)
	}
	return places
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

// place returns where a step is likeliest to be, with the chance that it is there.
func (j *judgement) place(f *finding) posterior.Suspect {
	suspect, inSuspect := posterior.Suspect{Nodes: j.SuspectIn(f.class)}, 0.0
	_, whole := j.Class(f.class)
	for _, v := range suspect.Nodes {
		_, share := j.ClassOf(v)
		inSuspect += share / whole
	}
	suspect.Confidence = f.mass * inSuspect
	if f.among == nil || inSuspect < 1-leastShare {
		return suspect
	}
	// A rival does not gainsay the step if it has a ramp, or the walk, bring most of it at the same node.
	var rivals fits
	for _, h := range f.among.all {
		if h != f.hypothesis {
			rivals = append(rivals, h.fits...)
		}
	}
	suspect.Confidence += (1 - f.mass) * rivals.averaged(within(f.class)).beyond(mostOfAStep*f.height)
	return suspect
}

// mends reports whether a later step takes back all that matters of an earlier one, at every end that this reaches.
func (j *judgement) mends(later, earlier *finding) bool {
	ends := j.ends()
	for place, v := range j.tested {
		if later.reach[place] > earlier.reach[place] || (later.reach[place] < earlier.reach[place] && slices.Contains(ends, v)) {
			return false
		}
	}
	both := func(c *change) float64 { return within(earlier.class)(c) + within(later.class)(c) }
	return j.further.none.fits.estimate(both).beyond(j.smallest(j.sign)) < 1-namedFrom
}
