package gitsearch

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/failure"
	"github.com/sonde/sonde/internal/gitrepo"
	"github.com/sonde/sonde/internal/phrase"
	"github.com/sonde/sonde/internal/schema"
	"github.com/sonde/sonde/internal/suspects"
	"github.com/sonde/sonde/internal/testlog"
)

const (
	// Past mostDiffed commits only their paths are read, and past mostListed only their messages: that keeps the wait to about a minute.
	mostDiffed, mostListed = 30_000, 150_000
	// progressEvery is how often a long reading is narrated.
	progressEvery = 2 * time.Second
	// mostReasons is how many commits have their reasons kept, and mostWords how many words one gives.
	mostReasons, mostWords = 10, 4
)

// hear notes the log of the first test to fail, and of the first to pass.
func (s *Search) hear(told *Fact) (changed bool) {
	hints := &s.setup.Readings.Hints
	before := *hints
	switch {
	case told == nil || !s.setup.Weigh:
	case told.Answer == cut.Bad && hints.Failed == "":
		hints.Failed = told.Log
	case told.Answer == cut.Good && hints.Passed == "":
		hints.Passed = told.Log
	}
	return *hints != before
}

// weigh brings the priors up to date with what is known of the failure.
func (s *Search) weigh(ctx context.Context) (changed bool, err error) {
	st, hints := s.current(), s.setup.Readings.Hints
	if st.priors == nil || s.Progress().Status != inquiry.Stopped {
		return false, nil
	}
	if hints.Failed == "" {
		hints.Passed = "" // there is nothing to take its lines from
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%q%q", hints, s.setup.Test()))
	basis := fmt.Sprintf("%x", sum[:8])
	if st.isWeighed() && st.priors.Basis == basis {
		return false, nil
	}
	if st.commits == nil {
		if err := s.readCommits(ctx, st); ctx.Err() != nil {
			return false, ctx.Err()
		} else if err != nil {
			s.say("the commits cannot be weighed, so all count alike: %s", err)
			*st.priors = schema.Priors{Basis: basis, Levels: slices.Repeat([]byte{1}, st.graph.Len())}
			return true, st.followPriors()
		}
	}
	st.weigh(suspects.Hint{Stated: hints.Stated, Found: s.setup.Test() + "\n" + excerptOf(hints)})
	st.priors.Basis = basis
	if hints.Stated != "" && hints.Failed == "" && st.commits.Match(suspects.Hint{Stated: hints.Stated}) == nil {
		s.say("no commit has any word of the hint")
	}
	return true, st.followPriors()
}

// excerptOf returns what the failing test printed of its failure. A log that has gone says nothing.
func excerptOf(hints schema.Hints) string {
	failed, _, _ := testlog.Read(hints.Failed)
	passed, _, _ := testlog.Read(hints.Passed)
	return strings.Join(failure.Excerpt(failure.Run{Output: failed}, []failure.Run{{Output: passed}}), "\n")
}

func (s *Search) readCommits(ctx context.Context, st *stage) (err error) {
	st.hashes = nil
	for v := range st.graph.Len() {
		if hash := st.graph.Name(v); !slices.Contains(st.outside, hash) {
			st.hashes = append(st.hashes, hash)
		}
	}
	if st.hashes == nil {
		return gitrepo.ErrEmptyRange
	}
	repo := s.RepoOf(ctx, s.Submodule(st.hashes[0]))
	source := suspects.Source{Repo: repo, Hashes: st.hashes, Detail: repo.DetailAtHand(ctx), FirstParent: s.setup.Readings.FirstParent}
	switch count := len(st.hashes); {
	case count > mostListed:
		source.Detail = gitrepo.Messages
	case count > mostDiffed:
		source.Detail = min(source.Detail, gitrepo.Paths)
	}
	var turn sync.Mutex
	said := time.Now().Add(-progressEvery / 2)
	source.Progress = func(done int) {
		if turn.Lock(); time.Since(said) > progressEvery {
			said = time.Now()
			s.say("weighing commits: %d of %s read", done, phrase.Count(len(st.hashes), "commit"))
		}
		turn.Unlock()
	}
	st.commits, err = suspects.Read(ctx, source)
	return err
}

// weigh replaces the priors by those that follow from a hint.
func (st *stage) weigh(hint suspects.Hint) {
	st.match = st.commits.Match(hint)
	chances := suspects.Fitted.Chances(st.commits, st.match)
	*st.priors = schema.Priors{Levels: make([]byte, st.graph.Len())}
	highest := slices.Max(chances)
	for i, chance := range chances {
		v, _ := st.graph.Index(st.hashes[i])
		st.priors.Levels[v] = levelOf(chance / highest)
	}
	ranked := st.rank(nil)
	for _, suspect := range ranked[:min(len(ranked), mostReasons)] {
		st.priors.Reasons = append(st.priors.Reasons, st.reason(suspect.Hash))
	}
}

// reason says why a commit is suspect, as far as this run or the journal knows.
func (st *stage) reason(hash string) schema.Reason {
	reason := schema.Reason{Hash: hash}
	if commit := slices.Index(st.hashes, hash); commit >= 0 && st.commits != nil {
		if reason.Change = st.commits.Change(commit); st.match != nil {
			reason.Words = st.match.Words(commit, mostWords)
		}
	} else if at := slices.IndexFunc(st.priors.Reasons, func(r schema.Reason) bool { return r.Hash == hash }); at >= 0 {
		return st.priors.Reasons[at]
	}
	return reason
}

// followPriors passes the priors on to the learner, if it takes any.
func (st *stage) followPriors() error {
	if learner, ok := st.Learner.(interface{ SetPriors([]float64) error }); ok {
		return learner.SetPriors(st.guesses())
	}
	return nil
}
