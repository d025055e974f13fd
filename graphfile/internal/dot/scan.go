package dot

import (
	"errors"
	"fmt"
	"strings"

	"github.com/sonde/sonde/graphfile/internal/draft"
)

// token is an id, a keyword or a mark of the DOT language.
type token struct {
	text   string // "" at the end of the file
	isID   bool
	isHTML bool
}

// scanner reads tokens. Gonum's DOT parser refuses files that Graphviz takes
// (a,b -> c and "a" + "b"), and holds the whole tree of a large one in memory.
type scanner struct {
	text   string
	offset int
	token  token
	err    error
}

func (s *scanner) fail(err error) {
	if s.err == nil {
		s.err = err
	}
	s.token = token{}
}

// is reports whether the present token is a given mark or keyword.
func (s *scanner) is(mark string) bool { return !s.token.isID && s.token.text == mark }

func (s *scanner) accept(mark string) bool {
	found := s.is(mark)
	if found {
		s.advance()
	}
	return found
}

func (s *scanner) unexpected(wanted string) {
	if s.is("") {
		s.fail(fmt.Errorf("the file ends where %s should be", wanted))
	}
	s.fail(fmt.Errorf("found %.40q where %s should be", s.token.text, wanted))
}

func (s *scanner) expect(mark string) {
	if !s.accept(mark) {
		s.unexpected(`"` + mark + `"`)
	}
}

func (s *scanner) id() token {
	token := s.token
	if !token.isID {
		s.unexpected("a name")
	}
	s.advance()
	return token
}

func (s *scanner) skipSpace() {
	for s.offset < len(s.text) {
		rest := s.text[s.offset:]
		switch {
		case rest[0] <= ' ':
			s.offset++
		case strings.HasPrefix(rest, "//"), rest[0] == '#':
			line, _, _ := strings.Cut(rest, "\n")
			s.offset += len(line)
		case strings.HasPrefix(rest, "/*"):
			comment, _, closed := strings.Cut(rest[2:], "*/")
			if !closed {
				s.fail(errors.New("a comment is never closed"))
				return
			}
			s.offset += len(comment) + 4
		default:
			return
		}
	}
}

func (s *scanner) advance() {
	if s.err == nil {
		s.skipSpace()
	}
	rest := s.text[s.offset:]
	s.token = token{}
	if s.err != nil || rest == "" {
		return
	}
	length := 1
	switch c := rest[0]; {
	case c == '"':
		s.quoted()
		return
	case c == '<':
		s.html()
		return
	case strings.HasPrefix(rest, "->"), strings.HasPrefix(rest, "--"):
		length = 2
	case draft.IsWordByte(c), c == '.', c == '-':
		numeral := !draft.IsWordByte(c) || draft.IsDigit(c)
		for length < len(rest) && (draft.IsWordByte(rest[length]) || numeral && rest[length] == '.') {
			length++
		}
		if !draft.IsWordByte(c) && (length == 1 || !draft.IsDigit(rest[1]) && rest[1] != '.') {
			s.fail(fmt.Errorf("a name that holds %q must be in double quotes", c))
			return
		}
		s.token.isID = true
	}
	s.token.text, s.offset = rest[:length], s.offset+length
	for _, keyword := range []string{"strict", "graph", "digraph", "subgraph", "node", "edge"} {
		if strings.EqualFold(s.token.text, keyword) {
			s.token = token{text: keyword}
		}
	}
}

// quoted reads a string, and any that "+" joins to it.
func (s *scanner) quoted() {
	var text strings.Builder
	for {
		at := s.offset + 1
		for ; at < len(s.text) && s.text[at] != '"'; at++ {
			if s.text[at] == '\\' && at+1 < len(s.text) {
				at++
				switch s.text[at] {
				case '\n':
					continue
				case '"':
				default:
					text.WriteByte('\\')
				}
			}
			text.WriteByte(s.text[at])
		}
		if at == len(s.text) {
			s.fail(errors.New("a quote is never closed"))
			return
		}
		s.offset, s.token = at+1, token{text: text.String(), isID: true}
		s.skipSpace()
		if !strings.HasPrefix(s.text[s.offset:], "+") {
			s.offset = at + 1
			return
		}
		s.offset++
		s.skipSpace()
		if !strings.HasPrefix(s.text[s.offset:], `"`) {
			s.fail(errors.New(`"+" must join two quoted strings`))
			return
		}
	}
}

func (s *scanner) html() {
	for at, depth := s.offset, 0; at < len(s.text); at++ {
		switch s.text[at] {
		case '<':
			depth++
		case '>':
			depth--
			if depth == 0 {
				s.token, s.offset = token{text: s.text[s.offset+1 : at], isID: true, isHTML: true}, at+1
				return
			}
		}
	}
	s.fail(errors.New(`a "<" is never closed`))
}
