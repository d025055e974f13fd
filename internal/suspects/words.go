package suspects

import (
	"hash/maphash"
	"strings"
	"unicode"
	"unicode/utf8"
)

// term stands for a word, in a fraction of its memory. No result depends on its value.
type term uint64

var termSeed = maphash.MakeSeed()

func termOf(word []byte) term { return term(maphash.Bytes(termSeed, word)) }

// longestWord keeps hashes and encoded data from counting as words.
const longestWord = 40

// eachWord calls visit with the stem of every word of a text, and with every name that
// is made of several. So parseHeaders, parse_header and --parse-header have all their words
// in common. Written is the part of the text; word is valid only during the call.
func eachWord(text string, visit func(word []byte, written string)) {
	var name []byte // the stems so far of the name being read
	nameStart, wordStart, words := 0, -1, 0
	endWord := func(end int) {
		if wordStart < 0 {
			return
		}
		if words++; words == 1 {
			nameStart = wordStart
		}
		from := len(name)
		name = appendStem(name, text[wordStart:end])
		if word := name[from:]; len(word) > 1 && len(word) <= longestWord && !isDigit(word[0]) {
			visit(word, text[wordStart:end])
		}
		wordStart = -1
	}
	endName := func(end int) {
		if endWord(end); words > 1 && len(name) <= longestWord && !isDigit(name[0]) {
			visit(name, strings.TrimRight(text[nameStart:end], "_-"))
		}
		name, words = name[:0], 0
	}
	previous := ' '
	for i, r := range text {
		switch {
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			if unicode.IsUpper(r) && (unicode.IsLower(previous) || unicode.IsUpper(previous) && startsLower(text[i+utf8.RuneLen(r):])) {
				endWord(i)
			}
			if wordStart < 0 {
				wordStart = i
			}
		case r == '_' || r == '-' && wordStart >= 0:
			endWord(i)
		default:
			endName(i)
		}
		previous = r
	}
	endName(len(text))
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// startsLower reports whether a text starts with two small letters: one may be a plural, as in URLs.
func startsLower(text string) bool {
	return len(text) > 1 && unicode.IsLower(rune(text[0])) && unicode.IsLower(rune(text[1]))
}

// appendStem appends a word in lower case, without the endings that English inflects.
func appendStem(to []byte, word string) []byte {
	from := len(to)
	for _, r := range word {
		to = utf8.AppendRune(to, unicode.ToLower(r))
	}
	for _, ending := range [...]string{"s", "ing", "ed", "e"} {
		if stem := len(to) - len(ending); stem-from > 2 && string(to[stem:]) == ending {
			to = to[:stem]
		}
	}
	return to
}
