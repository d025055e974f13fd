package gitrepo

import (
	"os"
	"slices"
	"strings"
	"testing"
)

func TestSurveySortsTheUsersFiles(t *testing.T) {
	t.Parallel()
	f := newFixture(t, `mkdir src; touch src/parse.ts src/main.c; echo 1 >n
		printf '%s\n' node_modules .env dist gen cfg .venv editable '*.js' data logs pipe >.gitignore; git add -A; git commit -qm 1
		`+withLib+`
		mkdir -p node_modules/pad/dist dist gen cfg .venv/bin editable/site data logs tools/__pycache__
		touch node_modules/pad/dist/x.js .env dist/app gen/parse.js src/parse.js .venv/pyvenv.cfg editable/pyvenv.cfg logs/1 main.o
		touch tools/helper.py tools/__pycache__/helper.pyc staged; git add staged; echo 2 >n; mkfifo tools/pipe; git init -q nested
		echo "SRC=$PWD" >cfg/CMakeCache.txt; echo "$PWD/src" >editable/site/x.pth; echo "#!$PWD/.venv/bin/python" >.venv/bin/tool
		head -c 2000 /dev/zero >data/big; ln -s "$PWD/.." up`)
	found, err := (&surveyor{top: f.Repo, passed: pathSet{"logs": true}, limit: 1000}).survey()
	f.check(err)
	var carried []string
	for _, in := range found.All {
		carried = append(carried, in.Path)
	}
	if slices.Sort(carried); !slices.Equal(carried, []string{".env", ".venv", "lib/.env", "node_modules", "staged", "tools"}) {
		t.Errorf("carried %q", carried)
	}
	want := []LeftBehind{
		{"cfg", pointsBack}, {"data", tooLarge}, {"dist", buildOutput}, {"editable", editable}, {"gen", buildOutput},
		{"main.o", buildOutput}, {"n", uncommitted}, {"nested", repository}, {"src/parse.js", buildOutput},
		{"tools/pipe", special}, {"up", pointsBack},
	}
	if !slices.Equal(found.Left, want) {
		t.Errorf("left %q\nwant %q", found.Left, want)
	}
}

func TestEachTestStartsFromTheCommitAndTheInputs(t *testing.T) {
	t.Parallel()
	f := newFixture(t, `echo old >.env; git add .env; git commit -qm 0; git rm -q .env; `+threeCommits+`
		printf '*.o\nnode_modules\n.env\n' >.gitignore; git commit -qam ignore; `+withLib+`
		mkdir -p node_modules/pad tools; echo pad >node_modules/pad/x; ln -s "$PWD/n" node_modules/n; echo "DIR=$PWD/sub" >.env
		echo helper >tools/helper; echo edited >notes`)
	before, commits := f.state(), f.commits()
	w := f.open(Options{Carry: Carry{Paths: []string{"notes"}}})
	dir := w.Dir(0)
	for round, i := range []int{5, 1, 5, 2, 0, 5} {
		f.check(w.Checkout(t.Context(), 0, commits[i]))
		env := "DIR=" + dir + "/sub"
		if i == 0 {
			env = "old"
		}
		f.want(dir, "cat .env node_modules/pad/x tools/* notes; ls -d left empty lib/left 2>/dev/null || true", env+"\npad\nhelper\nedited")
		if i == 5 {
			f.want(dir, "cat lib/.env; git -C lib status --porcelain", "secret")
		}
		if round == 3 {
			f.want(dir, "cat built.o node_modules/n", "x\nx\nx\n2")
		}
		f.sh(dir, `echo x >>built.o; mkdir empty
			for p in left tools/left tools/helper notes .env node_modules/pad/x node_modules/n; do echo t >>$p; done
			if [ -d lib ]; then echo t | tee lib/left lib/.env >>lib/.gitignore; fi`)
	}
	f.check(w.Close())
	f.wantState(before)
}

func TestAPersonsFilesInAWorktreeAreKeptAcrossAMove(t *testing.T) {
	t.Parallel()
	f := newFixture(t, threeCommits+withLib+"git commit -q --allow-empty -m last; echo helper >helper; touch ../journal")
	commits, options := f.commits(), Options{ByHand: true, Journal: f.path("../journal")}
	w := f.open(options)
	dir := w.Dir(0)
	f.check(w.Checkout(t.Context(), 0, commits[3]))
	f.check(w.Keep())
	f.sh(dir, "echo own >own; echo edit >notes; echo more >>helper; echo inner >lib/own")
	f.moveTo("moved")
	f.sweep(0)
	w = f.open(options)
	f.check(w.Checkout(t.Context(), 0, commits[4]))
	f.want(dir, "cat own notes helper lib/own; git -C lib log --format=%s", "own\ncommitted\nhelper\nmore\ninner\nlib")
	f.check(w.Close())
	f.want(f.Dir, "git worktree list | wc -l; cd .git/sonde/*-saved; grep -r . | sort",
		"1\nhelper:helper\nhelper:more\nlib/own:inner\nnotes:edit\nown:own")
}

