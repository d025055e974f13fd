package git

import (
	"context"
	"slices"

	"github.com/sonde/sonde/command"
	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/gitbisect"
	"github.com/sonde/sonde/internal/phrase"
	"github.com/sonde/sonde/internal/schema"
)

// site is where commits are tested.
type site struct {
	problem   *problem
	checkouts *gitbisect.Checkouts // nil until Enter
	// inTable is nil until a table names commits.
	inTable func(revision string) (string, error)
	// misfits counts the commits that Screen has just skipped in a row.
	misfits int
}

func (s *site) FindInTable(revision string) (string, error) {
	if s.inTable == nil {
		s.inTable = s.problem.history.Finder(context.Background())
	}
	return s.inTable(revision)
}

func (s *site) Expand(revisions string) ([]string, error) {
	return s.problem.history.Expand(context.Background(), revisions)
}

func (s *site) Displaces() bool { return s.problem.mode() == gitbisect.InPlace }

func (s *site) Enter(context.Context) (err error) {
	p := s.problem
	options := gitbisect.CheckoutOptions{
		Mode: p.mode(), Jobs: p.Settings.Jobs, Manual: p.Who.Manual, Carry: p.Carry.Paths, NoCarry: p.Carry.None,
		Journal: p.Path, Spare: []string{p.Settings.Report, p.Settings.Output}, Notify: p.SayLine, Apply: p.patches(),
	}
	if p.ByCommand() {
		options.Command = p.Runnable()
	}
	if s.checkouts, err = p.history.Checkouts(options); err != nil || p.Who.Stdio {
		return err
	}
	carried, err := s.checkouts.Carried()
	if err != nil {
		return err
	}
	before := p.carried()
	same := slices.Equal(carried.Paths, before.Paths) && slices.Equal(carried.Left, before.Left)
	if !same || !p.Awaited { // an earlier run that handed out questions has said it
		p.SayNotes(carried.Summary())
	}
	if same {
		return nil
	}
	p.Carry.Outcome = schema.Carried{Paths: carried.Paths}
	for _, left := range carried.Left {
		p.Carry.Outcome.Left = append(p.Carry.Outcome.Left, schema.LeftBehind(left))
	}
	return p.RecordSettings()
}

// carried returns what worktrees got in the last run.
func (p *problem) carried() gitbisect.Carried {
	carried := gitbisect.Carried{Paths: p.Carry.Outcome.Paths}
	for _, left := range p.Carry.Outcome.Left {
		carried.Left = append(carried.Left, gitbisect.LeftBehind(left))
	}
	return carried
}

func (s *site) Leave(waiting bool) error {
	switch {
	case s.checkouts == nil:
		return nil
	case waiting:
		return s.checkouts.Keep()
	}
	return s.checkouts.Close()
}

func (s *site) Prepare(ctx context.Context, slot int, commit string) (command.Process, error) {
	return s.checkouts.Prepare(ctx, slot, commit)
}

func (s *site) present(question cut.Question) (string, error) {
	dir, err := s.checkouts.Present(context.Background(), question.Vertex)
	if dir == "" {
		return "", s.explainMisfit(question.Vertex, err)
	}
	s.misfits = 0
	if names := s.problem.Settings.PatchNames(); names != nil {
		return "It is checked out, with " + phrase.SomeOf(names, 5) + ", in " + dir, err
	}
	return "It is checked out in " + dir, err
}
