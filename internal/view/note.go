package view

import (
	"github.com/sonde/sonde/internal/phrase"
)

// Note is a remark below a result, often with the next step to take. In JSON it is one string.
type Note struct {
	Text string
	// InReport is as in a Sentence.
	InReport string
	// OnlyInJSON marks a note on something that the result's description says elsewhere.
	OnlyInJSON bool
	// Command holds the arguments of the sonde command that the text leads up to,
	// and Journal the search that it is for.
	Command []string
	Journal string
	// Log is the path of the log that the text leads up to.
	Log string
}

// Notes returns a note for each text.
func Notes(texts ...string) (notes []Note) {
	for _, text := range texts {
		notes = append(notes, Note{Text: text})
	}
	return notes
}

// CommandLine returns the note's command as it is typed, or "".
func (n Note) CommandLine() string {
	if n.Command == nil {
		return ""
	}
	words := append([]string{"sonde"}, n.Command...)
	if n.Journal != "" {
		words = append(words, "--journal", n.Journal)
	}
	return phrase.Command(words...)
}

// String returns the note as one line.
func (n Note) String() string {
	if end := n.CommandLine() + n.Log; end != "" {
		return n.Text + " " + end
	}
	return n.Text
}

// MarshalText implements encoding.TextMarshaler.
func (n Note) MarshalText() ([]byte, error) { return []byte(n.String()), nil }
