//go:build unix

package gitbisect_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/sonde/sonde/command"
	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/gitbisect"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/gittest"
)

func TestMain(m *testing.M) { gittest.Main(m) }

// numbered returns a script for a repository with the commits c1, c2 and so on, each with its number in the file n.
func numbered(commits string) string {
	return `for i in $(seq ` + commits + `); do
		printf 'commit refs/heads/main\ncommitter T <t@example.invalid> %d +0000\ndata <<E\nc%d\nE\n' $i $i
		printf 'M 644 inline n\ndata <<E\n%d\nE\nM 644 inline sub/half\ndata <<E\n%d\nE\n\n' $i $((i / 2))
		printf 'reset refs/tags/c%d\nfrom refs/heads/main\n\n' $i
	done | git fast-import --quiet; git reset -q --hard
	`
}

func shell(line string) command.Command { return command.Command{Args: []string{"sh", "-c", line}} }

// search returns the options for a search from c1 to HEAD, with a journal.
func search(f *gittest.Fixture, test command.Command) gitbisect.Options {
	return gitbisect.Options{
		Range: gitbisect.Range{Dir: f.Dir, Good: []string{"c1"}}, Command: test, Journal: f.Path("../search.jsonl"), Notify: f.Say,
	}
}

// wantCulprits runs a search, and checks the subjects of the commits that it finds.
func wantCulprits(f *gittest.Fixture, options gitbisect.Options, subjects ...string) gitbisect.Result {
	f.Helper()
	result, err := gitbisect.Run(f.Context(), options)
	f.Check(err)
	var found []string
	for _, commit := range result.Commits {
		found = append(found, commit.Subject)
	}
	if slices.Sort(found); result.Status != inquiry.Complete || !slices.Equal(found, subjects) {
		f.Fatalf("%s with %q, want %q\nsaid: %s", result.Status, found, subjects, strings.Join(f.Said, "\n"))
	}
	return result
}

func TestAnInterruptedSearchResumesWithoutRepeatingATest(t *testing.T) {
	t.Parallel()
	f := gittest.New(t, numbered("12")+"echo edited >n; echo mine >mine")
	before := f.State()
	options := search(f, shell("test $(cat n) -lt 8"))
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	options.Jobs, options.Notify = 3, func(line string) {
		if strings.Contains(line, ": good") || strings.Contains(line, ": bad") {
			interrupt()
		}
	}
	first, err := gitbisect.Run(ctx, options)
	if !errors.Is(err, context.Canceled) || first.Status != inquiry.Stopped || len(first.Answers) == 0 {
		t.Fatalf("got %s with %d answers, %v", first.Status, len(first.Answers), err)
	}
	f.Want(f.Dir, "git worktree list | wc -l", "1")

	options.Jobs, options.Notify = 1, f.Say
	result := wantCulprits(f, options, "c8")
	tested := map[string]bool{}
	for i, answer := range result.Answers {
		if tested[answer.Question.Vertex] || i < len(first.Answers) && answer.Log != first.Answers[i].Log {
			t.Errorf("answer %d is about a commit tested before, or is not the first run's", answer.ID)
		}
		tested[answer.Question.Vertex] = true
		f.Sh(f.Dir, "test -f "+answer.Log)
	}
	if again := wantCulprits(f, options, "c8"); len(again.Answers) != len(result.Answers) {
		t.Errorf("a finished search went on, from %d answers to %d", len(result.Answers), len(again.Answers))
	}
	f.WantSaid("Worktrees get their own copies of mine.")
	f.WantSaid("Left behind: n (uncommitted changes)")
	f.WantState(before)
}

func TestAJournalHoldsOneSearchAndGoesOnInANewClone(t *testing.T) {
	t.Parallel()
	f := gittest.New(t, numbered("4")+"echo 'test $(cat n) -lt 3' >t.sh")
	options := search(f, command.Command{Args: []string{"sh", "t.sh"}})
	options.Budget = 1
	result, err := gitbisect.Run(t.Context(), options)
	if f.Check(err); result.Status != inquiry.Stopped || len(result.Answers) != 1 {
		t.Fatalf("with a budget of 1, got %s with %d answers", result.Status, len(result.Answers))
	}
	for words, change := range map[string]func(*gitbisect.Options){
		"its commits are not those of c2..HEAD": func(o *gitbisect.Options) { o.Range.Good = []string{"c2"} },
		"another command":                       func(o *gitbisect.Options) { o.Command = shell("true") },
		"judged by the pattern":                 func(o *gitbisect.Options) { o.Command.FailsWith = "x" },
		"an earlier version of the script": func(o *gitbisect.Options) {
			f.Sh(f.Dir, "git clone -q . ../edited; echo true >../edited/t.sh")
			o.Range.Dir = f.Path("../edited")
		},
	} {
		other := options
		change(&other)
		_, err := gitbisect.Run(t.Context(), other)
		if f.WantError(err, words); !errors.Is(err, gitbisect.ErrOtherSearch) {
			t.Errorf("%v is not ErrOtherSearch", err)
		}
	}
	f.Sh(f.Dir, "git clone -q . ../clone; cp t.sh ../clone")
	options.Range.Dir, options.Budget = f.Path("../clone"), 0
	if resumed := wantCulprits(f, options, "c3"); resumed.Answers[0].Log != result.Answers[0].Log {
		t.Error("the first verdict was not kept")
	}
}

