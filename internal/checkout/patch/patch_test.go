//go:build unix

package patch_test

import (
	"errors"
	"testing"

	"github.com/sonde/sonde/internal/checkout/patch"
	"github.com/sonde/sonde/internal/gittest"
)

func TestMain(m *testing.M) { gittest.Main(m) }

func TestWhatAPatchMakesOfEachCommit(t *testing.T) {
	t.Parallel()
	f := gittest.New(t, `step() { printf "$2" >f; git add -A; git commit -qm $1; git tag $1; }
		echo old >gone; step other 'a\nb\nelse\nd\n'; step near 'A\nb\nbroken\nd\n'; step before 'a\nb\nbroken\nd\n'
		rm gone; echo new >new; step fix 'a\nb\nmended\nd\n'; step later 'a\nb\nrewritten\nd\n'
		git config apply.whitespace error; echo staged >f; git add f`)
	before := f.State()
	for _, c := range []struct{ write, commit, want string }{
		{"git diff before fix", "before", "a b mended d new"},
		{"git diff --no-prefix before fix", "before", "a b mended d new"},
		{`git diff before fix | sed "s/$/$(printf '\r')/"`, "before", "a b mended d new"},
		{"git diff before fix", "near", "A b mended d new"},
		{"git diff before fix | grep -v ^index", "before", "a b mended d new"},
		{"git diff before fix", "fix", "same"},
		{"git diff before fix", "other", "misfit"},
		{"git diff before fix", "later", "misfit"},
		{"git format-patch -1 --stdout fix", "later", "same"},
		{"git format-patch -1 --stdout fix", "other", "misfit"},
		{"git show -R fix", "later", "misfit"},
	} {
		p, commit := patch.Patch{Name: "p", Diff: []byte(f.Sh(f.Dir, c.write))}, f.Sh(f.Dir, "git rev-parse "+c.commit)
		f.Check(patch.Check(f.Repo, p))
		patched, err := patch.Apply(f.Repo, t.TempDir(), commit, []patch.Patch{p})
		got := "misfit"
		if _, misfit := errors.AsType[*patch.Misfit](err); !misfit {
			if f.Check(err); patched == commit {
				got = "same"
			} else {
				got = f.Sh(f.Dir, "echo $(git show "+patched+":f "+patched+":new)")
			}
		}
		if got != c.want {
			t.Errorf("%s at %s: got %s, want %s", c.write, c.commit, got, c.want)
		}
	}
	f.WantState(before)
	f.WantError(patch.Check(f.Repo, patch.Patch{Name: "notes", Diff: []byte("words\n")}), "notes is no patch")
}
