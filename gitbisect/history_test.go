//go:build unix

package gitbisect_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sonde/sonde/gitbisect"
	"github.com/sonde/sonde/internal/gittest"
)

func open(f *gittest.Fixture) *gitbisect.History {
	f.Helper()
	h, err := gitbisect.Open(f.Context(), gitbisect.Range{Dir: f.Dir, Good: []string{"c1"}, Notify: f.Say})
	f.Check(err)
	h.MoveTo(h.Dir)
	return h
}

func TestOpenReadsARange(t *testing.T) {
	t.Parallel()
	f := gittest.New(t, numbered("5")+`git tag side $(git commit-tree -p c2 -m side c2^{tree})
		printf 'git bisect start\ngit bisect bad c5\ngit bisect good c1\ngit bisect good c2\ngit bisect skip c3\n' >../log`)
	names := strings.NewReplacer(strings.Fields(f.Sh(f.Dir, "git for-each-ref --format='%(objectname) %(refname:short)' refs/tags"))...)
	for _, c := range []struct {
		selected gitbisect.Range
		want     string
	}{
		{gitbisect.Range{Between: "c2..c4"}, "3 commits, good [c2], bad [c4], presumed [], known 0"},
		{gitbisect.Range{Good: []string{"c2..c4"}}, "3 commits, good [c2], bad [c4], presumed [], known 0"},
		{gitbisect.Range{Good: []string{"side"}}, "5 commits, good [side], bad [c5], presumed [c2 good], known 0"},
		{gitbisect.Range{Good: []string{"c1"}, Dir: "sub", Paths: []string{"half"}}, "3 commits, good [c1], bad [c4], presumed [c4 bad]"},
		{gitbisect.Range{Good: []string{"c1"}, Bad: []string{"c3"}, Fix: true}, "3 commits, good [c3], bad [c1]"},
		{gitbisect.Range{Good: []string{"c1", "c4"}, Bad: []string{"c2"}, Window: true}, "4 commits, good [c1 c4], bad [c2]"},
		{gitbisect.Range{BisectLog: f.Path("../log")}, "5 commits, good [c1], bad [c5], presumed [], known 2"},
		{gitbisect.Range{}, "give an earlier revision"},
		{gitbisect.Range{Between: "make"}, "unexpected argument"},
		{gitbisect.Range{Between: "c4...side"}, "has two newer ends"},
		{gitbisect.Range{Between: "c4..c2"}, "the range is empty"},
		{gitbisect.Range{Good: []string{"absent"}}, "names no commit"},
		{gitbisect.Range{Good: []string{"c1"}, Paths: []string{"absent"}}, "no commit in the range up to"},
	} {
		c.selected.Dir = f.Path(c.selected.Dir)
		h, err := gitbisect.Open(t.Context(), c.selected)
		got := fmt.Sprint(err)
		if err == nil {
			var presumed []string
			for _, end := range h.Presumed() {
				presumed = append(presumed, end.Vertex, string(end.Verdict))
			}
			got = fmt.Sprintf("%d commits, good %s, bad %s, presumed %s, known %d", h.Graph.Len(), h.Good, h.Bad, presumed, len(h.Known))
		}
		if got = names.Replace(got); !strings.Contains(got, c.want) {
			t.Errorf("%+v\ngot  %s\nwant %s", c.selected, got, c.want)
		}
	}
}

func TestRevisionsAreFoundWithinTheRange(t *testing.T) {
	t.Parallel()
	f, ctx := gittest.New(t, numbered("4")), t.Context()
	commits := f.Commits()
	h, err := gitbisect.Open(ctx, gitbisect.Range{Dir: f.Dir, Between: "c1..c3"})
	f.Check(err)
	if _, err := h.Find(ctx, "c4"); !errors.Is(err, gitbisect.ErrOutsideRange) {
		t.Errorf("for a later commit, got %v", err)
	}
	find := h.Finder(ctx)
	for revision, want := range map[string]string{"c2": commits[1], commits[2][:9]: commits[2], commits[3]: "", "c4": ""} {
		if got, err := find(revision); got != want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", revision, got, err, want)
		}
	}
	if got, err := h.Expand(ctx, "c2..c4"); !slices.Equal(got, commits[2:3]) || err != nil {
		t.Errorf("got %v, %v; want only c3", got, err)
	}
}

func TestOnlyTheSameRepositoryIsLocated(t *testing.T) {
	f := gittest.New(t, numbered("2"))
	h, old := open(f), f.Dir
	want := func(from, dir, complaint string) {
		t.Helper()
		t.Chdir(from)
		got, err := h.Locate(t.Context())
		if got != dir || complaint != "" && !strings.Contains(fmt.Sprint(err), complaint) {
			t.Errorf("from %s, got %q, %v; want %q, %s", from, got, err, dir, complaint)
		}
	}
	f.Sh(f.Dir, "cp -a . ../copy")
	want(f.Path("../copy"), old, "")
	f.MoveTo("moved")
	want(f.Path("../copy"), "", "this is a copy of it")
	want(f.Path(".."), "", "if it has moved, run this from inside it")
	want(f.Path("sub"), f.Dir, "")

	f.Sh(f.Dir, "git clone -q . ../repo")
	want(old, "", "another has taken its place")
	_, err := h.Checkouts(gitbisect.CheckoutOptions{Mode: gitbisect.InPlace})
	f.WantError(err, "another has taken its place")
	want(f.Dir, f.Dir, "")

	f.Sh(f.Dir, "rm -rf ../repo; mv ../copy ../repo") // as a backup is put back
	want(old, old, "")
	want(f.Dir, f.Dir, "")

	h.Identity = "" // as in a journal of the first release
	want(f.Dir, old, "")
	f.Sh(f.Dir, "rm -rf ../repo")
	want(f.Dir, f.Dir, "")
}
