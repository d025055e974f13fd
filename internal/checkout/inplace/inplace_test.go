package inplace_test

import (
	"strings"
	"testing"

	"github.com/sonde/sonde/internal/checkout"
	"github.com/sonde/sonde/internal/checkout/carry"
	"github.com/sonde/sonde/internal/checkout/checkouttest"
	"github.com/sonde/sonde/internal/filetree"
	"github.com/sonde/sonde/internal/gittest"
)

func TestMain(m *testing.M) { gittest.Main(m) }

func TestInPlaceRefusesBeforeChangingAnything(t *testing.T) {
	t.Parallel()
	for cause, script := range map[string]string{
		"overwrite your untracked or ignored only1/x": "mkdir only1; echo mine >only1/x",
		"overwrite your submodule lib":                "ln -s x lib; git add lib; git commit -qm link; git rm -q lib\n" + gittest.WithLib,
		"has a submodule at lib":                      gittest.WithLib + "git rm -qf lib; git commit -qm gone",
		"skip-worktree":                               "git update-index --skip-worktree n; echo hidden >n",
		"a rebase is in progress":                     "git rebase -q --exec false HEAD~ >/dev/null 2>&1 || true",
		"has no commit yet":                           "git checkout -q --orphan fresh",
	} {
		f := checkouttest.New(t, gittest.ThreeCommits+script)
		before, w := f.State(), f.Open(checkout.Options{Mode: checkout.InPlace})
		if err := w.Checkout(t.Context(), 0, f.Commits()[2]); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want a refusal with %q", err, cause)
		}
		f.WantState(before)
		f.Check(w.Close())
	}
}

func TestInPlaceKeepsSparsenessBisectsAndHooks(t *testing.T) {
	t.Parallel()
	f := checkouttest.New(t, gittest.ThreeCommits+`git sparse-checkout set other; git bisect start HEAD HEAD~2 >/dev/null
		echo edited >notes
		printf '#!/bin/sh\ncp n hook.o; echo hook >>a; exit 1' >.git/hooks/post-checkout; chmod +x .git/hooks/post-checkout`)
	before, w := f.State(), f.Open(checkout.Options{Mode: checkout.InPlace})
	f.Check(w.Checkout(t.Context(), 0, f.Commits()[0]))
	f.Want(f.Dir, "cat hook.o; test ! -e sub", "1")
	f.Check(w.Close())
	f.WantState(before)
	f.WantSaid("hook failed")
}

func TestSweepMendsAHalfSwitchedCheckout(t *testing.T) {
	t.Parallel()
	for _, since := range []string{"", "echo later >sub/x; echo later >new"} {
		f := checkouttest.New(t, gittest.WithEdits+`echo 'only1 filter=fatal' >.git/info/attributes
			git config filter.fatal.smudge 'kill -9 $PPID'`)
		before, w := f.State(), f.Open(checkout.Options{Mode: checkout.InPlace})
		if err := w.Checkout(t.Context(), 0, f.Commits()[0]); err == nil {
			t.Fatal("git was not killed")
		}
		f.Check(w.Abandon())
		f.Want(f.Dir, "ls .git/index.lock; cat n\n"+since, ".git/index.lock\n1")
		f.Sweep(1)
		if since != "" {
			f.WantSaid("git stash apply")
			f.Want(f.Dir, "git show stash:sub/x; cat new; git stash drop -q; rm new", "later\nlater")
		}
		f.WantState(before)
	}
}

func TestInPlaceKeepsAPersonsWork(t *testing.T) {
	t.Parallel()
	f := checkouttest.New(t, gittest.WithEdits+"touch ../journal")
	before, commits := f.State(), f.Commits()
	options := checkout.Options{Mode: checkout.InPlace, ByHand: true, Journal: f.Path("../journal")}
	for i, work := range []string{"echo fix >a; git add -A; git commit -qm fix; echo edit >n; echo own >only2", "echo new >new"} {
		w := f.Open(options)
		f.Check(w.Checkout(t.Context(), 0, commits[i]))
		f.Check(w.Keep())
		f.Sh(f.Dir, work)
		f.Sweep(0)
	}
	f.Check(f.Open(options).Close())
	for _, words := range []string{"until the search ends", "git stash apply", "on the branch sonde-saved-", "saved only2 in"} {
		f.WantSaid(words)
	}
	f.Want(f.Dir, `branch=$(git branch --list 'sonde-saved-*'); git show $branch:a stash:n; cat new .git/sonde/*-saved/only2
		git branch -qD $branch; git stash drop -q; rm new`, "fix\nedit\nnew\nown")
	f.WantState(before)
}

func TestInPlaceKeepsEditsToTheScript(t *testing.T) {
	t.Parallel()
	f := checkouttest.New(t, gittest.ThreeCommits+"echo one >t.sh; git add t.sh; git commit -qm script; echo two >t.sh")
	before, w := f.State(), f.Open(checkout.Options{Mode: checkout.InPlace})
	_, scripts, err := carry.Scripts(f.Repo, []string{"./t.sh"}, []int{0}, f.Dir)
	f.Check(err)
	for _, commit := range f.Commits()[2:] {
		f.Check(w.Checkout(t.Context(), 0, commit))
		f.Check(w.Install(0, scripts))
		f.Want(f.Dir, "cat t.sh", "two")
	}
	f.Sh(f.Dir, "echo three >t.sh")
	f.Check(w.Close())
	f.WantState(before)
	f.Want(f.Dir, "cat .git/sonde/*-saved/t.sh", "three")
}

