package gitrepo

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	threeCommits = `echo committed >notes; echo '*.o' >.gitignore; mkdir sub; echo 0 >sub/x
		for i in 1 2 3; do echo $i >a; echo $i >n; echo $i >only$i; git add -A; git commit -qm $i; rm only$i; done; git checkout -q .
	`
	withEdits = threeCommits + "echo staged >notes; git add notes; echo edited >notes; echo mine >mine\n"
	withLib   = `git init -q ../lib; (cd ../lib; echo .env >.gitignore; git add -A; git commit -qm lib)
		git submodule -q add ../lib lib; git commit -qm lib; echo secret >lib/.env
	`
)

func TestInPlaceRefusesBeforeChangingAnything(t *testing.T) {
	t.Parallel()
	for cause, script := range map[string]string{
		"overwrite your untracked or ignored only1/x": "mkdir only1; echo mine >only1/x",
		"overwrite your submodule lib":                "ln -s x lib; git add lib; git commit -qm link; git rm -q lib\n" + withLib,
		"has a submodule at lib":                      withLib + "git rm -qf lib; git commit -qm gone",
		"skip-worktree":                               "git update-index --skip-worktree n; echo hidden >n",
		"a rebase is in progress":                     "git rebase -q --exec false HEAD~ >/dev/null 2>&1 || true",
		"has no commit yet":                           "git checkout -q --orphan fresh",
	} {
		f := newFixture(t, threeCommits+script)
		before, w := f.state(), f.open(Options{Mode: InPlace})
		if err := w.Checkout(t.Context(), 0, f.commits()[2]); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want a refusal with %q", err, cause)
		}
		f.wantState(before)
		f.check(w.Close())
	}
}

func TestInPlaceKeepsSparsenessBisectsAndHooks(t *testing.T) {
	t.Parallel()
	f := newFixture(t, threeCommits+`git sparse-checkout set other; git bisect start HEAD HEAD~2 >/dev/null; echo edited >notes
		printf '#!/bin/sh\ncp n hook.o; echo hook >>a; exit 1' >.git/hooks/post-checkout; chmod +x .git/hooks/post-checkout`)
	before, w := f.state(), f.open(Options{Mode: InPlace})
	f.check(w.Checkout(t.Context(), 0, f.commits()[0]))
	f.want(f.Dir, "cat hook.o; test ! -e sub", "1")
	f.check(w.Close())
	f.wantState(before)
	f.wantSaid("hook failed")
}

func TestSweepMendsAHalfSwitchedCheckout(t *testing.T) {
	t.Parallel()
	for _, since := range []string{"", "echo later >sub/x; echo later >new"} {
		f := newFixture(t, withEdits+`echo 'only1 filter=fatal' >.git/info/attributes
			git config filter.fatal.smudge 'kill -9 $PPID'`)
		before, w := f.state(), f.open(Options{Mode: InPlace})
		if err := w.Checkout(t.Context(), 0, f.commits()[0]); err == nil {
			t.Fatal("git was not killed")
		}
		crash(w)
		f.want(f.Dir, "ls .git/index.lock; cat n\n"+since, ".git/index.lock\n1")
		f.sweep(1)
		if since != "" {
			f.wantSaid("git stash apply")
			f.want(f.Dir, "git show stash:sub/x; cat new; git stash drop -q; rm new", "later\nlater")
		}
		f.wantState(before)
	}
}

func TestInPlaceKeepsAPersonsWork(t *testing.T) {
	t.Parallel()
	f := newFixture(t, withEdits+"touch ../journal")
	before, commits := f.state(), f.commits()
	options := Options{Mode: InPlace, ByHand: true, Journal: f.path("../journal")}
	for i, work := range []string{"echo fix >a; git add -A; git commit -qm fix; echo edit >n; echo own >only2", "echo new >new"} {
		w := f.open(options)
		f.check(w.Checkout(t.Context(), 0, commits[i]))
		f.check(w.Keep())
		f.sh(f.Dir, work)
		f.sweep(0)
	}
	f.check(f.open(options).Close())
	for _, words := range []string{"until the search ends", "git stash apply", "on the branch sonde-saved-", "saved only2 in"} {
		f.wantSaid(words)
	}
	f.want(f.Dir, `branch=$(git branch --list 'sonde-saved-*'); git show $branch:a stash:n; cat new .git/sonde/*-saved/only2
		git branch -qD $branch; git stash drop -q; rm new`, "fix\nedit\nnew\nown")
	f.wantState(before)
}

func TestInPlaceKeepsEditsToTheScript(t *testing.T) {
	t.Parallel()
	f := newFixture(t, threeCommits+"echo one >t.sh; git add t.sh; git commit -qm script; echo two >t.sh")
	before, w := f.state(), f.open(Options{Mode: InPlace})
	_, scripts, err := f.Scripts([]string{"./t.sh"}, []int{0}, f.Dir)
	f.check(err)
	for _, commit := range f.commits()[2:] {
		f.check(w.Checkout(t.Context(), 0, commit))
		f.check(w.Install(0, scripts))
		f.want(f.Dir, "cat t.sh", "two")
	}
	f.sh(f.Dir, "echo three >t.sh")
	f.check(w.Close())
	f.wantState(before)
	f.want(f.Dir, "cat .git/sonde/*-saved/t.sh", "three")
}

