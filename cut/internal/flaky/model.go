package flaky

import "github.com/sonde/sonde/cut/internal/posterior"

// model is the [posterior.Model] of a flaky test.
type model struct {
	bernoulli
	// given takes the rates as given, and learnt does not.
	given, learnt *assumptions
	seen          *verdicts

	// These belong to the last belief. uniform is set if the test seems to fail alike wherever
	// it can be run, and contradicted if the rates which were given have been set aside.
	uniform      *uniform
	contradicted bool
}

// Believe keeps to the given rates until they are more likely wrong than right.
func (m *model) Believe(e *posterior.Evidence) *posterior.Belief[rates] {
	b := m.believeUnder(m.given, e)
	if m.contradicted = b.Params.doubted; m.contradicted {
		b = m.believeUnder(m.learnt, e)
	}
	return b
}

func (m *model) believeUnder(assumed *assumptions, e *posterior.Evidence) *posterior.Belief[rates] {
	b := posterior.Weigh(e, likelihood{m.seen, assumed.optimistic}, likelihood{m.seen, assumed.conservative})
	if m.uniform = nil; b.Uniform == nil {
		return b
	}
	m.uniform = newUniform(e, m.seen, assumed, b.Uniform.Rivals)
	if !b.Uniform.Leading {
		b.Params.doubted = false // the rates are not contradicted while some origin may fit them
		return b
	}
	b.Conclude(m.judge(e, m.uniform))
	if assumed.good != nil && m.uniform.isBad && e.HasGoodEnd && b.Confidence > 0.5 {
		b.Params.doubted = true // a good end fails as if it were bad
	}
	return b
}
