// Package suspects says how likely each commit of a range is to have caused a
// regression: by what it changes, and by what it has in common with the failure.
//
// Both are conditional logit models, whose coefficients were fitted to real regressions
// by internal/bench/regressions. No rule names a file of any one project.
package suspects

import (
	"context"
	"errors"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/sonde/sonde/internal/gitrepo"
)

// Range holds what has been read of some commits.
type Range struct {
	commits []commit
	// holders counts the commits that have each word.
	holders map[term]int
	// norms is by commit and part, and meanNorms by part; see measure.
	norms     [][parts]float64
	meanNorms [parts]float64
}

// Source says which commits to read, and how.
type Source struct {
	Repo   gitrepo.Repo
	Hashes []string
	Detail gitrepo.Detail
	// FirstParent compares each merge with its first parent.
	FirstParent bool
	// Progress, if set, is told how many have been read, by several goroutines.
	Progress func(done int)
}

// batch is how many commits one run of git reads: enough to outweigh its start, and few enough to share out.
const batch = 200

// Read reads commits, on every processor.
func Read(ctx context.Context, source Source) (*Range, error) {
	r := &Range{commits: make([]commit, len(source.Hashes))}
	var next, done atomic.Int64
	var readers sync.WaitGroup
	errs := make([]error, runtime.GOMAXPROCS(0))
	for reader := range errs {
		readers.Go(func() {
			for at := int(next.Add(batch) - batch); at < len(r.commits) && errs[reader] == nil; at = int(next.Add(batch) - batch) {
				hashes := source.Hashes[at:min(at+batch, len(r.commits))]
				errs[reader] = source.Repo.Commits(ctx, hashes, source.Detail, source.FirstParent, func(read gitrepo.Commit) {
					if place := slices.Index(hashes, read.Hash); place >= 0 {
						r.commits[at+place] = digest(read)
					}
					if source.Progress != nil {
						source.Progress(int(done.Add(1)))
					}
				})
			}
		})
	}
	readers.Wait()
	if err := errors.Join(ctx.Err(), firstOf(errs)); err != nil {
		return nil, err
	}
	r.measure()
	return r, nil
}

func firstOf(errs []error) error {
	if at := slices.IndexFunc(errs, func(err error) bool { return err != nil }); at >= 0 {
		return errs[at]
	}
	return nil
}

// Model holds the coefficients of the features of a change, and of a match.
type Model struct{ Change, Match []float64 }

// ChangeFeatures returns, by commit, what Model.Change multiplies.
func (r *Range) ChangeFeatures() [][]float64 {
	features := make([][]float64, len(r.commits))
	for i := range r.commits {
		features[i] = r.commits[i].features()
	}
	return features
}

// Chances returns, by commit, the chance that it is the culprit. Match may be nil.
func (m Model) Chances(r *Range, match *Match) []float64 {
	byChange := Logit(slices.Repeat([]float64{1}, len(r.commits)), r.ChangeFeatures(), m.Change)
	chances := make([]float64, len(byChange))
	for i := range chances {
		chances[i] = (1-evenShare)*byChange[i] + evenShare/float64(len(chances))
	}
	if match == nil {
		return chances
	}
	for i, byMatch := range Logit(byChange, match.Features(), m.Match) {
		chances[i] = match.doubt*chances[i] + (1-match.doubt)*byMatch
	}
	return chances
}

// Logit returns shares that are in proportion to base, times the exponential of each row of features by the coefficients.
func Logit(base []float64, features [][]float64, coefficients []float64) []float64 {
	shares, total := make([]float64, len(base)), 0.0
	for i, row := range features {
		score := 0.0
		for j, feature := range row {
			score += coefficients[j] * feature
		}
		shares[i] = base[i] * math.Exp(score)
		total += shares[i]
	}
	for i := range shares {
		shares[i] /= total
	}
	return shares
}
