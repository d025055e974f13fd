package suspects

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/sonde/sonde/internal/gitrepo"
)

func rangeOf(commits ...gitrepo.Commit) *Range {
	r := &Range{}
	for _, c := range commits {
		r.commits = append(r.commits, digest(c))
	}
	r.measure()
	return r
}

func adding(message, path string, lines ...string) gitrepo.Commit {
	return gitrepo.Commit{Message: message, Files: []gitrepo.FileChange{{Path: path, Added: lines, Functions: []string{""}}}}
}

var sample = rangeOf(
	adding("net: rework the retries", "src/net.c", "if (retries > limit) return give_up(socket);", "while (busy) wait(socket);"),
	adding("parse headers lazily", "src/http.c", "parseHeaders(reply);"),
	adding("add a test", "tests/http_test.c", "check(reply);"),
	adding("fix a typo", "docs/guide.md", "The retries are limited."),
	gitrepo.Commit{Message: "Merge branch 'side'", Merge: true},
)

func TestCodeIsMoreSuspectThanTestsDocsAndMerges(t *testing.T) {
	chances, total := Fitted.Chances(sample, nil), 0.0
	for _, chance := range chances {
		total += chance
	}
	if math.Abs(total-1) > 1e-9 || chances[0] <= chances[1] || chances[1] <= slices.Max(chances[2:]) || slices.Min(chances) < evenShare/5 {
		t.Errorf("got %.3f", chances)
	}
	if got := sample.Change(0) + "; " + sample.Change(3); got != "changes 2 lines in 1 code file; changes 1 line in 1 documentation file" {
		t.Errorf("got %q", got)
	}
}

func TestAHintRaisesItsCommitAndLowersNoOtherByMuch(t *testing.T) {
	before := Fitted.Chances(sample, nil)
	for _, hint := range []Hint{{Stated: "--parse-header crashes"}, {Found: "panic in parse_header()"}} {
		match := sample.Match(hint)
		after := Fitted.Chances(sample, match)
		if after[1] != slices.Max(after) || !strings.Contains(strings.Join(match.Words(1, 2), " "), "header") {
			t.Errorf("%+v: got %.3f, by %q", hint, after, match.Words(1, 2))
		}
		for i := range after {
			if after[i] < misleadingShare*before[i] {
				t.Errorf("%+v: commit %d fell from %.3f to %.3f", hint, i, before[i], after[i])
			}
		}
	}
	if sample.Match(Hint{Stated: "the test fails: zebra"}) != nil {
		t.Error("words that any test has were matched")
	}
}

func TestNamesAreSplitIntoStems(t *testing.T) {
	for text, want := range map[string]string{
		"parseHTTPHeaders":     "pars http header parshttpheader",
		"--max-retries=3 URLs": "max retri maxretri url",
		"größe 0xdeadbeef a":   "größ",
	} {
		var words []string
		if eachWord(text, func(word []byte, _ string) { words = append(words, string(word)) }); strings.Join(words, " ") != want {
			t.Errorf("%s: got %q, want %q", text, words, want)
		}
	}
}

func TestAFilesRoleFollowsCommonConventions(t *testing.T) {
	for want, files := range [roles]string{
		code:     "src/main.rs lib/contest.py latest.go",
		build:    "Makefile src/CMakeLists.txt package-lock.json Cargo.toml",
		sideline: ".github/workflows/ci.yml examples/demo.c",
		test:     "pkg/a_test.go t/basic.sh src/a.spec.ts",
		prose:    "README.md docs/Makefile man/tool.1 CHANGELOG",
	} {
		for file := range strings.FieldsSeq(files) {
			if got := roleOf(file); got != role(want) {
				t.Errorf("%s: got role %d, want %d", file, got, want)
			}
		}
	}
}

func FuzzWords(f *testing.F) {
	f.Add("parseHTTP_x--y É\xff")
	f.Fuzz(func(t *testing.T, text string) {
		eachWord(text, func(word []byte, written string) {
			if len(word) > longestWord || !strings.Contains(text, written) {
				t.Errorf("got %q, written as %q", word, written)
			}
		})
	})
}
