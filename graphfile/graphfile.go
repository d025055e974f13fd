// Package graphfile reads graphs from files.
package graphfile

import (
	"strings"

	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/internal/textio"
)

// File is a graph with what its file says of the vertices.
type File struct {
	Graph *dag.Graph `json:"graph"`
}

// Read reads the graph at path, or on standard input if path is "-".
func Read(path string) (*File, error) {
	text, err := textio.Open(path)
	if err != nil {
		return nil, err
	}
	graph, err := readPlain(text)
	if err != nil {
		return nil, err
	}
	return &File{Graph: graph}, nil
}

// readPlain reads one edge, or one lone vertex, a line. Tabs separate the names
// if the file has any, so that names may hold spaces.
func readPlain(text *textio.File) (*dag.Graph, error) {
	var builder dag.Builder
	separator := " "
	if strings.Contains(text.Text, "\t") {
		separator = "\t"
	}
	var names []string
	for number, line := range text.Lines() {
		names = names[:0]
		for name := range strings.SplitSeq(line, separator) {
			if name = strings.TrimSpace(name); name != "" {
				names = append(names, name)
			}
		}
		switch len(names) {
		case 0:
		case 1:
			builder.Vertex(names[0])
		case 2:
			builder.Edge(names[0], names[1])
		default:
			return nil, text.Errorf(number, "%d names on a line; write \"from to\", with a tab between names that hold spaces", len(names))
		}
		if err := builder.Err(); err != nil {
			return nil, text.Errorf(number, "%w", err)
		}
	}
	return builder.Graph()
}