func TestSweepLeavesACheckoutThatTheUserTookBack(t *testing.T) {
	t.Parallel()
	f := checkouttest.New(t, gittest.WithEdits)
	w := f.Open(checkout.Options{Mode: checkout.InPlace})
	f.Check(w.Checkout(t.Context(), 0, f.Commits()[0]))
	f.Check(w.Abandon())
	f.Sh(f.Dir, "git checkout -qb other main; echo later >n")
	before := f.State()
	f.Sweep(1)
	f.WantState(before)
	f.WantSaid("git stash pop --index stash@{0}")
}

func TestInPlaceKeepsTheFolderThatTheUserIsIn(t *testing.T) {
	f := checkouttest.New(t, gittest.ThreeCommits+"mkdir -p new/deep; touch new/deep/x; git add new; git commit -qm folder")
	t.Chdir(f.Path("new/deep"))
	w := f.Open(checkout.Options{Mode: checkout.InPlace})
	f.Check(w.Checkout(t.Context(), 0, f.Commits()[0]))
	f.Check(w.Close())
	if !filetree.Exists("x") {
		t.Error("the current folder was removed and made again")
	}
}

func TestWhatIsUndoneOutlastsTheNextSearch(t *testing.T) {
	t.Parallel()
	f := checkouttest.New(t, gittest.ThreeCommits+"mkdir -p .git/sonde/old-leftovers; touch -t 200001010000 .git/sonde/old-leftovers")
	for _, test := range []string{"echo new >new; echo edit >n", "true"} {
		w := f.Open(checkout.Options{Mode: checkout.InPlace})
		f.Check(w.Checkout(t.Context(), 0, f.Commits()[0]))
		f.Sh(f.Dir, test)
		f.Check(w.Close())
	}
	f.WantSaid("(n, new)")
	f.Want(f.Dir, "ls .git/sonde | wc -l; cat .git/sonde/*-leftovers/*", "1\nedit\nnew")
}

func TestInPlaceKeepsWhatGitDoesNotSee(t *testing.T) {
	t.Parallel()
	for name, script := range map[string]string{
		"a filter that strips": `git config filter.strip.clean 'sed /output/d'; echo 'n filter=strip' >.git/info/attributes
			echo output >>n; git add n`,
		"a filter that masks": `git config filter.mask.clean 'tr 7 3'; echo 'n filter=mask' >.git/info/attributes; echo 7 >n; git add n`,
		"line ends":           `git config core.autocrlf input; printf '3\r\n' >n; git add n`,
		"a mode":              "git config core.fileMode false; chmod 755 n",
	} {
		t.Run(name, func(t *testing.T) {
			f := checkouttest.New(t, gittest.ThreeCommits+script)
			before, w := f.State(), f.Open(checkout.Options{Mode: checkout.InPlace})
			f.Check(w.Checkout(t.Context(), 0, f.Commits()[0]))
			f.Check(w.Close())
			f.WantState(before)
			f.Want(f.Dir, "git status --porcelain", "")
		})
	}
}

func TestInPlaceRestoresUntrackedFilesThoughTheBranchHasMoved(t *testing.T) {
	t.Parallel()
	f := checkouttest.New(t, gittest.ThreeCommits+`echo mine >mine; echo draft >later
		git worktree add -q -b next ../next; (cd ../next; echo final >later; git add later; git commit -qm later)`)
	w := f.Open(checkout.Options{Mode: checkout.InPlace})
	f.Check(w.Checkout(t.Context(), 0, f.Commits()[0]))
	f.Sh(f.Dir, "rm mine; echo test >left; git branch -f main next")
	f.Check(w.Close())
	f.Want(f.Dir, "git status --porcelain; cat mine later .git/sonde/*-saved/before-the-search/later", "?? mine\nmine\nfinal\ndraft")
}

func TestSweepKeepsTheBackupOfACheckoutThatTheUserTookBack(t *testing.T) {
	t.Parallel()
	f := checkouttest.New(t, gittest.ThreeCommits+`echo mine >mine; echo same >same; echo built >a.o
		git config filter.strip.clean 'sed /output/d'; echo 'n filter=strip' >.git/info/attributes; echo output >>n; git add n`)
	w := f.Open(checkout.Options{Mode: checkout.InPlace})
	f.Check(w.Checkout(t.Context(), 0, f.Commits()[0]))
	f.Sh(f.Dir, "rm mine a.o")
	f.Check(w.Abandon())
	f.Sh(f.Dir, "git checkout -qb other main")
	before := f.State()
	f.Sweep(1)
	f.WantState(before)
	f.Want(f.Dir, "cd .git/sonde/*-saved/before-the-search; grep -r . | sort", "mine:mine\nn:3\nn:output")
}
