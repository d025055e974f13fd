// Package graph is the searches of a graph from a file: `sonde cut find`, its
// plan, and `sonde cut predict`.
package graph

import (
	"cmp"
	"encoding/json"

	"github.com/spf13/pflag"

	"github.com/sonde/sonde/internal/console"
	"github.com/sonde/sonde/internal/cutsearch"
	"github.com/sonde/sonde/internal/schema"
	"github.com/sonde/sonde/internal/session"
	"github.com/sonde/sonde/journal"
)

// Kind is this kind of search.
var Kind = session.Kind{
	Commands: func(e *session.Engine) []*console.Command {
		return []*console.Command{findCommand(e), planCommand(e), predictCommand(e)}
	},
	Flags: func(flags *pflag.FlagSet) { newProblem(&session.Search{}).Bind(flags) },
	Open:  open,
}

// problem is a search of a graph from a file.
type problem struct {
	*cutsearch.Search
	// run is the part of the search that every kind has.
	run *session.Search
	redrawing
	// predicts says that it follows a stream, and asks nothing.
	predicts bool
}

func newProblem(s *session.Search) *problem {
	p := &problem{Search: &cutsearch.Search{Search: s}, run: s}
	p.Site, s.Problem = cutsearch.PlainSite{Search: p.Search}, p
	return p
}

func open(s *session.Search, contents *journal.Contents) (_ session.Problem, err error) {
	if !schema.IsCut(contents.Kind) && contents.Kind != kindPredict {
		return nil, nil
	}
	p, stored := newProblem(s), record{}
	p.Contexts, p.predicts = contents.Kind == schema.KindContexts, contents.Kind == kindPredict
	var settings struct {
		schema.CutSettings
		redrawing
	}
	if err := session.Decode(s, &stored, &settings); err != nil {
		return nil, err
	}
	p.CutSettings, p.redrawing = settings.CutSettings, settings.redrawing
	if p.Picture != nil {
		stored.picture = *p.Picture
	}
	if p.File, err = stored.build(); err != nil {
		return nil, s.Damaged(err)
	}
	return p, s.DamagedSettings(cmp.Or(p.Cut.Check(p.File.Graph), p.CheckKind(contents.Kind)))
}

func (p *problem) About() string {
	if p.predicts {
		return p.From("predictions")
	}
	return p.From("a graph")
}

func (p *problem) Record() session.Record {
	r := session.Record{
		Kind: p.KindName(), Choosing: session.ObjectOf(p.CutSettings), Other: session.ObjectOf(p.redrawing),
		Problem: func() ([]byte, error) { return json.Marshal(recordOf(p.File)) },
	}
	if p.predicts {
		r.Kind = kindPredict
	}
	return r
}

func (p *problem) Rejoin(earlier session.Problem) bool {
	other, ok := earlier.(*problem)
	if !ok {
		return false
	}
	now, before := recordOf(p.File), recordOf(other.File)
	if !now.equal(before) || !p.RejoinMeasure(other.Search) {
		return false
	}
	p.redrawing = other.redrawing
	if !now.picture.equal(before.picture) {
		p.Say("the graph's coordinates or titles have changed; pictures now show the new ones")
		p.Picture = &now.picture
	}
	return true
}

func (p *problem) Bind(flags *pflag.FlagSet) {
	if !p.predicts {
		p.Search.Bind(flags)
	}
}

func (p *problem) Settle() error {
	if !p.predicts {
		return p.Search.Settle()
	}
	if len(p.Who.Command) > 0 {
		return console.Refuse("predictions follow standard input, and run no command")
	}
	return p.RefuseIdle(
		console.Idle("stdio manual web budget cost seed strategy jobs", true, "does not apply to predictions, which follow standard input"))
}

func (p *problem) Session() (*session.Session, error) {
	if p.predicts {
		return p.predictSession()
	}
	return p.Search.Session(cutsearch.Wording{}, nil, nil)
}
