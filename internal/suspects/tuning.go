package suspects

// Fitted is the model that searches use: what "go run ./internal/bench/regressions" prints for the
// projects in docs/benchmarks.md. The features are listed where they are computed.
var Fitted = Model{
	Change: []float64{0.25, 0.26, 0.21, 0.39, 0.14, 0.09, 0.99, -0.58, -1.00, 0.27, -0.44},
	Match:  []float64{1.04, 0.69, 2.25, 1.24, 1.30},
}

// These change only the order of a search's tests.
const (
	// evenShare of the chance is spread evenly, for faults unlike those that projects name in
	// their fixes, such as a slip in a test or in a manual that is built.
	evenShare = 0.05
	// misleadingShare is the chance that what is known of the failure points elsewhere. It bounds what
	// a wrong hint costs at under two tests, and takes about a third of a test from a right one.
	misleadingShare = 0.3
	// unaskedShare replaces it when the user has given no hint, since a script or its output may say nothing of the fault.
	unaskedShare = 0.5
	// statedWeight is how much more a word counts if the user gave it as a hint.
	statedWeight = 2
	// pivot is the share of the mean length that is added to a commit's own before a match is divided
	// by it, so that one word in a tiny commit does not outweigh many in a large one.
	pivot = 0.5
)

// unseenFile is what a changed file of code is taken to hold where its lines are not at hand, as in a partial
// clone, a submodule or a very large file. These are about the medians.
var unseenFile = size{words: 12, hunks: 2, branches: 1}