func TestEachKindOfSearchFindsItsCulprit(t *testing.T) {
	t.Parallel()
	const number = "$(git show BISECT_HEAD:n)"
	for name, c := range map[string]struct {
		test   string
		change func(*gitbisect.Options)
		want   []string
	}{
		"in place": {"test $(cat n) -lt 4", func(o *gitbisect.Options) { o.Mode = gitbisect.InPlace }, []string{"c4"}},
		"fix": {number + " -ge 3", func(o *gitbisect.Options) {
			o.Range.Fix, o.Range.Good, o.Range.Bad = true, nil, []string{"c1"}
		}, []string{"c3"}},
		"window": {number + " != 3", func(o *gitbisect.Options) { o.Range.Window, o.Range.Bad = true, []string{"c3"} }, []string{"c3"}},
		"skip":   {number + " -lt 4", func(o *gitbisect.Options) { o.Skip = []string{"c2..c3"} }, []string{"c3", "c4"}},
		"flaky":  {number + " -lt 4", func(o *gitbisect.Options) { o.Flaky = &cut.Noise{MissRate: new(0.1)} }, []string{"c4"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := gittest.New(t, numbered("5")+"echo edited >n")
			before, options := f.State(), search(f, shell("test "+strings.TrimPrefix(c.test, "test ")))
			options.Mode = gitbisect.NoCheckout
			c.change(&options)
			wantCulprits(f, options, c.want...)
			f.WantState(before)
		})
	}
}

func TestRunRefusesBeforeWritingAJournal(t *testing.T) {
	t.Parallel()
	f := gittest.New(t, numbered("2"))
	for words, change := range map[string]func(*gitbisect.Options){
		"cannot be negative":         func(o *gitbisect.Options) { o.Budget = -1 },
		"no way to check commits":    func(o *gitbisect.Options) { o.Mode = "elsewhere" },
		"has one checkout":           func(o *gitbisect.Options) { o.Mode, o.Jobs = gitbisect.InPlace, 2 },
		"only worktrees are given":   func(o *gitbisect.Options) { o.Mode, o.NoCarry = gitbisect.InPlace, true },
		"names no program":           func(o *gitbisect.Options) { o.Command.Args = nil },
		"there is no file or folder": func(o *gitbisect.Options) { o.Carry = []string{"absent"} },
		`"absent" names no commit`:   func(o *gitbisect.Options) { o.Skip = []string{"absent"} },
	} {
		options := search(f, shell("true"))
		change(&options)
		_, err := gitbisect.Run(t.Context(), options)
		f.WantError(err, words)
	}
	f.Sh(f.Dir, "test ! -e ../search.jsonl")
}

func TestWithoutAGoodCommitOneIsLookedFor(t *testing.T) {
	t.Parallel()
	f := gittest.New(t, numbered("40"))
	options := search(f, shell("test $(cat n) -lt 9"))
	options.Range.Good, options.Budget = nil, 4
	first, err := gitbisect.Run(t.Context(), options)
	if f.Check(err); first.Status != inquiry.Stopped || len(first.Origins) > 0 {
		t.Fatalf("after 4 tests, got %+v", first.Result)
	}
	options.Budget = 0
	if result := wantCulprits(f, options, "c9"); result.Tests > *result.WorstCase || result.Answers[3] != first.Answers[3] {
		t.Errorf("got %+v", result)
	}
}

func TestHintsAreTestedFirstAndTheSearchGoesOnInASubmodule(t *testing.T) {
	t.Parallel()
	f := gittest.New(t, `git init -q ../lib; (cd ../lib; `+strings.Replace(numbered("9"), "committer T", "committer L", 1)+`)
		`+numbered("30")+`git submodule -q add ../lib lib; git -C lib checkout -q c1; git commit -qam add
		git -C lib checkout -q c9; git commit -qam 'update the frobnicator'; git commit -q --allow-empty -m last`)
	options := search(f, shell("test ! -e lib/n || test $(cat lib/n) -lt 6"))
	options.Hints = []string{"frobnicator"}
	result := wantCulprits(f, options, "update the frobnicator")
	if m := result.Submodule; m == nil || m.Path != "lib" || len(m.Commits) != 1 || m.Commits[0].Subject != "c6" || result.Tests > 3+4 {
		t.Errorf("got %+v in %d tests", m, result.Tests)
	}
}
