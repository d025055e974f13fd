// Package shortlist is the search that sorts a catalogue into acceptable and not:
// a cut of its dominance order, in which good means acceptable.
package shortlist

import (
	"encoding/json"

	"github.com/spf13/pflag"

	"github.com/sonde/sonde/catalogue"
	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/graphfile"
	"github.com/sonde/sonde/internal/console"
	"github.com/sonde/sonde/internal/cutsearch"
	"github.com/sonde/sonde/internal/draw"
	"github.com/sonde/sonde/internal/session"
	"github.com/sonde/sonde/journal"
)

// Kind is this kind of search.
var Kind = session.Kind{
	Commands: func(e *session.Engine) []*console.Command { return []*console.Command{shortlistCommand(e)} },
	Flags:    func(flags *pflag.FlagSet) { newProblem(&session.Search{}).Bind(flags) },
	Open:     open,
}

// problem is a catalogue with its dominance order.
type problem struct {
	*session.Search
	cuts      *cutsearch.Search
	catalogue *catalogue.Catalogue
}

func newProblem(s *session.Search) *problem {
	p := &problem{Search: s, cuts: &cutsearch.Search{Search: s, File: &graphfile.File{}}}
	p.cuts.Site, s.Problem = cutsearch.PlainSite{Search: p.cuts}, p
	return p
}

func (p *problem) graph() *dag.Graph { return p.cuts.File.Graph }

func open(s *session.Search, contents *journal.Contents) (_ session.Problem, err error) {
	if contents.Kind != kindShortlist {
		return nil, nil
	}
	p, stored := newProblem(s), record{}
	if err := session.Decode(s, &stored, &struct{}{}); err != nil {
		return nil, err
	}
	if p.cuts.File.Graph, p.catalogue, err = stored.build(); err != nil {
		return nil, s.Damaged(err)
	}
	return p, nil
}

func (p *problem) About() string { return p.From("a shortlist") }

func (p *problem) Record() session.Record {
	return session.Record{Kind: kindShortlist, Problem: func() ([]byte, error) { return json.Marshal(recordOf(p.graph(), p.catalogue)) }}
}

// Rejoin keeps to the journal's order of the rows, if that still holds. It may have proved less than can be.
func (p *problem) Rejoin(earlier session.Problem) bool {
	other, ok := earlier.(*problem)
	if !ok || !p.catalogue.Implies(p.graph(), other.catalogue, other.graph()) {
		return false
	}
	p.cuts.File, p.catalogue = other.cuts.File, other.catalogue
	return true
}

func (p *problem) Bind(flags *pflag.FlagSet) {
	flags.StringVarP(&p.Settings.Output, "output", "o", p.Settings.Output, "write the acceptable rows to `FILE`, as CSV")
}

func (*problem) Settle() error { return nil }

func (p *problem) Session() (*session.Session, error) {
	learner, err := p.cuts.Learner()
	if err != nil {
		return nil, err
	}
	w := words{cutsearch.VertexWords{Search: p.cuts}, p, learner}
	subject := p.cuts.Subject(learner, w)
	subject.Noun, subject.Extras = "question", session.Extras{
		Save: w.save, Illustrate: w.illustrate,
		Cut: func() *draw.Search { return &draw.Search{File: p.cuts.File, Result: new(learner.Result())} },
	}
	return session.New(p.Search, subject)
}
