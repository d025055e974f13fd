package session

import (
	"context"
	"fmt"
	"time"

	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/phrase"
	"github.com/sonde/sonde/internal/store"
	"github.com/sonde/sonde/internal/view"
)

// List is the user's searches, first those that belong where the user is.
type List struct {
	Searches []Listed `json:"searches"`
	// Omitted counts the older searches that are left out.
	Omitted int `json:"omitted"`
}

// Listed is one search of a List.
type Listed struct {
	Journal string    `json:"journal"`
	About   string    `json:"about"`
	Folder  string    `json:"folder"`
	Used    time.Time `json:"used"`
	// Here says that the search belongs where the user is, and Default that tell and resume take it.
	Here    bool `json:"here"`
	Default bool `json:"default"`
	// Progress is nil, and Error says why, if the journal cannot be read.
	Progress *inquiry.Progress `json:"progress"`
	Error    string            `json:"error,omitempty"`
	// Unrestored says that a killed search has left the checkout changed, and how to get it back.
	Unrestored string `json:"unrestored,omitempty"`
}

// List returns the first few searches. Each has to be replayed.
func (e *Engine) List(ctx context.Context, most int) (List, error) {
	searches, err := store.Searches(ctx, e.whereJournalBelongs)
	list := List{Searches: []Listed{}, Omitted: max(0, len(searches)-most)}
	for i, found := range searches[:len(searches)-list.Omitted] {
		row := Listed{
			Journal: found.Journal, Folder: placeOf(found), Used: found.Used.UTC().Truncate(time.Second),
			Here: found.Here, Default: i == 0 && !found.Foreign,
		}
		if err := row.read(ctx, e); err != nil {
			row.Error = err.Error()
		}
		list.Searches = append(list.Searches, row)
	}
	return list, err
}

func (row *Listed) read(ctx context.Context, e *Engine) error {
	s, err := e.readSearch(row.Journal)
	if err != nil {
		return err
	}
	row.About, row.Unrestored = s.Problem.About(), s.unrestored(ctx)
	session, err := s.replayed()
	if err == nil {
		row.Progress = new(session.Progress())
	}
	return err
}

// Describe implements view.Report.
func (l List) Describe(d *view.Doc) {
	if len(l.Searches) == 0 {
		d.Headline("No search has been started.")
		return
	}
	warned := map[string]bool{}
	for _, row := range l.Searches {
		mark, state := " ", "unreadable: "+row.Error
		if row.Default {
			mark = "*"
		}
		if row.Progress != nil {
			state = fmt.Sprintf("%s: %s, with %s", row.About, row.Progress.Status, phrase.Count(row.Progress.Answered, "answer"))
		}
		d.Finding("%s %s  %s", mark, row.Used.Local().Format("2006-01-02 15:04"), state)
		d.List("  in "+row.Folder, "  --journal "+phrase.Command(row.Journal))
		if row.Unrestored != "" && !warned[row.Folder] {
			warned[row.Folder] = true
			d.Warning("%s", row.Unrestored)
		}
	}
	if l.Omitted > 0 {
		d.Finding("and %d older; --all lists them", l.Omitted)
	}
	if l.Searches[0].Default {
		d.Break()
		d.Finding("Here, status, tell, undo and resume mean the one marked *.")
	}
}