func TestTheCallersVariablesNameTheRepositoryAndSteerNothing(t *testing.T) {
	f := newFixture(t, withEdits)
	before, commits := f.state(), f.commits()
	known := append(LocalVariables(), "GIT_CONFIG_PARAMETERS", "GIT_CONFIG_COUNT")
	for name := range strings.FieldsSeq(f.sh(f.Dir, "git rev-parse --local-env-vars")) {
		if !slices.Contains(known, name) {
			t.Errorf("%s is not among the local variables", name)
		}
	}
	t.Run("set", func(t *testing.T) {
		t.Chdir(t.TempDir())
		t.Setenv("GIT_DIR", f.path(".git"))
		t.Setenv("GIT_INDEX_FILE", f.path(".git/index"))
		if found, err := Find(t.Context()); found != f.Repo || os.Getenv("GIT_DIR") == "" {
			t.Errorf("found %v, %v; want %v, and GIT_DIR left set", found, err, f.Repo)
		}
		w := f.open(Options{})
		f.check(w.Checkout(t.Context(), 0, commits[0]))
		f.want(w.Dir(0), "cat n", "1")
		f.check(w.Close())
	})
	f.wantState(before)
}

func TestBytecodeGoesWithItsSource(t *testing.T) {
	t.Parallel()
	for _, mode := range []Mode{Worktrees, InPlace} {
		f := newFixture(t, `echo __pycache__ >.gitignore; touch same.py
			for i in 1 2; do echo $i >m.py; git add -A; git commit -qm $i; done`)
		w, commits := f.open(Options{Mode: mode}), f.commits()
		f.check(w.Checkout(t.Context(), 0, commits[0]))
		f.sh(w.Dir(0), "mkdir __pycache__; touch __pycache__/m.cpython-313.pyc __pycache__/same.cpython-313.pyc")
		f.check(w.Checkout(t.Context(), 0, commits[1]))
		f.want(w.Dir(0), "ls __pycache__", "same.cpython-313.pyc")
		f.check(w.Close())
	}
}

func TestLinkedSettingsAreCopied(t *testing.T) {
	t.Parallel()
	f := newFixture(t, threeCommits+"echo .env >.git/info/exclude; echo secret >../env; ln -s ../env .env")
	w := f.open(Options{})
	f.check(w.Checkout(t.Context(), 0, f.commits()[0]))
	f.want(w.Dir(0), "cat .env; echo test >.env", "secret")
	f.want(f.Dir, "cat .env", "secret")
	f.check(w.Close())
}

func TestAPersonsCommitsInAWorktreeAreKept(t *testing.T) {
	t.Parallel()
	f := newFixture(t, threeCommits+withLib)
	w := f.open(Options{ByHand: true})
	f.check(w.Checkout(t.Context(), 0, f.commits()[3]))
	f.sh(w.Dir(0), "git -C lib commit -q --allow-empty -m inner; git commit -qam outer")
	f.check(w.Close())
	f.want(f.Dir, `git log -1 --format=%s --branches='sonde-saved-*'
		git -C lib fetch -q "$PWD"/.git/sonde/*-saved/*.bundle HEAD; git -C lib log -1 --format=%s FETCH_HEAD`, "outer\ninner")
}

