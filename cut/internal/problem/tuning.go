package problem

// untestableRun returns how long a run of untestable nodes is expected to be after some
// skips. Each further skip is evidence that the runs are long, so that a search leaves a
// long one in a few steps, and keeps close to a single broken commit.
func untestableRun(skips int) float64 { return 2 * float64(skips*skips) }
