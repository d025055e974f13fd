package worktree_test

import (
	"testing"

	"github.com/sonde/sonde/internal/checkout"
	"github.com/sonde/sonde/internal/checkout/checkouttest"
	"github.com/sonde/sonde/internal/gittest"
)

func TestMain(m *testing.M) { gittest.Main(m) }

func TestAPersonsFilesInAWorktreeAreKeptAcrossAMove(t *testing.T) {
	t.Parallel()
	f := checkouttest.New(t, gittest.ThreeCommits+gittest.WithLib+
		"git commit -q --allow-empty -m last; echo helper >helper; touch ../journal")
	commits, options := f.Commits(), checkout.Options{ByHand: true, Journal: f.Path("../journal")}
	w := f.Open(options)
	dir := w.Dir(0)
	f.Check(w.Checkout(t.Context(), 0, commits[3]))
	f.Check(w.Keep())
	f.Sh(dir, "echo own >own; echo edit >notes; echo more >>helper; echo inner >lib/own")
	f.MoveTo("moved")
	f.Sweep(0)
	w = f.Open(options)
	f.Check(w.Checkout(t.Context(), 0, commits[4]))
	f.Want(dir, "cat own notes helper lib/own; git -C lib log --format=%s", "own\ncommitted\nhelper\nmore\ninner\nlib")
	f.Check(w.Close())
	f.Want(f.Dir, "git worktree list | wc -l; cd .git/sonde/*-saved; grep -r . | sort",
		"1\nhelper:helper\nhelper:more\nlib/own:inner\nnotes:edit\nown:own")
}

func TestAPersonsCommitsInAWorktreeAreKept(t *testing.T) {
	t.Parallel()
	f := checkouttest.New(t, gittest.ThreeCommits+gittest.WithLib)
	w := f.Open(checkout.Options{ByHand: true})
	f.Check(w.Checkout(t.Context(), 0, f.Commits()[3]))
	f.Sh(w.Dir(0), "git -C lib commit -q --allow-empty -m inner; git commit -qam outer")
	f.Check(w.Close())
	f.Want(f.Dir, `git log -1 --format=%s --branches='sonde-saved-*'
		git -C lib fetch -q "$PWD"/.git/sonde/*-saved/*.bundle HEAD; git -C lib log -1 --format=%s FETCH_HEAD`, "outer\ninner")
}

func TestFetchingASubmoduleLeavesTheConfigurationAlone(t *testing.T) {
	t.Parallel()
	f := checkouttest.New(t, gittest.ThreeCommits+gittest.WithLib+
		"git submodule -q deinit -f lib; rm -rf .git/modules; git remote add origin \"$PWD\"")
	before, w := f.Sh(f.Dir, "cat .git/config"), f.Open(checkout.Options{})
	f.Check(w.Checkout(t.Context(), 0, f.Commits()[3]))
	f.Want(w.Dir(0), "cat lib/.gitignore", ".env")
	f.Check(w.Close())
	f.Want(f.Dir, "cat .git/config", before)
}

func TestAWorktreeThatLeadsToTheUsersFilesIsRefused(t *testing.T) {
	t.Parallel()
	f := checkouttest.New(t, gittest.WithEdits+`git config core.worktree "$PWD"; git config extensions.worktreeConfig true`)
	before, w := f.State(), f.Open(checkout.Options{})
	err := w.Checkout(t.Context(), 0, f.Commits()[0])
	f.Check(w.Close())
	if f.WantState(before); err == nil {
		t.Error("the checkout was not refused")
	}
}

func TestAStashThatATestTakesIsNotLost(t *testing.T) {
	t.Parallel()
	f := checkouttest.New(t, gittest.ThreeCommits+"for v in first second; do echo $v >notes; git stash -q; done")
	before, w := f.State(), f.Open(checkout.Options{})
	for _, commit := range f.Commits() {
		f.Check(w.Checkout(t.Context(), 0, commit))
		f.Sh(w.Dir(0), "git stash -q; git stash pop -q")
	}
	f.Check(w.Close())
	f.WantState(before)

	w, hash := f.Open(checkout.Options{}), f.Sh(f.Dir, "git rev-parse stash")
	f.Check(w.Checkout(t.Context(), 0, f.Commits()[0]))
	f.Sh(f.Dir, "git stash pop -q") // the user's own doing is not undone
	f.Check(w.Close())
	f.Want(f.Dir, "git stash list | wc -l", "1")
	f.WantSaid("git stash apply " + hash[:12])
}
