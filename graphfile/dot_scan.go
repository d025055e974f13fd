package graphfile

import (
	"errors"
	"fmt"
	"strings"
)

// dotToken is an id, a keyword or a mark of the DOT language.
type dotToken struct {
	text   string // "" at the end of the file
	isID   bool
	isHTML bool
}

// dotScanner reads tokens. Gonum's DOT parser refuses files that Graphviz takes
// (a,b -> c and "a" + "b"), and holds the whole tree of a large one in memory.
type dotScanner struct {
	text   string
	offset int
	token  dotToken
	err    error
}

func (s *dotScanner) fail(err error) {
	if s.err == nil {
		s.err = err
	}
	s.token = dotToken{}
}

// is reports whether the present token is a given mark or keyword.
func (s *dotScanner) is(mark string) bool { return !s.token.isID && s.token.text == mark }

func (s *dotScanner) accept(mark string) bool {
	found := s.is(mark)
	if found {
		s.advance()
	}
	return found
}

func (s *dotScanner) unexpected(wanted string) {
	if s.is("") {
		s.fail(fmt.Errorf("the file ends where %s should be", wanted))
	}
	s.fail(fmt.Errorf("found %.40q where %s should be", s.token.text, wanted))
}

func (s *dotScanner) expect(mark string) {
	if !s.accept(mark) {
		s.unexpected(`"` + mark + `"`)
	}
}

func (s *dotScanner) id() dotToken {
	token := s.token
	if !token.isID {
		s.unexpected("a name")
	}
	s.advance()
	return token
}

func (s *dotScanner) skipSpace() {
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

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isWordByte(c byte) bool {
	return c == '_' || c >= 0x80 || isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z'
}

func (s *dotScanner) advance() {
	if s.err == nil {
		s.skipSpace()
	}
	rest := s.text[s.offset:]
	if s.token = (dotToken{}); s.err != nil || rest == "" {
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
	case isWordByte(c), c == '.', c == '-':
		numeral := !isWordByte(c) || isDigit(c)
		for length < len(rest) && (isWordByte(rest[length]) || numeral && rest[length] == '.') {
			length++
		}
		if !isWordByte(c) && (length == 1 || !isDigit(rest[1]) && rest[1] != '.') {
			s.fail(fmt.Errorf("a name that holds %q must be in double quotes", c))
			return
		}
		s.token.isID = true
	}
	s.token.text, s.offset = rest[:length], s.offset+length
	for _, keyword := range []string{"strict", "graph", "digraph", "subgraph", "node", "edge"} {
		if strings.EqualFold(s.token.text, keyword) {
			s.token = dotToken{text: keyword}
		}
	}
}

// quoted reads a string, and any that "+" joins to it.
func (s *dotScanner) quoted() {
	var text strings.Builder
	for {
		at := s.offset + 1
		for ; at < len(s.text) && s.text[at] != '"'; at++ {
			if s.text[at] == '\\' && at+1 < len(s.text) {
				switch at++; s.text[at] {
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
		s.offset, s.token = at+1, dotToken{text: text.String(), isID: true}
		if s.skipSpace(); !strings.HasPrefix(s.text[s.offset:], "+") {
			s.offset = at + 1
			return
		}
		s.offset++
		if s.skipSpace(); !strings.HasPrefix(s.text[s.offset:], `"`) {
			s.fail(errors.New(`"+" must join two quoted strings`))
			return
		}
	}
}

func (s *dotScanner) html() {
	for at, depth := s.offset, 0; at < len(s.text); at++ {
		switch s.text[at] {
		case '<':
			depth++
		case '>':
			if depth--; depth == 0 {
				s.token, s.offset = dotToken{text: s.text[s.offset+1 : at], isID: true, isHTML: true}, at+1
				return
			}
		}
	}
	s.fail(errors.New(`a "<" is never closed`))
}
