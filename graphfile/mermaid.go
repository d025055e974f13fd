package graphfile

import (
	"fmt"
	"html"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

type mermaidReader struct {
	*draft
	rest string
}

var (
	mermaidHeader  = regexp.MustCompile(`(?m)^[ \t]*(flowchart(-elk)?|graph)\b([ \t]+(TB|TD|BT|LR|RL|[<>^v])\b)?`)
	mermaidSetting = regexp.MustCompile(`^(?:(?:style|classDef|class|linkStyle|click|direction)[ \t]+\w(?:"[^"]*"|[^;\n])*|acc(?:Title|Descr)[ \t]*(?::[^\n]*|\{[^}]*\})|%%\{(?s:.*?)\}%%|%%[^\n]*|end[ \t]*(?:[;\n]|$))`)
	mermaidGroup   = regexp.MustCompile(`^subgraph\b(?:"[^"]*"|[^;\n])*`)
	mermaidEdgeID  = regexp.MustCompile(`^\w+@[-=<~ox]`)
	// A link is whole, or has text between its opening and its tip.
	wholeLink = regexp.MustCompile(`^([<ox]?)(?:-{2,}([-ox>])|={2,}([=ox>])|-?\.+-([ox>]?)|(~{3,}))`)
	textLink  = regexp.MustCompile(`^([<ox]?)(?:--(?:"[^"]*"|[^\n"])*?-{2,}([-ox>])|==(?:"[^"]*"|[^\n"])*?={2,}([=ox>])|-\.(?:"[^"]*"|[^\n"])*?\.+-([ox>]?))()`)
	linkText  = regexp.MustCompile(`^[ \t]*\|(?:"[^"]*"|[^|])*\|`)
	shapeData = regexp.MustCompile(`^@\{(?:"[^"]*"|[^}])*\}`)
	dataLabel = regexp.MustCompile(`\blabel:\s*(?:"([^"]*)"|([^,}\n]*))`)
	nodeClass = regexp.MustCompile(`^:::\w+(-\w+)*`)
	lineBreak = regexp.MustCompile(`<br\s*/?>|\\n`)
	entity    = regexp.MustCompile(`#(\d+|[a-z]+);`)
)

func (d *draft) readMermaid() error {
	header := mermaidStart.FindStringIndex(d.Text)
	if header == nil {
		if header = mermaidHeader.FindStringIndex(d.Text); header == nil {
			return d.Errorf(0, `no "flowchart" or "graph" line; of Mermaid's diagrams, only flowcharts are read`)
		}
	}
	r := &mermaidReader{draft: d, rest: d.Text[header[0]:]}
	r.take(mermaidHeader)
	edgeIDs := map[string]bool{}
	for {
		// A code fence ends a diagram that is inside Markdown.
		if r.rest = strings.TrimLeft(r.rest, " \t\n;"); r.rest == "" || strings.HasPrefix(r.rest, "```") {
			break
		}
		if id, _, _ := strings.Cut(r.rest[:min(len(r.rest), 100)], "@{"); edgeIDs[id] {
			r.rest = r.rest[len(id):]
			r.take(shapeData)
		} else if r.take(mermaidGroup) == nil && r.take(mermaidSetting) == nil {
			if err := r.statement(edgeIDs); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *mermaidReader) line() int { return r.LineAt(len(r.Text) - len(r.rest)) }

// take consumes a match at the start of the rest, and returns its groups.
func (r *mermaidReader) take(pattern *regexp.Regexp) []string {
	match := pattern.FindStringSubmatch(r.rest)
	if match != nil {
		r.rest = r.rest[len(match[0]):]
	}
	return match
}

func (r *mermaidReader) skipBlanks() { r.rest = strings.TrimLeft(r.rest, " \t") }

func (r *mermaidReader) unexpected(wanted string) error {
	found, _, _ := strings.Cut(r.rest, "\n")
	return r.Errorf(r.line(), "found %.30q where %s should be", found, wanted)
}

// statement reads groups of nodes with links between them.
func (r *mermaidReader) statement(edgeIDs map[string]bool) error {
	tails, err := r.nodes()
	for err == nil {
		// A chain may go on at the start of the next line.
		if next := strings.TrimLeft(r.rest, " \t\n"); strings.HasPrefix(next, "--") || strings.HasPrefix(next, "==") || strings.HasPrefix(next, "-.") {
			r.rest = next
		}
		if r.rest == "" || r.rest[0] == '\n' || r.rest[0] == ';' || strings.HasPrefix(r.rest, "%%") {
			return nil
		}
		if mermaidEdgeID.MatchString(r.rest) {
			var id string
			id, r.rest, _ = strings.Cut(r.rest, "@")
			edgeIDs[id] = true
		}
		link := r.take(wholeLink)
		if link == nil {
			if link = r.take(textLink); link == nil {
				return r.unexpected("a link such as -->")
			}
		}
		tip, invisible := link[2]+link[3]+link[4], link[5] != ""
		if !invisible && !strings.ContainsAny(tip, ">ox") {
			return r.undirected(r.line(), fmt.Sprintf("the link %q", link[0]))
		}
		r.take(linkText)
		r.rest = strings.TrimLeft(r.rest, " \t\n")
		var heads []int
		if heads, err = r.nodes(); err == nil && !invisible {
			if err = r.join(tails, heads); err == nil && link[1] != "" {
				err = r.join(heads, tails)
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
func (r *mermaidReader) nodes() (vertices []int, err error) {
	for more := true; more; r.rest, more = strings.CutPrefix(r.rest, "&") {
		r.skipBlanks()
		id := r.rest[:idLength(r.rest)]
		if id == "" {
			return nil, r.unexpected("a node")
		}
		r.rest, vertices = r.rest[len(id):], append(vertices, r.Vertex(id))
		r.take(nodeClass)
		label, hasLabel, err := r.shape()
		if err != nil {
			return nil, err
		}
		if hasLabel {
			r.label(r.Vertex(id), mermaidText(label))
		}
		r.take(nodeClass)
		r.skipBlanks()
	}
	return vertices, nil
}

func idLength(text string) int {
	for at, c := range text {
		rest := text[at:]
		startsLink := strings.HasPrefix(rest, "--") || strings.HasPrefix(rest, "-.") || strings.HasPrefix(rest, ".-") ||
			strings.HasPrefix(rest, "->") || strings.HasPrefix(rest, ":::")
		if startsLink || unicode.IsSpace(c) || c < utf8.RuneSelf && !isWordByte(byte(c)) && !strings.ContainsRune("-./:!#$*+?'", c) {
			return at
		}
	}
	return len(text)
}

// shape reads a node's brackets, if it has any, and returns the text in them.
func (r *mermaidReader) shape() (label string, found bool, err error) {
	if data := r.take(shapeData); data != nil {
		match := dataLabel.FindStringSubmatch(data[0])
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
			if depth--; depth == 0 {
				label, r.rest = strings.Trim(text[1:at], `[](){}/\ `), text[at+1:]
				return strings.Trim(label, "\"`"), true, nil
			}
		}
	}
	return "", false, r.Errorf(r.line(), "a node's bracket or quote is never closed")
}

// mermaidText resolves a label's line breaks, and its entities such as #quot;.
func mermaidText(label string) string {
	return entity.ReplaceAllStringFunc(oneLine(lineBreak.ReplaceAllString(label, " ")), func(code string) string {
		if isDigit(code[1]) {
			return html.UnescapeString("&" + code)
		}
		return html.UnescapeString("&" + code[1:])
	})
}
