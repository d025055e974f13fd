package flaky

// assumptions are what is taken to be true of a test beforehand.
type assumptions struct {
	// bad and good are the failure rates that were given, or nil. With fix, they are
	// turned round as the verdicts are.
	bad, good *float64
	fix       bool
	// A search asks as if the test were fairly good, as most are, and so finds its
	// suspect soonest. It judges that suspect with no such assumption.
	optimistic, conservative *ratePrior
}

func assume(noise Noise, fix bool) *assumptions {
	a := &assumptions{bad: complement(noise.MissRate), good: noise.FalseRate, fix: fix}
	if fix {
		a.bad, a.good = complement(noise.FalseRate), noise.MissRate
	}
	grid := newRateGrid(a.bad, a.good)
	a.optimistic, a.conservative = a.prior(grid, optimistic), a.prior(grid, conservative)
	return a
}

func complement(rate *float64) *float64 {
	if rate == nil {
		return nil
	}
	return new(1 - *rate)
}

// hasRate reports whether either rate was given.
func (a *assumptions) hasRate() bool { return a.bad != nil || a.good != nil }

// lean returns how much to favour tests that are likely to fail.
func (a *assumptions) lean() float64 {
	switch {
	case a.fix && a.bad == nil:
		return leanToPasses
	case !a.fix && a.good == nil:
		return -leanToPasses
	}
	return 0
}

// errorRates returns failure rates as the user knows them.
func (a *assumptions) errorRates(bad, good float64) (missRate, falseRate float64) {
	if a.fix {
		return good, 1 - bad
	}
	return 1 - bad, good
}
