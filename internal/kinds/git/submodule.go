package git

import (
	"context"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/gitbisect"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/phrase"
	"github.com/sonde/sonde/internal/view"
)

// submodule is what a search has found in the submodule that is all that its culprit moves.
type submodule struct {
	Path    string             `json:"path"`
	From    string             `json:"from"`
	To      string             `json:"to"`
	Origins []cut.Origin       `json:"origins"`
	Commits []gitbisect.Commit `json:"commits,omitempty"`

	result cut.Result
}

// addSubmodule adds what was found inside a submodule, or why nothing was looked for.
func (r *report) addSubmodule(c *commitSite) {
	module, result := c.search.Inside()
	if module == nil {
		if why := c.search.Unexplored(context.Background()); why != "" {
			r.Notes = append(r.Notes, view.Note{Text: why})
		}
		return
	}
	r.Submodule = &submodule{module.Path, module.From, module.To, result.Origins, c.commitsOf(result.Origins), result}
	r.AddFailures(result.Origins)
}

func (r *report) describeSubmodule(d *view.Doc) {
	m := r.Submodule
	if m == nil {
		return
	}
	d.Finding("That commit only moves the submodule %s, from %.12s to %.12s.", m.Path, m.From, m.To)
	if promised := m.result.WorstCase; promised != nil {
		d.Finding("The search inside it has added %s, and %d to the promise.", phrase.Count(m.result.Tests, "test"), *promised)
	}
	for _, origin := range m.Origins {
		r.AddOrigin(d, origin)
	}
	switch {
	case len(m.Origins) > 0:
	case m.result.Conflict != nil:
		d.Warning("Inside it nothing is blamed, since the answers contradict each other: %s.", m.result.Conflict)
	case m.result.Obstacle != "":
		d.Warning("Inside it nothing is blamed: %s.", m.result.Obstacle)
	case m.result.Status == inquiry.Stopped:
		d.Finding("The search inside it is not finished.")
	default:
		d.Finding("No origin was found inside it.")
	}
}
