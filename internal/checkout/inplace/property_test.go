package inplace_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/sonde/sonde/internal/checkout"
	"github.com/sonde/sonde/internal/checkout/checkouttest"
)

var seeds = flag.Int("seeds", 9, "how many random searches in place to run")

// scenario writes random shell scripts.
type scenario struct{ *rand.Rand }

func (s scenario) pick(choices ...string) string { return choices[s.IntN(len(choices))] }

// some returns each step with a chance of one in n, in order.
func (s scenario) some(n int, steps ...string) (script string) {
	for _, step := range steps {
		if s.IntN(n) == 0 {
			script += "{ " + step + "; } >/dev/null 2>&1 || true\n"
		}
	}
	return script
}

// reshape makes a path a file, a program, a link, a folder or nothing.
func (s scenario) reshape(name string) string {
	return fmt.Sprintf("p='%s' v=%d; rm -rf \"$p\"; %s\n", name, s.IntN(1000), s.pick(
		`echo $v >"$p"`, `echo $v >"$p"; chmod +x "$p"`, `ln -s "to$v" "$p"`, `ln -s dir "$p"`, `mkdir "$p"; echo $v >"$p/in"`, `:`))
}

func (s scenario) repository() string {
	script, hasModule := "mkdir dir; echo 0 >dir/kept; echo 0 >notes\n", s.IntN(2) == 0
	if hasModule {
		script += `git init -q --template= ../lib; (cd ../lib; echo .env >.gitignore
			for v in 1 2; do echo $v >v; echo $v >only$v; git add -A; git commit -qm $v; git tag v$v; rm only$v; done)` + "\n"
	}
	joins := s.IntN(3)
	for i := range 4 {
		script += fmt.Sprintf("echo %d >n; printf '%s' >.gitignore\n", i, s.pick(`cache\n*.o\n`, `cache\n.env\n`, `*.o\n.env\n`))
		script += s.reshape(s.pick("a", "b c")) + s.reshape("dir/é")
		switch {
		case i == 0:
			script += s.some(12, "echo old >mine", "echo old >.env; git add -f .env", "echo old >lib",
				"mkdir cache; echo old >cache/x; git add -f cache")
		case i == 1:
			script += "git rm -rqf --ignore-unmatch mine .env cache; test -d lib || rm -f lib\n"
		}
		if hasModule && i == joins {
			script += "rm -f lib; git add -A; git submodule -q add ../lib lib\n"
		}
		if hasModule && i >= joins {
			script += "git -C lib checkout -q " + s.pick("v1", "v2") + "\n"
		}
		script += "git add -A; git commit -qm commit\n"
	}
	script += s.some(3, "git tag main HEAD~2", "git checkout -b topic; git tag topic HEAD~", "echo own >notes; git stash",
		"git checkout --detach")
	script += s.some(2, "echo staged >notes; git add notes", "echo edited >>notes", "chmod 600 dir/kept", "echo new >added; git add added",
		"rm n", "echo mine >mine", "echo secret >.env", "mkdir -p cache/empty; echo 1 >cache/x", "ln -s notes link", "mkdir empty",
		"echo odd >\"$(printf 'odd\\377')\"")
	if s.IntN(3) == 0 {
		script += s.reshape("a") + s.pick("git add -A a 2>/dev/null || true\n", "")
	}
	if hasModule {
		script += s.some(2, "git -C lib checkout -B work", "echo secret >lib/.env", "echo mine >lib/mine", "echo edited >lib/v")
	}
	return script
}

func (s scenario) test() string {
	return s.some(4, "echo test >>notes", "rm -f n", "echo test >left", "mkdir -p made/deep; echo test >made/deep/x.o", "echo test >>mine",
		"test -f .env && echo test >>.env",
		"rm -rf cache .env", "rm -rf dir; echo test >dir", "echo test >lib/left", "echo test >>lib/v", "git -C lib commit -am test",
		"git add -A", "git commit -am test") +
		s.some(10, "git clean -fdx", "git stash", "git stash clear", "git init -q nested", "test -f lib/.git && rm -r lib")
}

var errCrash = errors.New("crash")

func TestInPlaceGivesEverythingBack(t *testing.T) {
	var ran atomic.Int32
	t.Cleanup(func() {
		if int(ran.Load()) < *seeds/2 && !t.Failed() {
			t.Errorf("only %d of %d searches were not refused", ran.Load(), *seeds)
		}
	})
	for seed := range *seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			s := scenario{rand.New(rand.NewPCG(uint64(seed), 1))}
			script := s.repository()
			t.Log(script)
			f := checkouttest.New(t, script)
			before := f.State()
			if searchInPlace(f, s, seed%3) {
				ran.Add(1)
			}
			f.WantState(before)
			f.Sweep(0)
		})
	}
}

// searchInPlace runs a search that ends (0), is cancelled (1) or crashes (2), and reports whether it was allowed.
func searchInPlace(f *checkouttest.Fixture, s scenario, ending int) (allowed bool) {
	ctx, cancel := context.WithCancel(f.Context())
	defer cancel()
	steps := 0
	w := f.Open(checkout.Options{Mode: checkout.InPlace, Step: func() {
		if steps--; steps == 0 && ending == 1 {
			cancel()
		} else if steps == 0 && ending == 2 {
			panic(errCrash)
		}
	}})
	commits := f.Commits()
	steps = 1 + s.IntN(24) // counted from here
	defer func() {
		if cause := recover(); cause == errCrash {
			f.Log("crashed")
			f.Check(w.Abandon())
			f.Sweep(1)
			allowed = true
		} else if cause != nil {
			panic(cause)
		}
	}()
	for i := range 2 {
		commit := commits[s.IntN(len(commits))]
		err := w.Checkout(ctx, 0, commit)
		if err != nil && (ctx.Err() != nil || i == 0 && strings.HasPrefix(err.Error(), "cannot test in your checkout")) {
			f.Log(err)
			f.Check(w.Close())
			return ctx.Err() != nil
		}
		f.Check(err)
		// The test sees the commit, the submodule at its version, and nothing of the last test.
		f.Want(f.Dir, `git rev-parse HEAD; git status --porcelain -uno --ignore-submodules=untracked
			grep -sx test mine .env left lib/left || true`, commit)
		test := s.test()
		f.Log(commit, test)
		f.Sh(f.Dir, test)
		f.Sh(f.Parent, "sleep 0.01; touch */alive") // file times are coarse; this is a beat of the heartbeat
	}
	f.Check(w.Close())
	return true
}
