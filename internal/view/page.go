package view

import (
	"slices"

	"github.com/sonde/sonde/internal/draw"
	"github.com/sonde/sonde/internal/failure"
)

// ForPage returns the result as a page has it. A page may be passed on, so it
// names no folder of this machine; and it needs no excerpt of a table that it shows whole.
func (d Doc) ForPage() (page Doc) {
	for _, block := range d.Blocks {
		switch b := block.(type) {
		case Note:
			b.Journal = ""
			if b.Log == "" {
				page.Add(b)
			}
		case Table:
			b.Logs = nil
			if !b.Excerpt {
				page.Add(b)
			}
		case Output:
			b.Lines = slices.Clone(b.Lines)
			for i, line := range b.Lines {
				b.Lines[i] = failure.WithoutFolders(line)
			}
			page.Add(b)
		case Group:
			page.Add(Group{b.Title, b.ForPage()})
		default:
			page.Add(b)
		}
	}
	return page
}

// MostRows is how much of a catalogue a page shows.
const MostRows = 200

// Illustration is what a page shows of a search beside its questions and result.
type Illustration struct {
	// Title is the question that the search answers.
	Title string
	// Findings holds what is known so far, in sentences.
	Findings []string
	// Graph is the graph of a search for a cut, and Picture draws what any other has found.
	Graph   *draw.Search
	Picture func() *draw.Picture
	// The rest is for a search that asks no more. Table starts with its header.
	Best     []Field
	Table    [][]string
	Download *Download
}

// Download is a file to save.
type Download struct {
	Name string `json:"name"`
	Text string `json:"text"`
}
