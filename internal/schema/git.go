package schema

import "slices"

// GitProblem is the problem of a search of commits. Its vertices are full hashes.
type GitProblem struct {
	Graph Graph `json:"graph"`
	// Git is nil in the problem of any other search.
	Git *Git `json:"git"`
}

// Git is what a search of commits knows beyond its graph.
type Git struct {
	// Dir is where the repository was when the search began.
	Dir string `json:"dir"`
	// Bases holds the merge bases that are not ends themselves.
	Bases []string `json:"bases,omitempty"`
	// StandIns holds the last commits to touch Paths, where they replace an end.
	StandIns []string `json:"stand_ins,omitempty"`
	Paths    []string `json:"paths,omitempty"`
	Fix      bool     `json:"fix,omitempty"`
	// Steps, if any, says that no good commit was given. The graph then holds just these.
	Steps []Step `json:"steps,omitempty"`
}

// Equal reports whether two problems are the same search of the same repository.
func (p GitProblem) Equal(other GitProblem) bool {
	a, b := p.Git, other.Git
	return a != nil && b != nil && p.Graph.Equal(other.Graph) && a.Dir == b.Dir && a.Fix == b.Fix &&
		slices.Equal(a.Bases, b.Bases) && slices.Equal(a.StandIns, b.StandIns) && slices.Equal(a.Paths, b.Paths) &&
		(a.Steps == nil) == (b.Steps == nil)
}

// GitSettings is the part of a line of settings that says where commits are tested, and what was read of them.
type GitSettings struct {
	// Repository is where the problem's repository has moved to, if it has.
	Repository string `json:"repository,omitempty"`
	// Identity tells that repository from its clones and copies. The first release wrote none.
	Identity string `json:"identity,omitempty"`
	// Checkout is "in-place", "no-checkout", or empty for worktrees.
	Checkout string   `json:"checkout,omitempty"`
	Carry    Carry    `json:"carry,omitzero"`
	Readings Readings `json:"readings,omitzero"`
}

// Carry says which of the user's own files worktrees get.
type Carry struct {
	// Paths, from the top of the checkout, are carried whatever they are.
	Paths []string `json:"paths,omitempty"`
	// None leaves all else behind.
	None bool `json:"none,omitempty"`
	// Outcome is what they got in the last run, so that the result can be shown later.
	Outcome Carried `json:"outcome,omitzero"`
}

// Carried says what worktrees got of the user's checkout, and what they lacked.
type Carried struct {
	Paths []string     `json:"carried,omitempty"`
	Left  []LeftBehind `json:"left_behind,omitempty"`
}

// LeftBehind is a file or folder that worktrees did not get.
type LeftBehind struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}