func TestSweepLeavesACheckoutThatTheUserTookBack(t *testing.T) {
	t.Parallel()
	f := newFixture(t, withEdits)
	w := f.open(Options{Mode: InPlace})
	f.check(w.Checkout(t.Context(), 0, f.commits()[0]))
	crash(w)
	f.sh(f.Dir, "git checkout -qb other main; echo later >n")
	before := f.state()
	f.sweep(1)
	f.wantState(before)
	f.wantSaid("git stash pop --index stash@{0}")
}

func (f *fixture) moveTo(name string) {
	moved := filepath.Join(filepath.Dir(f.Dir), name)
	f.check(os.Rename(f.Dir, moved))
	f.Dir = moved
}

func TestInPlaceFollowsAMovedRepository(t *testing.T) {
	t.Parallel()
	f := newFixture(t, threeCommits+withLib+"echo edited >notes; touch journal")
	before, commits := f.state(), f.commits()
	w := f.open(Options{Mode: InPlace, ByHand: true, Journal: f.path("journal")})
	f.check(w.Checkout(t.Context(), 0, commits[0]))
	f.check(w.Keep())
	f.sh(f.Dir, "cp -a . ../copy")
	if err := (Repo{f.path("../copy")}).CheckFree(f.parent, ""); err != nil {
		t.Errorf("a copy of the repository got the search: %v", err)
	}
	f.moveTo("moved")
	if f.CheckFree(f.parent, "") == nil {
		t.Error("the moved checkout is taken for free")
	}
	f.sweep(0)
	w = f.open(Options{Mode: InPlace, Journal: f.path("journal")})
	f.check(w.Checkout(t.Context(), 0, commits[1]))
	crash(w)
	f.moveTo("moved again")
	f.sweep(1)
	f.wantState(before)
}

func TestSweepReadsALedgerOfVersion1(t *testing.T) {
	t.Parallel()
	f := newFixture(t, withEdits+"git tag main HEAD~")
	before, old := f.state(), f.commits()[0]
	stash := f.sh(f.Dir, "git stash -q; git checkout -q "+old+"; echo script >t.sh; git rev-parse stash")
	ledger := fmt.Sprintf(`{"repo":{"dir":%q},"mode":"in-place","before":{"head":"heads/main","stash":%q,"visited":[%q],"added":[%q]}}`,
		f.Dir, stash, old, f.path("t.sh"))
	f.check(os.MkdirAll(filepath.Join(f.parent, "repo-1"), 0o700))
	f.check(os.WriteFile(filepath.Join(f.parent, "repo-1", ledgerName), []byte(ledger), 0o600))
	f.moveTo("moved")
	f.sweep(1)
	f.wantState(before)
}

func TestInPlaceKeepsTheFolderThatTheUserIsIn(t *testing.T) {
	f := newFixture(t, threeCommits+"mkdir -p new/deep; touch new/deep/x; git add new; git commit -qm folder")
	t.Chdir(f.path("new/deep"))
	w := f.open(Options{Mode: InPlace})
	f.check(w.Checkout(t.Context(), 0, f.commits()[0]))
	f.check(w.Close())
	if !exists("x") {
		t.Error("the current folder was removed and made again")
	}
}

func TestWhatIsUndoneOutlastsTheNextSearch(t *testing.T) {
	t.Parallel()
	f := newFixture(t, threeCommits+"mkdir -p .git/sonde/old-leftovers; touch -t 200001010000 .git/sonde/old-leftovers")
	for _, test := range []string{"echo new >new; echo edit >n", "true"} {
		w := f.open(Options{Mode: InPlace})
		f.check(w.Checkout(t.Context(), 0, f.commits()[0]))
		f.sh(f.Dir, test)
		f.check(w.Close())
	}
	f.wantSaid("(n, new)")
	f.want(f.Dir, "ls .git/sonde | wc -l; cat .git/sonde/*-leftovers/*", "1\nedit\nnew")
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
			f := newFixture(t, threeCommits+script)
			before, w := f.state(), f.open(Options{Mode: InPlace})
			f.check(w.Checkout(t.Context(), 0, f.commits()[0]))
			f.check(w.Close())
			f.wantState(before)
			f.want(f.Dir, "git status --porcelain", "")
		})
	}
}

func TestInPlaceRestoresUntrackedFilesThoughTheBranchHasMoved(t *testing.T) {
	t.Parallel()
	f := newFixture(t, threeCommits+`echo mine >mine; echo draft >later
		git worktree add -q -b next ../next; (cd ../next; echo final >later; git add later; git commit -qm later)`)
	w := f.open(Options{Mode: InPlace})
	f.check(w.Checkout(t.Context(), 0, f.commits()[0]))
	f.sh(f.Dir, "rm mine; echo test >left; git branch -f main next")
	f.check(w.Close())
	f.want(f.Dir, "git status --porcelain; cat mine later .git/sonde/*-saved/before-the-search/later", "?? mine\nmine\nfinal\ndraft")
}

func TestSweepKeepsTheBackupOfACheckoutThatTheUserTookBack(t *testing.T) {
	t.Parallel()
	f := newFixture(t, threeCommits+`echo mine >mine; echo same >same; echo built >a.o
		git config filter.strip.clean 'sed /output/d'; echo 'n filter=strip' >.git/info/attributes; echo output >>n; git add n`)
	w := f.open(Options{Mode: InPlace})
	f.check(w.Checkout(t.Context(), 0, f.commits()[0]))
	f.sh(f.Dir, "rm mine a.o")
	crash(w)
	f.sh(f.Dir, "git checkout -qb other main")
	before := f.state()
	f.sweep(1)
	f.wantState(before)
	f.want(f.Dir, "cd .git/sonde/*-saved/before-the-search; grep -r . | sort", "mine:mine\nn:3\nn:output")
}
