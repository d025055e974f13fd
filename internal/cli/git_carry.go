package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"github.com/sonde/sonde/internal/gitrepo"
)

// carrySettings adjust which of the user's own files worktrees get.
type carrySettings struct {
	gitrepo.Carry
	// Outcome is what they got in the last run. It is kept here so that the result can be shown later.
	Outcome gitrepo.Carried `json:"outcome,omitzero"`

	// given holds the paths of this run's flags, from the current folder.
	given []string
	// wasNone is what None was before this run's flags.
	wasNone bool
}

// bind declares the flags, with the present values as their defaults.
func (c *carrySettings) bind(flags *pflag.FlagSet) {
	c.wasNone = c.None
	flags.StringArrayVar(&c.given, "carry", nil, "give each worktree a copy of `PATH`, in place of the commit's own; may be repeated")
	flags.BoolVar(&c.None, "no-carry", c.None, "give worktrees none of your untracked and ignored files, but those of --carry")
}

// complete checks the flags against the other settings, once they are all known.
func (c *carrySettings) complete(s *search) error {
	switch {
	case len(c.given) == 0 && c.None == c.wasNone:
		return nil
	case s.settings.Checkout != gitrepo.Worktrees:
		return fmt.Errorf("--carry and --no-carry are for worktrees, and --%s uses none", s.settings.Checkout)
	case s.who.stdio:
		return errors.New("--carry and --no-carry are for worktrees, and --stdio uses none")
	case len(c.given) > 0:
		c.Paths = nil
	}
	for _, given := range c.given {
		path, err := s.problem.Git.CarryPath(given)
		if err != nil {
			return fmt.Errorf("--carry: %w", err)
		}
		c.Paths = append(c.Paths, path)
	}
	return nil
}

// surveyInputs decides what worktrees get, and says so unless an earlier run has handed out the same.
func (g *gitSite) surveyInputs() error {
	s := g.search
	if s.who.stdio {
		return nil
	}
	carried, err := g.workspace.Survey(g.scripts)
	if err != nil {
		return err
	}
	known := &s.settings.Carry.Outcome
	same := slices.Equal(carried.Paths, known.Paths) && slices.Equal(carried.Left, known.Left)
	if !same || !s.awaited {
		s.sayNotes(carried.Summary())
	}
	if *known = carried; same || s.writer == nil {
		return nil
	}
	settings, err := json.Marshal(s.settings)
	if err != nil {
		return err
	}
	return s.writer.Configure(settings)
}

// checkoutReport is what a result says of the checkouts in which tests ran.
type checkoutReport struct{ gitrepo.Carried }

// describeCheckouts returns what a result says of the checkouts, as data and as notes.
func (g *gitSite) describeCheckouts() (checkoutReport, []string) {
	carried := g.search.settings.Carry.Outcome
	return checkoutReport{carried}, carried.Summary()
}
