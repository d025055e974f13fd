package versionspace

import "math"

// These change only how many tests a search takes, and how long it takes to choose them.
const (
	// maxSingleFaults gives each suspect of all but a long history a cut of its
	// own, which makes the splits exact.
	maxSingleFaults = 4096
	// drawsPerSuspect is enough to show priors to a part in 64 of their mean.
	drawsPerSuspect = 64
	// maxManyFaults is lower, since these cuts are drawn anew for every test.
	maxManyFaults = 1024
	// explainedFailures is how many failures the cuts take care to explain. The work
	// grows with the sets of them, and any others are taken as their own origins.
	explainedFailures = 16
	// Before any failure, only one cut in oneInEmpty may have no fault: people search
	// because something is wrong.
	oneInEmpty = 8
	// The expected number of faults is weighed from leastFaults to mostFaults, in steps
	// of faultStep: wide enough for a clean graph and for one that is half bad.
	leastFaults, mostFaults, faultStep = 0.5, 1 << 14, math.Sqrt2
	// leastChance keeps a logarithm finite where a prior is next to nothing.
	leastChance = 1e-15
)
