// Package graphfile reads graphs from the files that tools write, and writes
// them for other tools. Every edge that it returns points the way a fault flows.
package graphfile

import (
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/sonde/sonde/internal/textio"
)

// Format names a file format.
type Format string

// The formats. Encode takes TSV, DOT, Mermaid, GraphML and JSON.
const (
	TSV     Format = "tsv"   // an edge or a lone vertex a line
	CSV     Format = "csv"   // any table of edges, xlsx included
	Pairs   Format = "pairs" // words taken two at a time, as by tsort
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
	// Header says whether a table's first row is one.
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
	d := &draft{File: text}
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
	case isTable:
		err = d.readEdgeList(format, options)
	case options.From != "" || options.To != "" || options.Header != nil:
		err = text.Errorf(0, "--from, --to and --header are for tables, and this is read as %s", format)
	case format == Pairs:
		err = d.readPairs()
	case format == DOT:
		err = d.readDOT()
	case format == Mermaid:
		err = d.readMermaid()
	case format == GraphML:
		err = d.readGraphML()
	case format == JSON, format == DBT:
		err = d.readJSON(format == DBT)
	case format == SWMM:
		err = d.readSWMM()
	default:
		err = fmt.Errorf("unknown format %q; use tsv, csv, xlsx, pairs, dot, mermaid, graphml, json, dbt or swmm", format)
	}
	if err != nil {
		return nil, err
	}
	return d.finish(options.Reverse)
}

var (
	jsonStart = regexp.MustCompile(`^\s*(\{\s*["}]|\[\s*[\[{"\]])`)
	xmlStart  = regexp.MustCompile(`^\s*<(\?xml|!--|!DOCTYPE|(\w+:)?graphml[\s>])`)
	// Log lines and comments may come before a graph.
	dotStart     = regexp.MustCompile(`(?im)^[ \t]*(/\*.*?\*/\s*)*((strict\s+)?(di)?graph\b\s*("(?:[^"\\\n]|\\.)*"|[^\s{}"]+)?(\s|//.*\n|/\*.*?\*/)*\{)`)
	mermaidStart = regexp.MustCompile(`(?m)^ *(flowchart(-elk)?( +(TB|TD|BT|LR|RL|[<>^v]))?|graph +(TB|TD|BT|LR|RL|[<>^v]))( *$| *;| +%%)`)
	bareMermaid  = regexp.MustCompile(`(?ms)^graph *;?$.*(--|==|\.-)>`)
	swmmSection  = regexp.MustCompile(`(?im)^\s*\[(TITLE|OPTIONS|JUNC\w*|OUTFALLS?|STORAGE|CONDUITS?)\]\s*(;.*)?$`)
)

// detect tells the format from the start of a file; "" means an edge list.
func detect(text *textio.File) Format {
	head := text.Text[:min(len(text.Text), 32<<10)]
	switch lower := strings.ToLower(head); {
	case text.IsWorkbook():
		return CSV
	case jsonStart.MatchString(head):
		return JSON
	case xmlStart.MatchString(head):
		return GraphML
	case strings.Contains(lower, "graph") && dotStart.MatchString(head):
		return DOT
	case (strings.Contains(head, "graph") || strings.Contains(head, "flowchart")) && (mermaidStart.MatchString(head) || bareMermaid.MatchString(head)):
		return Mermaid
	case strings.Contains(head, "]") && swmmSection.MatchString(head):
		return SWMM
	}
	return ""
}
