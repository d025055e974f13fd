//go:build unix

package gitbisect_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/sonde/sonde/gitbisect"
	"github.com/sonde/sonde/internal/gittest"
)

func adding(name string) gitbisect.Patch {
	return gitbisect.Patch{Name: name + ".patch", Diff: []byte("--- /dev/null\n+++ b/" + name + "\n@@ -0,0 +1 @@\n+" + name + "\n")}
}

func TestASearchWithASetupAndPatches(t *testing.T) {
	t.Parallel()
	f := gittest.New(t, numbered("8"))
	before := f.State()
	options := search(f, shell("test $(git rev-parse HEAD) = {} && test $(cat built) -lt 6"))
	options.Command.Setup, options.Jobs = "cat one two && test ! -e built && cp n built", 2
	options.Apply = []gitbisect.Patch{adding("one"), adding("two")}
	wantCulprits(f, options, "c6")
	wantCulprits(f, options, "c6")
	f.WantState(before)

	otherSetup, otherPatches, inPlace := options, options, options
	otherSetup.Command.Setup, otherPatches.Apply = "true", options.Apply[:1]
	for _, changed := range []gitbisect.Options{otherSetup, otherPatches} {
		if _, err := gitbisect.Run(t.Context(), changed); !errors.Is(err, gitbisect.ErrOtherSearch) {
			t.Errorf("got %v", err)
		}
	}
	inPlace.Mode, inPlace.Jobs = gitbisect.InPlace, 1
	_, err := gitbisect.Run(t.Context(), inPlace)
	f.WantError(err, "only in worktrees")
}

func TestAPatchedFileKeepsItsTimeFromCommitToCommit(t *testing.T) {
	t.Parallel()
	f := gittest.New(t, numbered("4")+"echo stamp >.git/info/exclude")
	options := search(f, shell("test $(cat n) -lt 3"))
	options.Command.Setup = "test -e stamp || touch stamp; test ! one -nt stamp"
	options.Apply = []gitbisect.Patch{adding("one")}
	wantCulprits(f, options, "c3")
}

func TestTheUsersOwnBuildOfTheTestStaysBehind(t *testing.T) {
	t.Parallel()
	for _, ignored := range []string{"", "echo t >.git/info/exclude"} {
		f := gittest.New(t, numbered("4")+"cp /bin/sh t\n"+ignored)
		options := search(f, shell(""))
		options.Command.Args = []string{"./t"}
		// Like make, this takes a program that is newer than its source to be up to date.
		options.Command.Setup = `test t -nt n && ! grep -q '^test . -lt' t || { rm -f t; echo "test $(cat n) -lt 3" >t; chmod +x t; }`
		if result := wantCulprits(f, options, "c3"); slices.Contains(result.Paths, "t") {
			t.Errorf("carried %q", result.Paths)
		}
	}
}

func TestACarriedProgramNeverPassesForUpToDate(t *testing.T) {
	t.Parallel()
	f := gittest.New(t, numbered("4")+"cp /bin/sh t; touch -t 200001010000 t")
	options := search(f, shell("./t"))
	options.Command.Setup = `test n -nt t && rm t && echo "test $(cat n) -lt 3" >t && chmod +x t`
	wantCulprits(f, options, "c3")
}
