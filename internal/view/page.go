package view

import (
	"cmp"
	"slices"

	"github.com/sonde/sonde/internal/draw"
	"github.com/sonde/sonde/internal/failure"
)

// ForPage returns the result as the live page has it. That page opens logs itself,
// and shows the Illustration's table and plot whole.
func (d Doc) ForPage() Doc {
	return d.withoutLogs().rewrite(func(block Block) Block {
		if _, isPlot := block.(Plot); isPlot {
			return nil
		}
		return block
	})
}

// withoutLogs also leaves out the excerpts of the Illustration's table.
func (d Doc) withoutLogs() Doc {
	return d.rewrite(func(block Block) Block {
		switch b := block.(type) {
		case Note:
			if b.Log != "" {
				return nil
			}
		case Table:
			if b.Excerpt {
				return nil
			}
			b.Logs = nil
			return b
		}
		return block
	})
}

// ForReport returns the result for a page that is sent to others, and so names no folder of this machine.
func (d Doc) ForReport() Doc {
	return d.withoutLogs().rewrite(func(block Block) Block {
		switch b := block.(type) {
		case Sentence:
			b.Text = cmp.Or(b.InReport, b.Text)
			return b
		case Note:
			b.Text = cmp.Or(b.InReport, b.Text)
			if b.Journal != "" {
				b.Journal = "FILE"
			}
			return b
		case Output:
			b.Lines = slices.Clone(b.Lines)
			for i, line := range b.Lines {
				b.Lines[i] = failure.WithoutFolders(line)
			}
			return b
		}
		return block
	})
}

// rewrite returns the document with each block changed or, for nil, left out. It
// keeps only the breaks that still part something.
func (d Doc) rewrite(change func(Block) Block) (changed Doc) {
	parted := false
	for _, block := range d.Blocks {
		switch b := block.(type) {
		case Break:
			parted = len(changed.Blocks) > 0
			continue
		case Group:
			block = Group{b.Title, b.rewrite(change)}
		default:
			block = change(b)
		}
		if block == nil {
			continue
		}
		if parted {
			changed.Break()
		}
		changed.Add(block)
		parted = false
	}
	return changed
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
	// TakesNumbers marks a search on measurements, and Plot shows its runs, if there are any.
	TakesNumbers bool
	Plot         *draw.Plot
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
