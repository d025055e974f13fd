package gitrepo

import (
	"context"
	"slices"
	"strings"

	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/internal/lazy"
)

// Hashes finds a range's commits by their hashes, whole or cut short, without a
// run of git for each.
type Hashes struct {
	sorted []string
	// refs holds the branches and tags whose names could pass for hashes.
	refs []string
}

var hashLike = lazy.Regexp(`^[0-9a-fA-F]{7,64}$`)

// Hashes indexes the commits of a History's graph.
func (r Repo) Hashes(ctx context.Context, graph *dag.Graph) *Hashes {
	h := &Hashes{}
	for v := range graph.Len() {
		h.sorted = append(h.sorted, graph.Name(v))
	}
	slices.Sort(h.sorted)
	refs, _ := r.Git(ctx, "for-each-ref", "--format=%(refname:lstrip=2)") // a journal can be read without its repository
	h.refs = slices.DeleteFunc(strings.Fields(refs), func(name string) bool { return !hashLike().MatchString(name) })
	return h
}

// Complete returns the full hash that some text begins, or "" if no commit of the
// range has it. Settled is false if only git can say what the text means.
func (h *Hashes) Complete(text string) (hash string, settled bool) {
	if !hashLike().MatchString(text) || slices.Contains(h.refs, text) {
		return "", false
	}
	text = strings.ToLower(text)
	at, _ := slices.BinarySearch(h.sorted, text)
	begins := func(at int) bool { return at < len(h.sorted) && strings.HasPrefix(h.sorted[at], text) }
	if !begins(at) {
		return "", true
	}
	return h.sorted[at], !begins(at + 1)
}
