package gitsearch

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/gitrepo"
	"github.com/sonde/sonde/internal/phrase"
	"github.com/sonde/sonde/internal/schema"
)

// This file goes on inside a submodule. A test there is of the culprit, with the submodule at one of its commits.

// culprit returns the one commit that the finished search of the repository itself has named, or "".
func (s *Search) culprit() string {
	if s.Stepping() || s.outer.Progress().Status != inquiry.Complete {
		return ""
	}
	if origins := s.outer.Origins(); len(origins) == 1 && len(origins[0].Vertices) == 1 {
		return origins[0].Vertices[0]
	}
	return ""
}

func (s *Search) isInside() bool {
	return s.inner != nil && s.setup.Outside == "" && s.culprit() == s.setup.Readings.Submodule.Culprit
}

// statusInside is Complete once there is nothing more to ask, since the culprit stands whatever is found.
func (s *Search) statusInside() inquiry.Status {
	if s.inner.Progress().Status == inquiry.Stopped && s.inner.Result().Obstacle == "" {
		return inquiry.Stopped
	}
	return inquiry.Complete
}

func (s *Search) submoduleStage() (*stage, error) {
	module, outer := s.setup.Readings.Submodule, s.setup.Options
	graph, err := module.Graph.Build()
	if err != nil {
		return nil, err
	}
	// The ends have the trees of the culprit and its parent, which the search has settled.
	options := cut.Options{
		Fix: outer.Fix, Origins: 1, Strategy: outer.Strategy, Jobs: outer.Jobs, Seed: outer.Seed,
		Carried:    max(0, outer.Carried-module.After),
		Untestable: outer.Untestable,
	}
	from, presumed := []string{module.From}, module.Bases
	if module.Unproven {
		from, presumed = nil, slices.Concat(from, presumed)
	}
	older := cut.Good
	if options.Good, options.Bad = from, []string{module.To}; outer.Fix {
		options.Good, options.Bad, older = options.Bad, options.Good, cut.Bad
	}
	for _, end := range presumed {
		options.Presumed = append(options.Presumed, cut.Observation{Vertex: end, Verdict: older})
	}
	s.entered.Store(module)
	return s.newStage(graph, options, &module.Priors)
}

// readSubmodule reads the commits by which a new culprit moves a submodule, if it does nothing else.
func (s *Search) readSubmodule(ctx context.Context) (changed bool, err error) {
	culprit := s.culprit()
	if culprit == "" || culprit == s.examined || s.isInside() {
		return false, nil
	}
	s.examined = culprit
	module, err := s.submoduleOf(ctx, culprit)
	if module == nil || err != nil {
		return false, ctx.Err() // Unexplored gives any other reason, with the result
	}
	s.setup.Readings.Submodule = module
	if s.inner, err = s.submoduleStage(); err != nil {
		return false, err
	}
	s.say("it only moves the submodule %s, by %s, so going on inside that",
		module.Path, phrase.Count(len(module.Graph.Vertices)-1-len(module.Bases), "commit"))
	return true, nil
}

// submoduleOf returns the search inside the submodule that a commit moves, or why there
// can be none. If the commit moves no submodule, it returns neither.
func (s *Search) submoduleOf(ctx context.Context, commit string) (*schema.Submodule, error) {
	moves, others, err := s.setup.Repo.Moves(ctx, commit)
	if err != nil || len(moves) == 0 {
		return nil, nil
	}
	move := moves[0]
	repo := s.setup.Repo.RepoOf(ctx, move.Submodule)
	refuse := func(reason string) error {
		var moved []string
		for _, move := range moves {
			moved = append(moved, fmt.Sprintf("%s from %.12s to %.12s", move.Path, move.From, move.To))
		}
		return fmt.Errorf("%.12s moves the submodule %s. That was not searched, since %s", commit, phrase.SomeOf(moved, 5), reason)
	}
	switch {
	case others || len(moves) > 1:
		return nil, refuse("it is not the only change")
	case s.setup.Outside != "":
		return nil, refuse(s.setup.Outside)
	case move.Name == "" || len(repo.Having(ctx, []string{move.From, move.To})) < 2:
		return nil, refuse("those commits are not here: fetch them, as with 'git submodule update --init', and resume")
	}
	selected := gitrepo.Range{Old: []string{move.From}, New: []string{move.To}, FirstParent: s.setup.Readings.FirstParent, Folder: repo.Dir}
	read, err := repo.History(ctx, selected)
	switch {
	case errors.Is(err, gitrepo.ErrEmptyRange):
		return nil, refuse("it moves backwards: the change is that the commits between were lost")
	case err != nil:
		return nil, refuse(err.Error())
	}
	graph := schema.GraphOf(read.Graph)
	if slices.ContainsFunc(graph.Vertices, s.outer.has) {
		return nil, refuse("it shares commits with this repository")
	}
	isTold := func(seen cut.Observation) bool { return slices.Contains(graph.Vertices, seen.Vertex) }
	if earlier := s.setup.Readings.Submodule; earlier != nil && earlier.Culprit != commit && slices.ContainsFunc(s.told, isTold) {
		return nil, refuse("the tests there so far were in another commit's tree: start a search of this commit alone")
	}
	parent, err := s.setup.Repo.Resolve(ctx, commit+"^")
	return &schema.Submodule{
		Culprit: commit, Name: move.Name, Path: move.Path, From: move.From, To: move.To, Bases: read.Bases, Graph: graph,
		Unproven: err != nil || !s.outer.has(parent), After: len(s.told),
	}, nil
}

// Unexplored says why the search did not go on inside a submodule that its culprit moves, or else is "".
func (s *Search) Unexplored(ctx context.Context) string {
	if culprit := s.culprit(); culprit != "" && !s.isInside() {
		if _, err := s.submoduleOf(ctx, culprit); err != nil {
			return err.Error() + "."
		}
	}
	return ""
}

// Inside returns the submodule that the search has gone on in, and what it has found there; or nil.
func (s *Search) Inside() (*schema.Submodule, cut.Result) {
	if !s.isInside() {
		return nil, cut.Result{}
	}
	return s.setup.Readings.Submodule, s.inner.Result()
}

// Submodule returns the submodule in which a vertex is a commit, or nil.
func (s *Search) Submodule(vertex string) *schema.Submodule {
	if s.inner != nil && s.inner.has(vertex) {
		return s.setup.Readings.Submodule
	}
	return nil
}

// RepoOf returns the user's copy of a submodule, or for nil the repository itself.
func (s *Search) RepoOf(ctx context.Context, module *schema.Submodule) gitrepo.Repo {
	if module == nil {
		return s.setup.Repo
	}
	return s.setup.Repo.RepoOf(ctx, gitrepo.Submodule{Name: module.Name, Path: module.Path})
}

// CommitFor returns the commit of the repository itself to check out for a test of a vertex.
// Unlike the other methods, it may be called from any goroutine.
func (s *Search) CommitFor(ctx context.Context, vertex string) (string, error) {
	module := s.entered.Load()
	if module == nil || !slices.Contains(module.Graph.Vertices, vertex) {
		return vertex, nil
	}
	return s.setup.Repo.WithSubmoduleAt(ctx, module.Culprit, module.Path, vertex)
}

// FindInside returns the commit of the submodule's range that a hash, or the start of one, means; or "".
func (s *Search) FindInside(ctx context.Context, text string) string {
	if s.inner == nil {
		return ""
	}
	hash, _ := s.RepoOf(ctx, s.setup.Readings.Submodule).Hashes(ctx, s.inner.graph).Complete(text)
	return hash
}
