package suspects

import (
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/sonde/sonde/internal/gitrepo"
	"github.com/sonde/sonde/internal/lazy"
	"github.com/sonde/sonde/internal/phrase"
)

// part is a part of a commit in which words are looked for.
type part int

const (
	whole part = iota
	subject
	codePaths
	codeLines
	parts
)

// commit is what is kept of one.
type commit struct {
	merge bool
	// moves counts the submodules among its files.
	moves int
	// reworks and tidies are what its subject says of it.
	reworks, tidies bool
	messageLength   int
	files, lines    [roles]int
	size
	// terms holds each part's, sorted and distinct.
	terms [parts][]term
}

// size measures a change of code, without comments and lines that only moved.
type size struct {
	// words counts those that it adds or removes, each once, and branches the new lines that decide or leave.
	words, hunks, branches int
}

var (
	reworkWords = lazy.Regexp(`refactor|rework|simplif|convert|rewrite|replace|\buse\b|switch|unif|port\b`)
	tidyWords   = lazy.Regexp(`typo|spelling|comment|whitespace|format|style|renam|warning|unused|clean.?up|tidy|const\b|` +
		`lint|indent|wording|copyright`)
)

func digest(read gitrepo.Commit) commit {
	title, _, _ := strings.Cut(read.Message, "\n")
	lower := strings.ToLower(title)
	c := commit{merge: read.Merge, reworks: reworkWords().MatchString(lower), tidies: tidyWords().MatchString(lower)}
	c.messageLength = len(read.Message)
	c.index(subject, title)
	c.index(whole, read.Message[len(title):])
	change := netChange{lines: map[string]int{}, words: map[term]int{}}
	for _, file := range read.Files {
		role := roleOf(file.Path)
		if c.files[role]++; file.Submodule {
			c.moves++
		}
		c.lines[role] += len(file.Added) + len(file.Removed)
		inPath, inLines := codePaths, codeLines
		if role == test || role == prose {
			inPath, inLines = whole, whole
		}
		c.index(inPath, strings.TrimSuffix(file.Path, path.Ext(file.Path)))
		c.index(whole, file.Functions...)
		for sign, lines := range map[int][]string{1: file.Added, -1: file.Removed} {
			for _, line := range lines {
				from := len(c.terms[inLines])
				if c.index(inLines, line); role == code {
					change.add(line, c.terms[inLines][from:], sign)
				}
			}
		}
		switch {
		case role != code:
		case len(file.Added)+len(file.Removed) == 0 || file.Submodule:
			c.size = size{c.words + unseenFile.words, c.hunks + unseenFile.hunks, c.branches + unseenFile.branches}
		default:
			c.hunks += len(file.Functions)
		}
	}
	words, branches := change.count()
	c.words, c.branches = c.words+words, c.branches+branches
	for p := parts - 1; p >= whole; p-- {
		slices.Sort(c.terms[p])
		if c.terms[p] = slices.Clone(slices.Compact(c.terms[p])); p != whole {
			c.terms[whole] = append(c.terms[whole], c.terms[p]...)
		}
	}
	return c
}

func (c *commit) index(p part, texts ...string) {
	for _, text := range texts {
		eachWord(text, func(word []byte, _ string) { c.terms[p] = append(c.terms[p], termOf(word)) })
	}
}

// netChange counts lines of code and their words, added less removed.
type netChange struct {
	lines map[string]int
	words map[term]int
}

func startsWithAny(line string, starts ...string) bool {
	return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(line, start) })
}

func (n netChange) add(line string, words []term, sign int) {
	if len(line) < 3 || startsWithAny(line, "//", "/*", "* ", "# ") {
		return
	}
	if startsWithAny(strings.TrimLeft(line, "} "), "if", "el", "return", "for", "while") ||
		strings.Contains(line, "&&") || strings.Contains(line, "||") {
		n.lines[strings.ReplaceAll(line, " ", "")] += sign
	}
	for _, word := range words {
		n.words[word] += sign
	}
}

func (n netChange) count() (words, branches int) {
	for _, net := range n.words {
		if net != 0 {
			words++
		}
	}
	for _, net := range n.lines {
		if net > 0 {
			branches++
		}
	}
	return words, branches
}

// features returns what Model.Change multiplies.
func (c *commit) features() []float64 {
	log := func(count int) float64 { return math.Log1p(float64(count)) }
	is := func(holds bool) float64 {
		if holds {
			return 1
		}
		return 0
	}
	return []float64{
		log(c.words), log(c.hunks), log(c.branches), log(c.messageLength), log(c.lines[build]), log(c.lines[test]),
		is(c.files[code] == 0), is(c.files[code]+c.files[build]+c.files[sideline] == 0), is(c.merge), is(c.reworks), is(c.tidies),
	}
}

// Change says in a few words what a commit changes, or returns "" if that is not known.
func (r *Range) Change(commit int) string {
	c := &r.commits[commit]
	if c.moves > 0 && c.moves >= c.files[code] {
		return "moves " + phrase.Count(c.moves, "submodule")
	}
	for role, name := range [roles]string{code: "code", build: "build", sideline: "tooling", test: "test", prose: "documentation"} {
		switch files := phrase.Count(c.files[role], name+" file"); {
		case c.lines[role] > 0:
			return fmt.Sprintf("changes %s in %s", phrase.Count(c.lines[role], "line"), files)
		case c.files[role] > 0:
			return "changes " + files
		}
	}
	return ""
}
