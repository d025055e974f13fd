// Package lookup finds the user's searches: the one that a command means, and the list of all.
package lookup

import (
	"cmp"
	"context"
	"os"

	"github.com/sonde/sonde/internal/console"
	"github.com/sonde/sonde/internal/phrase"
	"github.com/sonde/sonde/internal/store"
	"github.com/sonde/sonde/internal/textio"
)

// Journals reads what only a kind of search can say of a journal. It takes no lock, and prints nothing.
type Journals interface {
	// WhereBelongs is a store.Describe.
	WhereBelongs(journal string) (folder string, history store.History)
	// Summarise replays a journal. With an error, it returns as much as it could read.
	Summarise(ctx context.Context, journal string) (Summary, error)
}

// Meant returns path or, if that is empty, the journal of the latest search that
// belongs where the user is. Failing that it takes the latest of all, but never
// another repository's to write to.
func Meant(ctx context.Context, c *console.Console, journals Journals, path string, toWrite bool) (string, error) {
	if path != "" {
		if _, err := os.Stat(path); err != nil {
			return "", textio.FileError(path, err)
		}
		return path, nil
	}
	searches, err := store.Searches(ctx, journals.WhereBelongs)
	if err != nil {
		return "", err
	}
	if len(searches) == 0 {
		return "", console.Refuse("no search has been started; start one, or name its journal with --journal FILE")
	}
	first := searches[0]
	switch {
	case first.Foreign && toWrite:
		return "", console.Refuse("no search belongs here, and the latest is that of %s; to use it all the same, add --journal %s\n"+
			"'sonde list' shows them all", placeOf(first), phrase.Command(first.Journal))
	case !first.Here:
		c.Say("no search belongs here; taking the latest, from %s", placeOf(first))
	}
	return first.Journal, nil
}

func placeOf(search store.Search) string {
	return cmp.Or(search.Repository, search.Folder, "an unknown folder")
}
