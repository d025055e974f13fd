package gitbisect

import (
	"context"

	"github.com/sonde/sonde/command"
	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/internal/gitsearch"
)

// This file is the part of Run that follows the search through the repository.

func (b *bisection) newLearner() (err error) {
	h, options := b.history, b.settings.Cut.Options(b.settings.Settings)
	if options.Presumed, options.Fix = h.Presumed(), h.Fix; b.Range.Window {
		b.learner, err = cut.NewWindowSearch(h.Graph, options)
		return err
	}
	text := gitsearch.TestText(b.Command, h.Dir, b.settings.Carry.Paths)
	setup := gitsearch.Setup{
		Repo: h.repo(), Graph: h.Graph, Steps: b.steps, Options: options, NewLearner: b.learnerOf,
		Readings: &b.settings.Readings, Save: func() error { return b.journal.record(b.settings) },
		Weigh: b.settings.Cut.Priors, Test: func() string { return text }, Notify: b.Notify,
	}
	if b.Mode != Worktrees {
		setup.Outside = "that takes worktrees"
	}
	b.search, err = gitsearch.New(setup)
	b.learner = b.search
	return err
}

func (b *bisection) learnerOf(graph *dag.Graph, options cut.Options) (gitsearch.Learner, error) {
	if b.Flaky != nil {
		return cut.NewFlakySearch(graph, options, *b.Flaky)
	}
	return cut.New(graph, options)
}

// follow narrates a verdict, and reads whatever that calls for.
func (b *bisection) follow(ctx context.Context, f fact) {
	say(b.Notify, "%d: %-4s %s", f.ID, f.Answer, b.describe(f.Question.Vertex))
	if f.Reason != "" {
		say(b.Notify, "%s; see %s", f.Reason, f.Log)
	}
	if b.search == nil {
		return
	}
	if err := b.search.Advance(ctx, &f); err != nil && ctx.Err() == nil {
		b.Notify(err.Error())
	}
}

// vertexSite checks out the commit that stands for a vertex, which may be a submodule's.
type vertexSite struct {
	*Checkouts
	search *gitsearch.Search
}

func (s vertexSite) Prepare(ctx context.Context, slot int, vertex string) (process command.Process, err error) {
	commit := vertex
	if s.search != nil {
		if commit, err = s.search.CommitFor(ctx, vertex); err != nil {
			return command.Process{}, err
		}
	}
	process, err = s.Checkouts.Prepare(ctx, slot, commit)
	process.Name = vertex
	return process, err
}

// describe works also once the search is interrupted. At worst it has only the hash.
func (b *bisection) describe(hash string) Commit {
	ctx, h := context.Background(), b.history
	if b.search != nil {
		h = &History{Dir: b.search.RepoOf(ctx, b.search.Submodule(hash)).Dir}
	}
	commit, _ := h.Describe(ctx, hash)
	return commit
}

func (b *bisection) describeAll(origins []cut.Origin) (commits []Commit) {
	for _, origin := range origins {
		for _, hash := range origin.Vertices[:min(len(origin.Vertices), mostDescribed)] {
			commits = append(commits, b.describe(hash))
		}
	}
	return commits
}

func (b *bisection) submodule() *Submodule {
	if b.search == nil {
		return nil
	}
	module, result := b.search.Inside()
	if module == nil {
		return nil
	}
	return &Submodule{module.Path, result.Origins, b.describeAll(result.Origins)}
}
