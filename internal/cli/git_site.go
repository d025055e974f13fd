package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/sonde/sonde/internal/gitrepo"
	"github.com/sonde/sonde/internal/runner"
	"github.com/sonde/sonde/internal/store"
)

// gitSite is the site of a history: a vertex is a commit to check out.
type gitSite struct {
	search    *search
	repo      gitrepo.Repo
	workspace *gitrepo.Workspace
	command   runner.Command
	scripts   []gitrepo.Script
	// folder is where the command runs, from the top of a checkout.
	folder string
	// shown holds the slots given to the person for the questions now open.
	shown   []int
	commits map[string]gitrepo.Commit
}

func newGitSite(s *search) *gitSite {
	return &gitSite{search: s, repo: s.problem.Git.Repo, commits: map[string]gitrepo.Commit{}}
}

func (a *app) sayLine(line string) { a.say("%s", line) }

func workspacesFolder() (string, error) {
	state, err := store.Folder()
	return filepath.Join(state, "worktrees"), err
}

// sweepWorkspaces cleans up after searches that crashed, and returns the folder
// of all workspaces.
func (a *app) sweepWorkspaces(repo gitrepo.Repo) (string, error) {
	parent, err := workspacesFolder()
	if err != nil {
		return "", err
	}
	swept, err := repo.Sweep(parent, a.sayLine)
	if err != nil {
		return "", fmt.Errorf("cannot clean up after an earlier search: %w", err)
	}
	if swept > 0 {
		a.say("cleaned up the checkouts of an earlier search")
	}
	return parent, nil
}

func (g *gitSite) enter(context.Context) error {
	s := g.search
	parent, err := s.sweepWorkspaces(g.repo)
	if err != nil {
		return err
	}
	options := gitrepo.Options{
		Mode: s.settings.Checkout, ByHand: !s.who.byCommand(s.settings), Carry: s.settings.Carry.Carry, Say: s.sayLine,
	}
	for v := range s.problem.Graph.Len() {
		options.Commits = append(options.Commits, s.problem.Graph.Name(v))
	}
	options.Spare = []string{s.settings.Report, s.settings.Output}
	if s.path != "" {
		options.Journal, err = filepath.Abs(s.path)
		logs, logsErr := s.logFolder()
		if err := errors.Join(err, logsErr); err != nil {
			return err
		}
		options.Spare = append(options.Spare, logs, filepath.Dir(parent))
	}
	if g.workspace, err = g.repo.Open(parent, options); err != nil {
		return err
	}
	if !options.ByHand {
		if err := g.readCommand(); err != nil {
			return err
		}
	}
	return g.surveyInputs()
}

// readCommand finds the command's scripts, and the folder that it runs in.
func (g *gitSite) readCommand() error {
	g.command = g.search.settings.Command
	dir, err := filepath.EvalSymlinks(g.command.Dir)
	if err != nil {
		return err
	}
	if g.folder, err = filepath.Rel(g.repo.Dir, dir); err != nil || !filepath.IsLocal(g.folder) {
		g.folder = "."
	}
	g.command.Args, g.scripts, err = g.repo.Scripts(g.command.Args, g.command.Scripts(), dir)
	return err
}

func (g *gitSite) leave(waiting bool) error {
	switch {
	case g.workspace == nil:
		return nil
	case waiting:
		return g.workspace.Keep()
	}
	return g.workspace.Close()
}

func (g *gitSite) checkout(ctx context.Context, slot int, commit string) error {
	if g.search.settings.Checkout == gitrepo.NoCheckout && g.search.settings.Jobs == 1 {
		return g.workspace.MarkBisectHead(ctx, commit)
	}
	return g.workspace.Checkout(ctx, slot, commit)
}

func (g *gitSite) process(ctx context.Context, slot int, commit string) (runner.Process, error) {
	if err := g.checkout(ctx, slot, commit); err != nil {
		return runner.Process{}, err
	}
	process := testProcess(g.command, slot, commit)
	process.Dir = filepath.Join(g.workspace.Dir(slot), g.folder)
	process.Unset = append(process.Unset, gitrepo.LocalVariables()...)
	if err := os.MkdirAll(process.Dir, 0o777); err != nil {
		return runner.Process{}, err
	}
	return process, g.workspace.Install(slot, g.scripts)
}

func (g *gitSite) present(commit string) (string, error) {
	ctx, jobs := context.Background(), g.search.settings.Jobs
	if len(g.shown) == jobs || !g.search.who.manual {
		g.shown = nil
	}
	// A person may be at work in a checkout, so a commit stays where it is.
	slot, held := -1, false
	for candidate := jobs - 1; candidate >= 0 && !held; candidate-- {
		if !slices.Contains(g.shown, candidate) {
			slot, held = candidate, g.workspace.Holds(candidate, commit)
		}
	}
	if g.shown = append(g.shown, slot); !held {
		if err := g.checkout(ctx, slot, commit); err != nil {
			return "", err
		}
	}
	text := fmt.Sprintf("Is %s good or bad?", g.title(commit))
	if g.search.settings.Checkout != gitrepo.NoCheckout {
		text += "\nIt is checked out in " + g.workspace.Dir(slot)
	}
	return defuse(text), nil
}
