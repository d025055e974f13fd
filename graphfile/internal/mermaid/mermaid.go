// Package mermaid reads and writes Mermaid flowcharts.
package mermaid

import (
	"fmt"
	"html"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sonde/sonde/graphfile/internal/draft"
	"github.com/sonde/sonde/internal/lazy"
)

type reader struct {
	*draft.Draft
	rest string
}

var (
	headerPattern  = lazy.Regexp(`(?m)^[ \t]*(flowchart(-elk)?|graph)\b([ \t]+(TB|TD|BT|LR|RL|[<>^v])\b)?`)
	settingPattern = lazy.Regexp(`^(?:(?:style|classDef|class|linkStyle|click|direction)[ \t]+\w(?:"[^"]*"|[^;\n])*|` +
		`acc(?:Title|Descr)[ \t]*(?::[^\n]*|\{[^}]*\})|%%\{(?s:.*?)\}%%|%%[^\n]*|end[ \t]*(?:[;\n]|$))`)
	mermaidGroup  = lazy.Regexp(`^subgraph\b(?:"[^"]*"|[^;\n])*`)
	mermaidEdgeID = lazy.Regexp(`^\w+@[-=<~ox]`)
	// A link is whole, or has text between its opening and its tip.
	wholeLink = lazy.Regexp(`^([<ox]?)(?:-{2,}([-ox>])|={2,}([=ox>])|-?\.+-([ox>]?)|(~{3,}))`)
	textLink  = lazy.Regexp(`^([<ox]?)(?:--(?:"[^"]*"|[^\n"])*?-{2,}([-ox>])|` +
		`==(?:"[^"]*"|[^\n"])*?={2,}([=ox>])|-\.(?:"[^"]*"|[^\n"])*?\.+-([ox>]?))()`)
	linkText  = lazy.Regexp(`^[ \t]*\|(?:"[^"]*"|[^|])*\|`)
	shapeData = lazy.Regexp(`^@\{(?:"[^"]*"|[^}])*\}`)
	dataLabel = lazy.Regexp(`\blabel:\s*(?:"([^"]*)"|([^,}\n]*))`)
	nodeClass = lazy.Regexp(`^:::\w+(-\w+)*`)
	lineBreak = lazy.Regexp(`<br\s*/?>|\\n`)
	entity    = lazy.Regexp(`#(\d+|[a-z]+);`)
)

var (
	start     = lazy.Regexp(`(?m)^ *(flowchart(-elk)?( +(TB|TD|BT|LR|RL|[<>^v]))?|graph +(TB|TD|BT|LR|RL|[<>^v]))( *$| *;| +%%)`)
	bareStart = lazy.Regexp(`(?ms)^graph *;?$.*(--|==|\.-)>`)
)

// Detect reports whether the start of a file is in this format.
func Detect(head string) bool {
	named := strings.Contains(head, "graph") || strings.Contains(head, "flowchart")
	return named && (start().MatchString(head) || bareStart().MatchString(head))
}

