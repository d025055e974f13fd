package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/gitrepo"
	"github.com/sonde/sonde/internal/suspects"
)

// span is the commits between two ends, which several regressions may share.
type span struct {
	good string
	*gitrepo.History
	// hashes holds the commits but the good end and merge bases, in the order of commits.
	hashes  []string
	commits *suspects.Range
}

func readSpan(ctx context.Context, repo gitrepo.Repo, good, bad string) (s *span, err error) {
	s = &span{good: good}
	if s.History, err = repo.History(ctx, gitrepo.Range{Old: []string{good}, New: []string{bad}, Folder: repo.Dir}); err != nil {
		return nil, err
	}
	for v := range s.Graph.Len() {
		if hash := s.Graph.Name(v); hash != good && !slices.Contains(s.Bases, hash) {
			s.hashes = append(s.hashes, hash)
		}
	}
	s.commits, err = suspects.Read(ctx, suspects.Source{Repo: repo, Hashes: s.hashes, Detail: gitrepo.Lines})
	return s, err
}

func (c *regression) place() int { return slices.Index(c.hashes, c.culprit) }

// isBad reports whether a commit is the culprit, or descends from it.
func (c *regression) isBad(hash string) bool {
	from, _ := c.Graph.Index(c.culprit)
	to, _ := c.Graph.Index(hash)
	return hash == c.culprit || c.Graph.Path(from, to) != nil
}

// search returns how many tests sonde takes, with the ends trusted as git trusts them.
func (c *regression) search(model suspects.Model, hint string) (int, error) {
	priors := slices.Repeat([]float64{1}, c.Graph.Len())
	for i, chance := range model.Chances(c.commits, c.commits.Match(suspects.Hint{Stated: hint})) {
		v, _ := c.Graph.Index(c.hashes[i])
		priors[v] = chance
	}
	options := cut.Options{Good: []string{c.span.good}, Bad: c.New, Origins: 1, Priors: priors}
	for _, base := range c.Bases {
		options.Presumed = append(options.Presumed, cut.Observation{Vertex: base, Verdict: cut.Good})
	}
	search, err := cut.New(c.Graph, options)
	if err != nil {
		return 0, err
	}
	err = inquiry.Run(context.Background(), search, func(question cut.Question) (cut.Verdict, error) {
		if c.isBad(question.Vertex) {
			return cut.Bad, nil
		}
		return cut.Good, nil
	})
	result := search.Result()
	if err == nil && (len(result.Origins) != 1 || result.Origins[0].Vertices[0] != c.culprit || result.Tests > *result.WorstCase) {
		err = fmt.Errorf("the search for %s went wrong: %+v", c.culprit, result.Origins)
	}
	return result.Tests, err
}

// bisect returns how many tests git bisect takes, in a bare clone that it may write to.
func (c *regression) bisect(ctx context.Context, clone gitrepo.Repo) (tests int, err error) {
	said, err := clone.Git(ctx, "bisect", "start", "--no-checkout", c.New[0], c.span.good, "--")
	for ; err == nil && !strings.Contains(said, c.culprit+" is the first bad commit"); tests++ {
		var head string
		if head, err = clone.Resolve(ctx, "BISECT_HEAD"); err != nil || tests > len(c.hashes) {
			return 0, fmt.Errorf("git bisect did not name %s: %v", c.culprit, err)
		}
		verdict := cut.Good
		if c.isBad(head) {
			verdict = cut.Bad
		}
		said, err = clone.Git(ctx, "bisect", string(verdict))
	}
	return tests, err
}
