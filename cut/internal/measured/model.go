package measured

import (
	"math"
	"slices"

	"github.com/sonde/sonde/cut/internal/posterior"
	"github.com/sonde/sonde/cut/internal/problem"
	"github.com/sonde/sonde/internal/poset"
)

// model is the [posterior.Model] of a measurement. Its parameter is the size of a step, in standard deviations.
type model struct {
	posterior.Binary
	Settings
	problem *problem.Problem
	runs    []run
	// judged belongs to the last belief, and is nil before any run. obstacle says why that belief is blocked.
	judged   *judgement
	obstacle string
}

// Believe implements [posterior.Model].
func (m *model) Believe(e *posterior.Evidence) *posterior.Belief[float64] {
	m.judged, m.obstacle = nil, ""
	tops := m.tops(e)
	switch {
	case len(e.First) == 0:
		m.obstacle = "no vertex could be measured"
	case len(e.First) > 1 && !e.HasGoodEnd && m.Worse == 0:
		m.obstacle = "what is upstream could not be measured, so a rise on one branch looks like a fall on another; give --worse"
	}
	baseline := m.baselineAmong(e, tops)
	// Each good end may have a level of its own.
	runs := slices.DeleteFunc(slices.Clone(m.runs), func(r run) bool { return r.node != baseline && slices.Contains(e.GoodEnds, r.node) })
	o := posterior.Opinion[float64]{Checks: m.unmeasuredEnds(e, tops), Blocked: m.obstacle != ""}
	if len(runs) > 0 && !o.Blocked {
		m.judged = judge(analyse(e, m.Settings, runs, baseline))
		return posterior.Hold(e, m.complete(o))
	}
	o.Mass, o.Params = make([]float64, e.Len()), assumedSize
	for v := range o.Mass {
		_, o.Mass[v] = e.ClassOf(node(v))
	}
	return posterior.Hold(e, o)
}

// complete adds to an opinion what follows from the judgement.
func (m *model) complete(o posterior.Opinion[float64]) posterior.Opinion[float64] {
	j := m.judged
	c := newContest(j, m.problem.Likely)
	o.Confidence, o.Mass, o.Params, o.Worth, o.Alternatives = j.confidence, c.mass(), c.size, c.worth, c.alternatives()
	if len(o.Checks) == 0 && j.confidence >= j.Confidence {
		o.Checks = j.checks()
		o.Done = len(o.Checks) == 0
	}
	m.obstacle = j.obstacle(o.Done, m.runs)
	o.Blocked = m.obstacle != ""
	o.Clears = j.exhaustive && (len(j.suspects) > 0 || j.shape() == Unchanged)
	for _, f := range j.suspects {
		f.suspect.Sure = f.suspect.Confidence >= j.Confidence && len(j.unshown(f)) == 0 && !(o.Done && o.Blocked)
		o.Suspects = append(o.Suspects, f.suspect)
	}
	return o
}

// tops returns the nodes that others may be compared with: the last good ends that can be run, or else the first nodes that have been.
func (m *model) tops(e *posterior.Evidence) []node {
	if !e.HasGoodEnd {
		var run, children []node
		for _, r := range m.runs {
			if !slices.Contains(run, r.node) {
				run, children = append(run, r.node), append(children, e.Children(r.node)...)
			}
		}
		later := e.Downstream(children...)
		return slices.DeleteFunc(run, func(v node) bool { return later[v] })
	}
	good := slices.DeleteFunc(slices.Clone(e.GoodEnds), func(v node) bool { return !e.Testable(v) })
	var parents []node
	for _, v := range good {
		parents = append(parents, e.Parents(v)...)
	}
	earlier := e.Upstream(parents...)
	return slices.DeleteFunc(good, func(v node) bool { return earlier[v] })
}

// baselineAmong returns the worst of the good ends, so that nothing is blamed for a level that one of
// them has. Of sources that are not known to be good, it returns the best.
func (m *model) baselineAmong(e *posterior.Evidence, tops []node) node {
	if len(tops) == 0 || len(e.Last) == 0 {
		return poset.None
	}
	end, _ := medianAt(m.runs, slices.Concat(e.BadEnds, e.Last)[0])
	baseline, highest := tops[0], math.Inf(-1)
	for _, v := range tops {
		level, isRun := medianAt(m.runs, v)
		score := m.Worse * level
		switch {
		case !e.HasGoodEnd:
			score = -score
		case m.Worse == 0:
			score = -math.Abs(level - end)
		}
		if isRun && score > highest {
			baseline, highest = v, score
		}
	}
	return baseline
}

// unmeasuredEnds returns the ends that have yet to be run. Of several sources or sinks that were not named, most may not be
// needed. Nor is a node beside an end that cannot be run: it is likely to fail too, and one further in may serve.
func (m *model) unmeasuredEnds(e *posterior.Evidence, tops []node) []node {
	if !e.HasGoodEnd {
		tops = slices.DeleteFunc(slices.Clone(e.First[:min(1, len(e.First))]), func(v node) bool { return len(e.Parents(v)) > 0 })
	}
	ends := slices.Concat(tops, e.BadEnds)
	if len(e.Last) == 1 && len(e.Children(e.Last[0])) == 0 {
		ends = append(ends, e.Last[0])
	}
	return slices.DeleteFunc(ends, func(v node) bool {
		_, isRun := medianAt(m.runs, v)
		return isRun || !e.Testable(v)
	})
}
