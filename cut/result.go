package cut

import "github.com/sonde/sonde/inquiry"

// Plan says what a search will cost, before any test.
type Plan struct {
	Vertices int `json:"vertices"`
	Edges    int `json:"edges"`
	// Components counts each loop as one vertex.
	Components int `json:"components"`
	// ToTest counts the components that the options leave undecided and
	// testable. Width is the most undecided ones of which none reaches another.
	ToTest int `json:"to_test"`
	Width  int `json:"width"`
	// LowerBound is what some cut costs any method.
	LowerBound int `json:"lower_bound"`
	// WorstCase is a promise: no cut makes this search take more tests, unless
	// some are skipped. It is nil where none can be given.
	WorstCase *int `json:"worst_case"`
	// ChainSum is the worst case of binary searches on the chains, Allowance
	// what the promise adds to it, and Checks the tests that verify the ends.
	ChainSum  int `json:"chain_sum"`
	Allowance int `json:"allowance"`
	Checks    int `json:"checks"`
}

// Result is what a search has found so far.
type Result struct {
	Status inquiry.Status `json:"status"`
	// Tests counts the answers, and Skipped those of them that were Skip.
	Tests   int `json:"tests"`
	Skipped int `json:"skipped"`
	// WorstCase is the bound that was promised, which assumes that no test is
	// skipped or volunteered. It is nil where none can be given.
	WorstCase *int     `json:"worst_case"`
	Origins   []Origin `json:"origins"`
	// MorePossible says that there may be origins beyond those listed.
	MorePossible bool `json:"more_possible"`
	// A vertex in neither Bad nor Undecided is good.
	Bad       []string `json:"bad"`
	Undecided []string `json:"undecided"`
	// LastGood holds the good vertices with no good one downstream (with
	// Options.Fix, the bad ones with no bad one). With the origins, they are the
	// tests that prove the cut.
	LastGood []string `json:"last_good"`
	// CutEdges holds the edges from a good vertex to a bad one, or with
	// Options.Fix from a bad one to a good one.
	CutEdges [][2]string `json:"cut_edges"`
	// Conflict is set if the status is Contradiction. Nothing is then claimed
	// of any vertex.
	Conflict *Conflict `json:"conflict,omitempty"`
	// Obstacle says why a search that has nothing left to ask is Stopped, such as
	// that every test was skipped. It then names no origin.
	Obstacle string `json:"obstacle,omitempty"`
	// Estimate is set by a search with a flaky test.
	Estimate *Estimate `json:"estimate,omitempty"`
	// Levels is set by a search on measurements, once two vertices have been run.
	Levels *Levels `json:"levels,omitempty"`
	// MendedBy holds, in a search for a window, the first good vertices after it.
	MendedBy []string `json:"mended_by,omitzero"`
	// MendedAmong holds a list for each further end of the window, where that is
	// among vertices that could not be tested, or at the good one that follows them.
	MendedAmong [][]string `json:"mended_among,omitempty"`
	// BothWays lists, in a search with hidden contexts, the vertices that were
	// good in one run and bad in another.
	BothWays []string `json:"both_ways,omitempty"`
}

// Origin is a place where a fault enters.
type Origin struct {
	// Vertices holds one vertex, the members of a loop or, if Suspects is set,
	// the vertices that tests cannot tell apart.
	Vertices []string `json:"vertices"`
	Suspects bool     `json:"suspects,omitempty"`
	// Confidence is 1 if the evidence proves that an origin is among Vertices,
	// and otherwise an estimate of the chance that one is.
	Confidence float64 `json:"confidence"`
	// Otherwise lists where the origins are if Vertices holds none.
	Otherwise []string `json:"otherwise,omitempty"`
	// Evidence holds the failure at or below the origin, then the passes that
	// clear what is upstream of it.
	Evidence []Observation `json:"evidence"`
	// Change is set by a search on measurements, whose runs stand in place of Evidence.
	*Change
}
