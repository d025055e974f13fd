package checkout_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sonde/sonde/internal/checkout"
	"github.com/sonde/sonde/internal/checkout/checkouttest"
	"github.com/sonde/sonde/internal/gitrepo"
	"github.com/sonde/sonde/internal/gittest"
)

func TestMain(m *testing.M) { gittest.Main(m) }

func TestTheCallersVariablesNameTheRepositoryAndSteerNothing(t *testing.T) {
	f := checkouttest.New(t, gittest.WithEdits)
	before, commits := f.State(), f.Commits()
	known := append(gitrepo.LocalVariables(), "GIT_CONFIG_PARAMETERS", "GIT_CONFIG_COUNT")
	for name := range strings.FieldsSeq(f.Sh(f.Dir, "git rev-parse --local-env-vars")) {
		if !slices.Contains(known, name) {
			t.Errorf("%s is not among the local variables", name)
		}
	}
	t.Run("set", func(t *testing.T) {
		t.Chdir(t.TempDir())
		t.Setenv("GIT_DIR", f.Path(".git"))
		t.Setenv("GIT_INDEX_FILE", f.Path(".git/index"))
		if found, err := gitrepo.Find(t.Context(), "."); found != f.Repo || os.Getenv("GIT_DIR") == "" {
			t.Errorf("found %v, %v; want %v, and GIT_DIR left set", found, err, f.Repo)
		}
		w := f.Open(checkout.Options{})
		f.Check(w.Checkout(t.Context(), 0, commits[0]))
		f.Want(w.Dir(0), "cat n", "1")
		f.Check(w.Close())
	})
	f.WantState(before)
}

func TestBytecodeGoesWithItsSource(t *testing.T) {
	t.Parallel()
	for _, mode := range []checkout.Mode{checkout.Worktrees, checkout.InPlace} {
		f := checkouttest.New(t, `echo __pycache__ >.gitignore; touch same.py
			for i in 1 2; do echo $i >m.py; git add -A; git commit -qm $i; done`)
		w, commits := f.Open(checkout.Options{Mode: mode}), f.Commits()
		f.Check(w.Checkout(t.Context(), 0, commits[0]))
		f.Sh(w.Dir(0), "mkdir __pycache__; touch __pycache__/m.cpython-313.pyc __pycache__/same.cpython-313.pyc")
		f.Check(w.Checkout(t.Context(), 0, commits[1]))
		f.Want(w.Dir(0), "ls __pycache__", "same.cpython-313.pyc")
		f.Check(w.Close())
	}
}

func TestInPlaceFollowsAMovedRepository(t *testing.T) {
	t.Parallel()
	f := checkouttest.New(t, gittest.ThreeCommits+gittest.WithLib+"echo edited >notes; touch journal")
	before, commits := f.State(), f.Commits()
	w := f.Open(checkout.Options{Mode: checkout.InPlace, ByHand: true, Journal: f.Path("journal")})
	f.Check(w.Checkout(t.Context(), 0, commits[0]))
	f.Check(w.Keep())
	f.Sh(f.Dir, "cp -a . ../copy")
	if err := checkout.CheckFree(f.Sub("../copy"), f.Parent, ""); err != nil {
		t.Errorf("a copy of the repository got the search: %v", err)
	}
	f.MoveTo("moved")
	if checkout.CheckFree(f.Repo, f.Parent, "") == nil {
		t.Error("the moved checkout is taken for free")
	}
	f.Sweep(0)
	w = f.Open(checkout.Options{Mode: checkout.InPlace, Journal: f.Path("journal")})
	f.Check(w.Checkout(t.Context(), 0, commits[1]))
	f.Check(w.Abandon())
	f.MoveTo("moved again")
	f.Sweep(1)
	f.WantState(before)
}

func TestSweepReadsAStateOfVersion1(t *testing.T) {
	t.Parallel()
	f := checkouttest.New(t, gittest.WithEdits+"git tag main HEAD~")
	before, old := f.State(), f.Commits()[0]
	stash := f.Sh(f.Dir, "git stash -q; git checkout -q "+old+"; echo script >t.sh; git rev-parse stash")
	state := fmt.Sprintf(`{"repo":{"dir":%q},"mode":"in-place","before":{"head":"heads/main","stash":%q,"visited":[%q],"added":[%q]}}`,
		f.Dir, stash, old, f.Path("t.sh"))
	f.Check(os.MkdirAll(filepath.Join(f.Parent, "repo-1"), 0o700))
	f.Check(os.WriteFile(filepath.Join(f.Parent, "repo-1", gitrepo.StateFile), []byte(state), 0o600))
	f.MoveTo("moved")
	f.Sweep(1)
	f.WantState(before)
}
