package cli

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/store"
)

// mostListed is how many searches are listed without --all. Each has to be replayed.
const mostListed = 20

type listReport struct {
	Searches []listed `json:"searches"`
	// Omitted counts the older searches that --all would add.
	Omitted int `json:"omitted"`
}

type listed struct {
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
}

func (a *app) listCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "list", Short: "List your searches, first those that belong where you are",
		Example: "  sonde list\n  sonde list --all --json", Args: expect(),
	}
	all := command.Flags().Bool("all", false, fmt.Sprintf("list more than the first %d", mostListed))
	command.RunE = func(command *cobra.Command, _ []string) error {
		searches, err := store.Searches(command.Context(), a.whereJournalBelongs)
		if err != nil {
			return err
		}
		r := listReport{Searches: []listed{}}
		if !*all && len(searches) > mostListed {
			searches, r.Omitted = searches[:mostListed], len(searches)-mostListed
		}
		for i, found := range searches {
			row := listed{
				Journal: found.Journal, Folder: placeOf(found), Used: found.Used.UTC().Truncate(time.Second),
				Here: found.Here, Default: i == 0 && !found.Foreign,
			}
			if err := row.read(a); err != nil {
				row.Error = err.Error()
			}
			r.Searches = append(r.Searches, row)
		}
		return a.show(r)
	}
	return command
}

func (row *listed) read(a *app) error {
	s, err := a.readSearch(row.Journal)
	if err != nil {
		return err
	}
	row.About = s.about()
	session, err := s.session()
	if err != nil {
		return err
	}
	progress, err := session.progress()
	if err == nil {
		row.Progress = &progress
	}
	return err
}

func (r listReport) print(p *printer) {
	if len(r.Searches) == 0 {
		p.line("No search has been started.")
		return
	}
	for _, row := range r.Searches {
		mark, state := " ", "unreadable: "+row.Error
		if row.Default {
			mark = "*"
		}
		if row.Progress != nil {
			state = fmt.Sprintf("%s: %s, with %s", row.About, row.Progress.Status, count(row.Progress.Answered, "answer"))
		}
		p.line("%s %s  %s\n    in %s\n    --journal %s", mark, row.Used.Local().Format("2006-01-02 15:04"), state, row.Folder, commandLine(row.Journal))
	}
	if r.Omitted > 0 {
		p.line("and %d older; --all lists them", r.Omitted)
	}
	if r.Searches[0].Default {
		p.line("\nHere, status, tell, undo and resume mean the one marked *.")
	}
}
