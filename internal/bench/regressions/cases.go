package main

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/sonde/sonde/internal/gitrepo"
	"github.com/sonde/sonde/internal/textio"
)

// revisions names a fault's range, its culprit, and the commit that mended it.
type revisions struct{ good, bad, culprit, fix string }

// regression is a fault whose culprit the message of its fix names.
type regression struct {
	*span
	culprit string
	// hint holds the lines that the fix added to the tests, which stand for the failing test that a user has.
	hint, wrongHint string
	gitTests        int
}

// project is a repository with its regressions.
type project struct {
	name  string
	repo  gitrepo.Repo
	cases []*regression
}

const (
	// stretch is how many commits of the main line a mined range has, and mostMined how many regressions a project gives.
	stretch, mostMined = 256, 100
)

var blame = regexp.MustCompile(`(?im)(?:^fixes:|regress\w* (?:in|from|by|since)|(?:introduced|broken) (?:in|by|since))` +
	`[^\n]{0,20}?\b([0-9a-f]{7,40})\b`)

// mine finds a project's latest regressions. The main line is cut into stretches, and each is searched in the one that holds it.
func (p *project) mine(ctx context.Context) (mined []revisions, err error) {
	listing, err := p.repo.Git(ctx, "rev-list", "--first-parent", "HEAD")
	if err != nil {
		return nil, err
	}
	line, unblamed := strings.Fields(listing), map[string]revisions{}
	for i := 0; i+stretch < len(line); i += stretch {
		if listing, err = p.repo.Git(ctx, "rev-list", line[i], "^"+line[i+stretch]); err != nil {
			return nil, err
		}
		for hash := range strings.FieldsSeq(listing) {
			unblamed[hash] = revisions{good: line[i+stretch], bad: line[i], culprit: hash}
		}
	}
	log, err := p.repo.Git(ctx, "log", "-z", "--no-merges", "--format=%H%n%B")
	for _, entry := range gitrepo.Fields(log) {
		fix, message, _ := strings.Cut(entry, "\n")
		named := blame.FindStringSubmatch(message)
		if named == nil || len(mined) == mostMined {
			continue
		}
		culprit, _ := p.repo.Resolve(ctx, named[1]) // it may be no commit
		if found, ok := unblamed[culprit]; ok {
			found.fix = fix
			mined = append(mined, found)
			delete(unblamed, culprit)
		}
	}
	return mined, err
}

// add reads a regression. Spans holds the ranges that have been read, by their ends.
func (p *project) add(ctx context.Context, named revisions, spans map[[2]string]*span) (err error) {
	for _, revision := range []*string{&named.good, &named.bad, &named.culprit} {
		if *revision, err = p.repo.Resolve(ctx, *revision); err != nil {
			return err
		}
	}
	ends := [2]string{named.good, named.bad}
	if spans[ends] == nil {
		if spans[ends], err = readSpan(ctx, p.repo, named.good, named.bad); err != nil {
			return err
		}
	}
	c := &regression{span: spans[ends], culprit: named.culprit}
	if !slices.Contains(c.hashes, c.culprit) {
		return fmt.Errorf("%.12s is not in %.12s..%.12s", c.culprit, named.good, named.bad)
	}
	patch, err := p.repo.Git(ctx, "show", "--format=", "--unified=0", named.fix, "--", "t", "test", "tests")
	for line := range strings.Lines(patch) {
		if added, ok := strings.CutPrefix(line, "+"); ok && !strings.HasPrefix(added, "++") {
			c.hint += added
		}
	}
	p.cases = append(p.cases, c)
	return err
}

// readCases returns the regressions in a table, by project.
func readCases(path string) (map[string][]revisions, error) {
	file, err := textio.Open(path)
	if err != nil {
		return nil, err
	}
	table, err := file.Table("repository", "good", "bad", "culprit", "fix")
	if err != nil {
		return nil, err
	}
	listed := map[string][]revisions{}
	for _, row := range table.Rows {
		cell := func(heading string) string { return row.Cell(table.Header.Named(heading)) }
		listed[cell("repository")] = append(listed[cell("repository")], revisions{cell("good"), cell("bad"), cell("culprit"), cell("fix")})
	}
	return listed, nil
}

// loadProject takes an argument of the form NAME=FOLDER. A project's regressions are those
// that are listed for it or, if none is, mined.
func loadProject(ctx context.Context, argument string, listed map[string][]revisions) (_ *project, err error) {
	name, folder, ok := strings.Cut(argument, "=")
	if !ok {
		return nil, fmt.Errorf("%q is not of the form NAME=FOLDER", argument)
	}
	if folder, err = filepath.Abs(folder); err != nil {
		return nil, err
	}
	p, cases, spans := &project{name: name, repo: gitrepo.Repo{Dir: folder}}, listed[name], map[[2]string]*span{}
	if cases == nil {
		cases, err = p.mine(ctx)
	}
	for i := 0; err == nil && i < len(cases); i++ {
		err = p.add(ctx, cases[i], spans)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return p, nil
}
