//go:build unix

package gitrepo_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sonde/sonde/internal/gitrepo"
	"github.com/sonde/sonde/internal/gittest"
)

const awkwardCommits = `printf 'int f() {\n  old;\n}\n' >'a b.c'; git add -A; git commit -qm first
	printf 'int f() {\n++ new;\n}\n' >'a b.c'; echo '-- x' >'é.c'; printf '\0' >blob; git add -A
	git commit -qm 'second' -m 'diff --git is no patch here'
	git checkout -qb side HEAD~; echo 1 >s; git add -A; git commit -qm side; git checkout -q main; git merge -q side -m merge
`

func describe(f *gittest.Fixture, repo gitrepo.Repo, revision string, firstParent bool) (text string) {
	hash, err := repo.Resolve(f.Context(), revision)
	f.Check(err)
	f.Check(repo.Commits(f.Context(), []string{hash}, repo.DetailAtHand(f.Context()), firstParent, func(c gitrepo.Commit) {
		text += fmt.Sprintf("%t %q %v", c.Merge, c.Message, c.Files)
	}))
	return text
}

func TestCommitsAreReadWithTheirLines(t *testing.T) {
	t.Parallel()
	f := gittest.New(t, awkwardCommits+"git config diff.noprefix false; git config color.ui always; git config format.pretty oneline")
	for _, c := range []struct {
		revision    string
		firstParent bool
		want        string
	}{
		{"HEAD~", false, `false "second\n\ndiff --git is no patch here" ` +
			`[{a b.c false [++ new;] [old;] [int f() {]} {blob false [] [] []} {é.c false [-- x] [] []}]`},
		{"HEAD", false, `true "merge" []`},
		{"HEAD", true, `false "merge" [{s false [1] [] []}]`},
	} {
		if got := describe(f, f.Repo, c.revision, c.firstParent); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.revision, got, c.want)
		}
	}
}

func TestAPartialCloneDownloadsNothing(t *testing.T) {
	t.Parallel()
	f := gittest.New(t, awkwardCommits+"git config uploadpack.allowFilter true")
	for filter, want := range map[string]string{"blob:none": "[{a b.c false [] [] []} {blob", "tree:0": `here" []`} {
		clone := gitrepo.Repo{Dir: f.Path("../" + filter[:4])}
		f.Sh(f.Dir, "git clone -q --bare --filter="+filter+` "file://$PWD" `+clone.Dir)
		before := f.Sh(clone.Dir, "git count-objects -v")
		if got := describe(f, clone, "HEAD~", false); !strings.Contains(got, want) {
			t.Errorf("%s: got %s", filter, got)
		}
		f.Want(clone.Dir, "git count-objects -v", before)
	}
}

func TestACommitGetsAChildWithItsSubmoduleElsewhere(t *testing.T) {
	t.Parallel()
	f := gittest.New(t, gittest.ThreeCommits+`git init -q ../lib; for i in 1 2 3; do git -C ../lib commit -q --allow-empty -m $i; done
		git submodule -q add --name named ../lib 'sub/l b'; git -C 'sub/l b' checkout -q HEAD~2; git commit -qam add
		git -C 'sub/l b' checkout -q main; git commit -qam move`)
	at := strings.Fields(f.Sh(f.Path("../lib"), "git rev-list --reverse HEAD"))
	head, _ := f.Head()
	moves, others, err := f.Moves(t.Context(), head)
	want := gitrepo.Move{Submodule: gitrepo.Submodule{Name: "named", Path: "sub/l b"}, From: at[0], To: at[2]}
	if f.Check(err); others || len(moves) != 1 || moves[0] != want {
		t.Fatalf("got %v, %t", moves, others)
	}
	before := f.State()
	child, err := f.WithSubmoduleAt(t.Context(), head, "sub/l b", at[1])
	f.Check(err)
	f.Want(f.Dir, "git diff --name-only "+child+"~ "+child+"; git rev-parse '"+child+":sub/l b'; git fsck --no-dangling", "sub/l b\n"+at[1])
	f.WantState(before)
}

func TestReleasesAreTagsNamedAsSuch(t *testing.T) {
	t.Parallel()
	f := gittest.New(t, gittest.ThreeCommits)
	for tag, want := range map[string]bool{
		"v1.2.3": true, "lib-7_65_0": true, "v12": true, "2024-05-01": true, "device/v1.0": true,
		"v1.2.0-rc1": false, "3.12.0b2": false, "v2.0.0-beta.1": false, "before-merge": false,
	} {
		f.Sh(f.Dir, "git tag -l | xargs git tag -d; git tag -am release "+tag)
		releases, err := f.Releases(t.Context())
		if head, _ := f.Head(); err != nil || (releases[head] == tag) != want {
			t.Errorf("%s: got %v, %v", tag, releases, err)
		}
	}
}

func TestMain(m *testing.M) { gittest.Main(m) }