func TestRepointChangesOnlyPathsIntoTheFolder(t *testing.T) {
	got := repoint([]byte("/src /src/a -I/src ${X:-/src} /src2 /usr/src /src/../data"), "/src", "/new")
	if want := "/new /new/a -I/new ${X:-/new} /src2 /usr/src /src/../data"; string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestARestoredInputIsNewerThanWhatWasBuiltWithoutIt(t *testing.T) {
	t.Parallel()
	f := newFixture(t, `printf '*.o\nconfig.h\n' >.gitignore; echo old >config.h; git add -f .; git commit -qm 0
		git rm -q config.h; git commit -qm 1; echo mine >config.h; touch -t 200001010000 config.h`)
	w, commits := f.open(Options{}), f.commits()
	const build = "test -e a.o -a ! config.h -nt a.o || { cp config.h a.o; echo built; }; cat a.o; sleep 0.02"
	for _, step := range []struct {
		commit       int
		test, output string
	}{
		{0, build, "built\nold"}, {1, build, "built\nmine"}, {1, build, "mine"},
		{1, "echo test >config.h;" + build, "built\ntest"}, {1, build, "built\nmine"}, {1, build, "mine"},
	} {
		f.check(w.Checkout(t.Context(), 0, commits[step.commit]))
		f.want(w.Dir(0), step.test, step.output)
	}
	f.check(w.Close())
}

func TestAnInputThatATestReplacedWithALinkIsRestored(t *testing.T) {
	t.Parallel()
	f := newFixture(t, threeCommits+"echo node_modules >.git/info/exclude; mkdir -p node_modules/pad; echo pad >node_modules/pad/x")
	before, w := f.state(), f.open(Options{})
	for range 2 {
		f.check(w.Checkout(t.Context(), 0, f.commits()[0]))
		f.want(w.Dir(0), "cat node_modules/pad/x; rm -r node_modules; ln -s '"+f.path("node_modules")+"' .", "pad")
	}
	f.check(w.Close())
	f.wantState(before)
}

func TestAScriptThatNamesTheCheckoutTestsTheWorktree(t *testing.T) {
	t.Parallel()
	f := newFixture(t, threeCommits+`echo "cd $PWD; cat n" >t.sh`)
	_, scripts, err := f.Scripts([]string{"./t.sh"}, []int{0}, f.Dir)
	f.check(err)
	w := f.open(Options{Carry: Carry{None: true}})
	f.check(w.Checkout(t.Context(), 0, f.commits()[0]))
	f.check(w.Install(0, scripts))
	f.want(w.Dir(0), "sh t.sh", "1")
	f.check(w.Close())
}

func TestTheCheckoutIsKnownByTheLinkThatTheUserCameThrough(t *testing.T) {
	f := newFixture(t, threeCommits+`ln -s repo ../link; cd ../link; echo "DIR=$PWD" >settings; echo .venv >.git/info/exclude
		mkdir .venv; touch .venv/pyvenv.cfg; echo "$PWD/sub" >.venv/x.pth`)
	t.Chdir(f.path("../link/sub"))
	w := f.open(Options{})
	f.check(w.Checkout(t.Context(), 0, f.commits()[0]))
	f.want(w.Dir(0), ". ./settings; cat $DIR/n; ls -d .venv 2>/dev/null || true", "1")
	f.check(w.Close())
}

func TestFetchingASubmoduleLeavesTheConfigurationAlone(t *testing.T) {
	t.Parallel()
	f := newFixture(t, threeCommits+withLib+"git submodule -q deinit -f lib; rm -rf .git/modules; git remote add origin \"$PWD\"")
	before, w := f.sh(f.Dir, "cat .git/config"), f.open(Options{})
	f.check(w.Checkout(t.Context(), 0, f.commits()[3]))
	f.want(w.Dir(0), "cat lib/.gitignore", ".env")
	f.check(w.Close())
	f.want(f.Dir, "cat .git/config", before)
}

func TestAWorktreeThatLeadsToTheUsersFilesIsRefused(t *testing.T) {
	t.Parallel()
	f := newFixture(t, withEdits+`git config core.worktree "$PWD"; git config extensions.worktreeConfig true`)
	before, w := f.state(), f.open(Options{})
	err := w.Checkout(t.Context(), 0, f.commits()[0])
	f.check(w.Close())
	if f.wantState(before); err == nil {
		t.Error("the checkout was not refused")
	}
}

func TestAStashThatATestTakesIsNotLost(t *testing.T) {
	t.Parallel()
	f := newFixture(t, threeCommits+"for v in first second; do echo $v >notes; git stash -q; done")
	before, w := f.state(), f.open(Options{})
	for _, commit := range f.commits() {
		f.check(w.Checkout(t.Context(), 0, commit))
		f.sh(w.Dir(0), "git stash -q; git stash pop -q")
	}
	f.check(w.Close())
	f.wantState(before)

	w, hash := f.open(Options{}), f.sh(f.Dir, "git rev-parse stash")
	f.check(w.Checkout(t.Context(), 0, f.commits()[0]))
	f.sh(f.Dir, "git stash pop -q") // the user's own doing is not undone
	f.check(w.Close())
	f.want(f.Dir, "git stash list | wc -l", "1")
	f.wantSaid("git stash apply " + hash[:12])
}
