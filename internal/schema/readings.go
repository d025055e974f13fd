package schema

// Readings is what a search of commits has read from the repository on its way,
// so that its journal can be told again without that.
type Readings struct {
	// FirstParent says that the search follows only the first parent of each merge.
	FirstParent bool  `json:"first_parent,omitempty"`
	Hints       Hints `json:"hints,omitzero"`
	// Priors are of the problem's graph or, if there is one, of the Gap's.
	Priors    Priors     `json:"priors,omitzero"`
	Gap       *Gap       `json:"gap,omitempty"`
	Submodule *Submodule `json:"submodule,omitempty"`
}

// Hints is what is known of the failure.
type Hints struct {
	// Stated is the user's own text.
	Stated string `json:"stated,omitempty"`
	// Failed and Passed are the logs of the first such tests.
	Failed string `json:"failed,omitempty"`
	Passed string `json:"passed,omitempty"`
}

// Priors says how suspect each commit of a graph is.
type Priors struct {
	// Basis is a checksum of the hints that they follow from.
	Basis string `json:"basis,omitempty"`
	// Levels is by vertex. Eight more is twice as likely, and 0 is for one that was not weighed.
	Levels []byte `json:"levels,omitempty"`
	// Reasons is for the likeliest few.
	Reasons []Reason `json:"reasons,omitempty"`
}

// Reason is why a commit is suspect.
type Reason struct {
	Hash string `json:"hash"`
	// Change says what it changes, and Words holds what it has in common with the hints.
	Change string   `json:"change,omitempty"`
	Words  []string `json:"words,omitempty"`
}

// Step is a commit at which a search without a good end may look for one.
type Step struct {
	Hash string `json:"hash"`
	// Back is how many first parents lead to it from the bad end.
	Back int    `json:"back"`
	Tag  string `json:"tag,omitempty"`
	// Spare says that it is tried only when an older step cannot be tested.
	Spare bool `json:"spare,omitempty"`
}

// Gap is the commits from a step that passed to a later one that failed.
type Gap struct {
	Good  string `json:"good"`
	Bad   string `json:"bad"`
	Graph Graph  `json:"graph"`
}

// Submodule is the commits by which a culprit moves a submodule.
type Submodule struct {
	Culprit string `json:"culprit"`
	Name    string `json:"name"`
	Path    string `json:"path"`
	// From and To are the submodule's commits before and after, and Bases their merge bases, if From is none.
	From  string   `json:"from"`
	To    string   `json:"to"`
	Bases []string `json:"bases,omitempty"`
	Graph Graph    `json:"graph"`
	// Unproven says that the culprit's own parent, which has the submodule at From, was not among the commits searched.
	Unproven bool `json:"unproven,omitempty"`
	// After counts the answers that found the culprit.
	After  int    `json:"after"`
	Priors Priors `json:"priors,omitzero"`
}
