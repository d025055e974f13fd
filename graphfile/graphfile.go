// Package graphfile reads graphs from the files that tools write, and writes
// them for other tools. Every edge that it returns points the way a fault flows.
package graphfile

import (
	"fmt"
	"io"

	"github.com/sonde/sonde/graphfile/internal/dot"
	"github.com/sonde/sonde/graphfile/internal/draft"
	"github.com/sonde/sonde/graphfile/internal/edgelist"
	"github.com/sonde/sonde/graphfile/internal/graphml"
	"github.com/sonde/sonde/graphfile/internal/jsongraph"
	"github.com/sonde/sonde/graphfile/internal/mermaid"
	"github.com/sonde/sonde/graphfile/internal/swmm"
	"github.com/sonde/sonde/internal/textio"
)

// Format names a file format.
type Format string

// The formats. Encode takes TSV, DOT, Mermaid, GraphML and JSON.
const (
	TSV     Format = "tsv"   // an edge or a lone vertex a line
	CSV     Format = "csv"   // any table of edges, xlsx included
	Pairs   Format = "pairs" // words taken two at a time, as by tsort
	List    Format = "list"  // a name a line, each downstream of the one before; it is never detected
	DOT     Format = "dot"
	Mermaid Format = "mermaid"
	GraphML Format = "graphml"
	JSON    Format = "json" // node-link
	DBT     Format = "dbt"  // manifest.json
	SWMM    Format = "swmm" // EPA SWMM .inp
)

// Options override what Read would work out from a file's content.
type Options struct {
	Format Format
	// Reverse says whether to turn round the edges as they are written.
	Reverse *bool
	// From and To choose a table's columns, by heading or by number from 1.
	From, To string
	// Header says whether a table's or a list's first row is one.
	Header *bool
}

// Read reads the graph at path, or on standard input if path is "-". An error
// names the file and, where it can, the line.
func Read(path string, options Options) (*File, error) {
	text, err := textio.Open(path)
	if err != nil {
		return nil, err
	}
	return parse(text, options)
}

// Decode is Read for a stream, which errors call by name.
func Decode(name string, source io.Reader, options Options) (*File, error) {
	text, err := textio.Read(name, source)
	if err != nil {
		return nil, err
	}
	return parse(text, options)
}

func parse(text *textio.File, options Options) (*File, error) {
	d := &draft.Draft{File: text}
	format := options.Format
	if format == "" {
		format = detect(text)
	}
	var err error
	switch isTable := format == "" || format == TSV || format == CSV || format == "xlsx"; {
	case format == "xlsx" && !text.IsWorkbook():
		err = text.Errorf(0, "this is not a workbook, so it cannot be read as xlsx")
	case text.IsWorkbook() && format != CSV && format != "xlsx":
		err = text.Errorf(0, "this is a workbook, so it cannot be read as %s", format)
	case format == List:
		return readList(d, options)
	case isTable:
		err = edgelist.Read(d, edgelist.Options{
			Tabs: format == TSV, Guess: format == "", From: options.From, To: options.To, Header: options.Header,
		})
	case options.From != "" || options.To != "" || options.Header != nil:
		err = text.Errorf(0, "--from, --to and --header are for tables, and this is read as %s", format)
	case format == Pairs:
		err = edgelist.ReadPairs(d)
	case format == DOT:
		err = dot.Read(d)
	case format == Mermaid:
		err = mermaid.Read(d)
	case format == GraphML:
		err = graphml.Read(d)
	case format == JSON, format == DBT:
		err = jsongraph.Read(d, format == DBT)
	case format == SWMM:
		err = swmm.Read(d)
	default:
		err = fmt.Errorf("unknown format %q; use tsv, csv, xlsx, pairs, list, dot, mermaid, graphml, json, dbt or swmm", format)
	}
	if err != nil {
		return nil, err
	}
	return fileOf(d, nil, options.Reverse)
}

// detect tells the format from the start of a file; "" means an edge list.
func detect(text *textio.File) Format {
	switch head := text.Text[:min(len(text.Text), 32<<10)]; {
	case text.IsWorkbook():
		return CSV
	case jsongraph.Detect(head):
		return JSON
	case graphml.Detect(head):
		return GraphML
	case dot.Detect(head):
		return DOT
	case mermaid.Detect(head):
		return Mermaid
	case swmm.Detect(head):
		return SWMM
	}
	return ""
}
