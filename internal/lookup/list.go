package lookup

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

// Summary is the part of a Listed that comes from the journal's contents.
type Summary struct {
	About, Unrestored string
	Progress          *inquiry.Progress
}

// First returns the first few searches. Each has to be replayed.
func First(ctx context.Context, journals Journals, most int) (List, error) {
	searches, err := store.Searches(ctx, journals.WhereBelongs)
	list := List{Searches: []Listed{}, Omitted: max(0, len(searches)-most)}
	for i, found := range searches[:len(searches)-list.Omitted] {
		summary, err := journals.Summarise(ctx, found.Journal)
		row := Listed{
			Journal: found.Journal, Folder: placeOf(found), Used: found.Used.UTC().Truncate(time.Second),
			Here: found.Here, Default: i == 0 && !found.Foreign,
			About: summary.About, Progress: summary.Progress, Unrestored: summary.Unrestored,
		}
		if err != nil {
			row.Error = err.Error()
		}
		list.Searches = append(list.Searches, row)
	}
	return list, err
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
