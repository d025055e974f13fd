package carry_test

import (
	"testing"

	"github.com/sonde/sonde/internal/checkout"
	"github.com/sonde/sonde/internal/checkout/carry"
	"github.com/sonde/sonde/internal/checkout/checkouttest"
	"github.com/sonde/sonde/internal/gittest"
)

func TestEachTestStartsFromTheCommitAndTheInputs(t *testing.T) {
	t.Parallel()
	f := checkouttest.New(t, `echo old >.env; git add .env; git commit -qm 0; git rm -q .env; `+gittest.ThreeCommits+`
		printf '*.o\nnode_modules\n.env\n' >.gitignore; git commit -qam ignore; `+gittest.WithLib+`
		mkdir -p node_modules/pad tools; echo pad >node_modules/pad/x; ln -s "$PWD/n" node_modules/n; echo "DIR=$PWD/sub" >.env
		echo helper >tools/helper; echo edited >notes`)
	before, commits := f.State(), f.Commits()
	w := f.Open(checkout.Options{Carry: carry.Options{Paths: []string{"notes"}}})
	dir := w.Dir(0)
	for round, i := range []int{5, 1, 5, 2, 0, 5} {
		f.Check(w.Checkout(t.Context(), 0, commits[i]))
		env := "DIR=" + dir + "/sub"
		if i == 0 {
			env = "old"
		}
		f.Want(dir, "cat .env node_modules/pad/x tools/* notes; ls -d left empty lib/left 2>/dev/null || true", env+"\npad\nhelper\nedited")
		if i == 5 {
			f.Want(dir, "cat lib/.env; git -C lib status --porcelain", "secret")
		}
		if round == 3 {
			f.Want(dir, "cat built.o node_modules/n", "x\nx\nx\n2")
		}
		f.Sh(dir, `echo x >>built.o; mkdir empty
			for p in left tools/left tools/helper notes .env node_modules/pad/x node_modules/n; do echo t >>$p; done
			if [ -d lib ]; then echo t | tee lib/left lib/.env >>lib/.gitignore; fi`)
	}
	f.Check(w.Close())
	f.WantState(before)
}

func TestLinkedSettingsAreCopied(t *testing.T) {
	t.Parallel()
	f := checkouttest.New(t, gittest.ThreeCommits+"echo .env >.git/info/exclude; echo secret >../env; ln -s ../env .env")
	w := f.Open(checkout.Options{})
	f.Check(w.Checkout(t.Context(), 0, f.Commits()[0]))
	f.Want(w.Dir(0), "cat .env; echo test >.env", "secret")
	f.Want(f.Dir, "cat .env", "secret")
	f.Check(w.Close())
}

func TestARestoredInputIsNewerThanWhatWasBuiltWithoutIt(t *testing.T) {
	t.Parallel()
	f := checkouttest.New(t, `printf '*.o\nconfig.h\n' >.gitignore; echo old >config.h; git add -f .; git commit -qm 0
		git rm -q config.h; git commit -qm 1; echo mine >config.h; touch -t 200001010000 config.h`)
	w, commits := f.Open(checkout.Options{}), f.Commits()
	const build = "test -e a.o -a ! config.h -nt a.o || { cp config.h a.o; echo built; }; cat a.o; sleep 0.02"
	for _, step := range []struct {
		commit       int
		test, output string
	}{
		{0, build, "built\nold"}, {1, build, "built\nmine"}, {1, build, "mine"},
		{1, "echo test >config.h;" + build, "built\ntest"}, {1, build, "built\nmine"}, {1, build, "mine"},
	} {
		f.Check(w.Checkout(t.Context(), 0, commits[step.commit]))
		f.Want(w.Dir(0), step.test, step.output)
	}
	f.Check(w.Close())
}

func TestAnInputThatATestReplacedWithALinkIsRestored(t *testing.T) {
	t.Parallel()
	f := checkouttest.New(t, gittest.ThreeCommits+
		"echo node_modules >.git/info/exclude; mkdir -p node_modules/pad; echo pad >node_modules/pad/x")
	before, w := f.State(), f.Open(checkout.Options{})
	for range 2 {
		f.Check(w.Checkout(t.Context(), 0, f.Commits()[0]))
		f.Want(w.Dir(0), "cat node_modules/pad/x; rm -r node_modules; ln -s '"+f.Path("node_modules")+"' .", "pad")
	}
	f.Check(w.Close())
	f.WantState(before)
}

func TestAScriptThatNamesTheCheckoutTestsTheWorktree(t *testing.T) {
	t.Parallel()
	f := checkouttest.New(t, gittest.ThreeCommits+`echo "cd $PWD; cat n" >t.sh`)
	_, scripts, err := carry.Scripts(f.Repo, []string{"./t.sh"}, []int{0}, f.Dir)
	f.Check(err)
	w := f.Open(checkout.Options{Carry: carry.Options{None: true}})
	f.Check(w.Checkout(t.Context(), 0, f.Commits()[0]))
	f.Check(w.Install(0, scripts))
	f.Want(w.Dir(0), "sh t.sh", "1")
	f.Check(w.Close())
}

func TestTheCheckoutIsKnownByTheLinkThatTheUserCameThrough(t *testing.T) {
	f := checkouttest.New(t, gittest.ThreeCommits+`ln -s repo ../link; cd ../link; echo "DIR=$PWD" >settings; echo .venv >.git/info/exclude
		mkdir .venv; touch .venv/pyvenv.cfg; echo "$PWD/sub" >.venv/x.pth`)
	t.Chdir(f.Path("../link/sub"))
	w := f.Open(checkout.Options{})
	f.Check(w.Checkout(t.Context(), 0, f.Commits()[0]))
	f.Want(w.Dir(0), ". ./settings; cat $DIR/n; ls -d .venv 2>/dev/null || true", "1")
	f.Check(w.Close())
}
