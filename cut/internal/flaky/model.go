package flaky

// rateModel is what is assumed of a test.
type rateModel struct {
	// bad and good are the failure rates that were given, or nil. With fix, they are
	// turned round as the verdicts are.
	bad, good *float64
	fix       bool
	// A search asks as if the test were fairly good, as most are, and so finds its
	// suspect soonest. It judges that suspect with no such assumption.
	optimistic, conservative *ratePrior
}

func newRateModel(noise Noise, fix bool) *rateModel {
	m := &rateModel{bad: complement(noise.MissRate), good: noise.FalseRate, fix: fix}
	if fix {
		m.bad, m.good = complement(noise.FalseRate), noise.MissRate
	}
	grid := newRateGrid(m.bad, m.good)
	m.optimistic, m.conservative = m.prior(grid, optimistic), m.prior(grid, conservative)
	return m
}

func complement(rate *float64) *float64 {
	if rate == nil {
		return nil
	}
	return new(1 - *rate)
}

func (m *rateModel) given() bool { return m.bad != nil || m.good != nil }

// lean returns how much to favour tests that are likely to fail.
func (m *rateModel) lean() float64 {
	switch {
	case m.fix && m.bad == nil:
		return leanToPasses
	case !m.fix && m.good == nil:
		return -leanToPasses
	}
	return 0
}

// errorRates returns failure rates as the user knows them.
func (m *rateModel) errorRates(bad, good float64) (missRate, falseRate float64) {
	if m.fix {
		return good, 1 - bad
	}
	return 1 - bad, good
}
