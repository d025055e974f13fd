package git

import (
	"fmt"
	"strings"

	"github.com/sonde/sonde/internal/gitsearch"
	"github.com/sonde/sonde/internal/phrase"
	"github.com/sonde/sonde/internal/view"
)

// mostSuspects is how many commits a plan or a result lists as likely.
const mostSuspects = 5

// suspects are the commits that are likeliest by what they change, and by the failure.
type suspects struct {
	Suspects []gitsearch.Suspect `json:"suspects,omitempty"`
	// left says that they are of those that the tests leave open.
	left    bool
	commits *commitSite
}

func (c *commitSite) suspects() (s suspects) {
	if s.commits = c; c.search != nil {
		s.Suspects, s.left = c.search.Suspects(mostSuspects)
	}
	return s
}

func (s suspects) describeSuspects(d *view.Doc, heading string) {
	if s.Suspects == nil {
		return
	}
	var rows [][]string
	for _, suspect := range s.Suspects {
		rows = append(rows, []string{phrase.Percent(suspect.Chance), s.commits.Title(suspect.Hash), reasonOf(suspect)})
	}
	d.Break()
	d.Finding("%s", heading)
	d.Table(rows)
}

func reasonOf(suspect gitsearch.Suspect) string {
	var reasons []string
	if suspect.Words != nil {
		reasons = append(reasons, "matches "+strings.Join(suspect.Words, ", "))
	}
	if suspect.Change != "" {
		reasons = append(reasons, suspect.Change)
	}
	return strings.Join(reasons, "; ")
}

// rankOf says how suspect a commit was before any test, or is "" if all were alike.
func (s suspects) rankOf(hash string) string {
	if s.Suspects == nil {
		return ""
	}
	suspect, place, of := s.commits.search.Rank(hash)
	if place == 0 {
		return ""
	}
	return strings.TrimSuffix(fmt.Sprintf("no. %d of %d: %s", place, of, reasonOf(suspect)), ": ")
}