// Read reads a flowchart.
func Read(d *draft.Draft) error {
	header := start().FindStringIndex(d.Text)
	if header == nil {
		header = headerPattern().FindStringIndex(d.Text)
		if header == nil {
			return d.Errorf(0, `no "flowchart" or "graph" line; of Mermaid's diagrams, only flowcharts are read`)
		}
	}
	r := &reader{Draft: d, rest: d.Text[header[0]:]}
	r.take(headerPattern())
	edgeIDs := map[string]bool{}
	for {
		// A code fence ends a diagram that is inside Markdown.
		r.rest = strings.TrimLeft(r.rest, " \t\n;")
		if r.rest == "" || strings.HasPrefix(r.rest, "```") {
			break
		}
		if id, _, _ := strings.Cut(r.rest[:min(len(r.rest), 100)], "@{"); edgeIDs[id] {
			r.rest = r.rest[len(id):]
			r.take(shapeData())
		} else if r.take(mermaidGroup()) == nil && r.take(settingPattern()) == nil {
			if err := r.statement(edgeIDs); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *reader) line() int { return r.LineAt(len(r.Text) - len(r.rest)) }

// take consumes a match at the start of the rest, and returns its groups.
func (r *reader) take(pattern *regexp.Regexp) []string {
	match := pattern.FindStringSubmatch(r.rest)
	if match != nil {
		r.rest = r.rest[len(match[0]):]
	}
	return match
}

func (r *reader) skipBlanks() { r.rest = strings.TrimLeft(r.rest, " \t") }

func (r *reader) unexpected(wanted string) error {
	found, _, _ := strings.Cut(r.rest, "\n")
	return r.Errorf(r.line(), "found %.30q where %s should be", found, wanted)
}

// statement reads groups of nodes with links between them.
func (r *reader) statement(edgeIDs map[string]bool) error {
	tails, err := r.nodes()
	for err == nil {
		// A chain may go on at the start of the next line.
		next := strings.TrimLeft(r.rest, " \t\n")
		if strings.HasPrefix(next, "--") || strings.HasPrefix(next, "==") || strings.HasPrefix(next, "-.") {
			r.rest = next
		}
		if r.rest == "" || r.rest[0] == '\n' || r.rest[0] == ';' || strings.HasPrefix(r.rest, "%%") {
			return nil
		}
		if mermaidEdgeID().MatchString(r.rest) {
			var id string
			id, r.rest, _ = strings.Cut(r.rest, "@")
			edgeIDs[id] = true
		}
		link := r.take(wholeLink())
		if link == nil {
			link = r.take(textLink())
			if link == nil {
				return r.unexpected("a link such as -->")
			}
		}
		tip, invisible := link[2]+link[3]+link[4], link[5] != ""
		if !invisible && !strings.ContainsAny(tip, ">ox") {
			return r.Undirected(r.line(), fmt.Sprintf("the link %q", link[0]))
		}
		r.take(linkText())
		r.rest = strings.TrimLeft(r.rest, " \t\n")
		var heads []int
		if heads, err = r.nodes(); err == nil && !invisible {
			if err = r.Join(tails, heads); err == nil && link[1] != "" {
				err = r.Join(heads, tails)
			}
			if err != nil {
				return r.Errorf(r.line(), "%w", err)
			}
		}
		tails = heads
	}
	return err
}

// nodes reads nodes joined by "&".
func (r *reader) nodes() (vertices []int, err error) {
	for more := true; more; r.rest, more = strings.CutPrefix(r.rest, "&") {
		r.skipBlanks()
		id := r.rest[:idLength(r.rest)]
		if id == "" {
			return nil, r.unexpected("a node")
		}
		r.rest, vertices = r.rest[len(id):], append(vertices, r.Vertex(id))
		r.take(nodeClass())
		label, hasLabel, err := r.shape()
		if err != nil {
			return nil, err
		}
		if hasLabel {
			r.Label(r.Vertex(id), labelText(label))
		}
		r.take(nodeClass())
		r.skipBlanks()
	}
	return vertices, nil
}

func idLength(text string) int {
	for at, c := range text {
		rest := text[at:]
		startsLink := strings.HasPrefix(rest, "--") || strings.HasPrefix(rest, "-.") || strings.HasPrefix(rest, ".-") ||
			strings.HasPrefix(rest, "->") || strings.HasPrefix(rest, ":::")
		if startsLink || unicode.IsSpace(c) || c < utf8.RuneSelf && !draft.IsWordByte(byte(c)) && !strings.ContainsRune("-./:!#$*+?'", c) {
			return at
		}
	}
	return len(text)
}

// shape reads a node's brackets, if it has any, and returns the text in them.
func (r *reader) shape() (label string, found bool, err error) {
	if data := r.take(shapeData()); data != nil {
		match := dataLabel().FindStringSubmatch(data[0])
		if match == nil {
			return "", false, nil
		}
		return match[1] + match[2], true, nil
	}
	text := strings.TrimLeft(r.rest, " ")
	if text == "" || !strings.ContainsRune("[({", rune(text[0])) && !strings.HasPrefix(r.rest, ">") {
		return "", false, nil
	}
	depth, quoted := 0, false
	for at, c := range text {
		switch {
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '[' || c == '(' || c == '{' || at == 0:
			depth++
		case c == ']' || c == ')' || c == '}':
			depth--
			if depth == 0 {
				label, r.rest = strings.Trim(text[1:at], `[](){}/\ `), text[at+1:]
				return strings.Trim(label, "\"`"), true, nil
			}
		}
	}
	return "", false, r.Errorf(r.line(), "a node's bracket or quote is never closed")
}

// labelText resolves a label's line breaks, and its entities such as #quot;.
func labelText(label string) string {
	return entity().ReplaceAllStringFunc(draft.OneLine(lineBreak().ReplaceAllString(label, " ")), func(code string) string {
		if draft.IsDigit(code[1]) {
			return html.UnescapeString("&" + code)
		}
		return html.UnescapeString("&" + code[1:])
	})
}
