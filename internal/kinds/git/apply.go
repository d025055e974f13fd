package git

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/sonde/sonde/command"
	"github.com/sonde/sonde/gitbisect"
	"github.com/sonde/sonde/internal/checkout/patch"
	"github.com/sonde/sonde/internal/gitrepo"
	"github.com/sonde/sonde/internal/naming"
	"github.com/sonde/sonde/internal/phrase"
	"github.com/sonde/sonde/internal/schema"
)

// This file is about --apply.

// mostMisfits is how many commits in a row are skipped for a person. A patch that fits nowhere would otherwise be tried on all.
const mostMisfits = 20

// settleApply reads the patches that this run names, in place of any that the journal keeps.
func (p *problem) settleApply() error {
	if len(p.apply) > 0 {
		p.Settings.Patches = nil
	}
	for _, path := range p.apply {
		if path == "" {
			continue // so that resume can drop them all
		}
		diff, err := os.ReadFile(path)
		read := patch.Patch{Name: naming.Printable(filepath.Base(path)), Diff: diff}
		if err == nil {
			err = patch.Check(gitrepo.Repo{Dir: p.history.Dir}, read)
		}
		if err != nil {
			return fmt.Errorf("--apply: %w", err)
		}
		p.Settings.Patches = append(p.Settings.Patches, schema.Patch{Name: read.Name, Diff: diff, Path: path})
	}
	switch {
	case len(p.Settings.Patches) == 0:
	case p.mode() == gitbisect.InPlace:
		return errors.New("--apply never patches your own checkout; search without --in-place")
	case p.mode() == gitbisect.NoCheckout:
		return errors.New("--apply needs a checkout, and --no-checkout makes none")
	case p.Who.Stdio:
		return errors.New("--apply needs a checkout, and --stdio makes none")
	case p.Contexts:
		return errors.New("--apply needs a checkout, and --contexts 2 makes none")
	}
	return p.Protect(p.apply...)
}

func (p *problem) patches() (patches []gitbisect.Patch) {
	for _, kept := range p.Settings.Patches {
		patches = append(patches, gitbisect.Patch{Name: kept.Name, Diff: kept.Diff})
	}
	return patches
}

// Screen keeps a person from being asked about a commit that a patch does not fit. A command's test finds that out itself.
func (s *site) Screen(commit string) (reason string) {
	if s.checkouts == nil || s.problem.ByCommand() || s.misfits == mostMisfits {
		return ""
	}
	if skip, ok := errors.AsType[*command.SkipError](s.checkouts.CheckPatches(commit)); ok {
		s.misfits++
		return skip.Reason
	}
	s.misfits = 0
	return "" // any other error comes again with the checkout
}

// explainMisfit adds to the error of a checkout for a person, if Screen has given up on its commit.
func (s *site) explainMisfit(commit string, err error) error {
	if skip, ok := errors.AsType[*command.SkipError](err); ok {
		return fmt.Errorf("%w to %s, after %d such skips in a row:\n%s\ncheck the patch, or pass over such commits with --skip A..B",
			err, s.problem.commits.Title(commit), mostMisfits, skip.Detail)
	}
	return err
}

// noteApplied has a result say what commits were tested with.
func (p *problem) noteApplied(r *report) (notes []string) {
	if r.Applied = p.Settings.PatchNames(); len(r.Applied) == 0 {
		return nil
	}
	note, earlier := testedWith(r.Applied), 0
	for _, fact := range r.Answers {
		// The session itself tells of a command's earlier answers.
		if fact.Log == "" && !fact.Time.After(p.Settings.PreparedSince) {
			earlier++
		}
	}
	if earlier > 0 {
		note += fmt.Sprintf("; %s came before that", phrase.Count(earlier, "answer"))
	}
	return []string{note + "."}
}

func testedWith(patches []string) string {
	return "Commits are tested with " + phrase.SomeOf(patches, 5) + " applied, where they lack it"
}
