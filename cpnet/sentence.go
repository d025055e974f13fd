package cpnet

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sonde/sonde/internal/naming"
)

// Sentences returns the statements in English, without full stops, such as
// "With fish you prefer white wine, then red". Attributes that have only one
// value are left out.
func (n *Net) Sentences() []string {
	var sentences []string
	for attribute, rules := range n.rules {
		for _, r := range rules {
			if s := n.statements[r.statement]; len(s.Order) > 1 || len(s.Order[0]) > 1 {
				sentences = append(sentences, n.opening(r.when)+n.attributes[attribute].preference(s.Order))
			}
		}
	}
	return sentences
}

func (n *Net) opening(when []condition) string {
	if len(when) == 0 {
		return "You "
	}
	phrases := make([]string, len(when))
	for i, c := range when {
		attribute := n.attributes[c.attribute]
		if value := attribute.Values[c.value]; n.speaksForItself(value) {
			phrases[i] = value
		} else {
			phrases[i] = attribute.phrase(value)
		}
	}
	return "With " + list(phrases, "and") + " you "
}

// preference names the attribute with the first value, and lets the others
// follow on their own.
func (a Attribute) preference(order Order) string {
	if len(order) == 1 && len(order[0]) == len(a.Values) {
		return "have no preference about " + naming.Printable(a.Name)
	}
	tiers := make([][]string, len(order))
	first := order[0][0]
	for i, tier := range order {
		for _, value := range tier {
			// "wifi, then no" and "no wine, then red" would read oddly.
			if value == first || a.isSwitch() || (isAbsence(first) && isWord(value) && i == 1) {
				tiers[i] = append(tiers[i], a.phrase(value))
			} else {
				tiers[i] = append(tiers[i], naming.Printable(value))
			}
		}
	}
	if len(tiers) == 1 {
		return "have no preference between " + list(tiers[0], "and")
	}
	parts := make([]string, len(tiers))
	for i, tier := range tiers {
		parts[i] = list(tier, "or")
	}
	return "prefer " + strings.Join(parts, ", then ")
}

// phrase names a value with its attribute: "white wine", "no wifi", "doors = 4".
func (a Attribute) phrase(value string) string {
	name := naming.Printable(a.Name)
	switch {
	case a.isSwitch() && isPresence(value):
		return name
	case a.isSwitch(), strings.EqualFold(value, "none") && isWord(a.Name):
		return "no " + name
	case !isWord(value) || !isWord(a.Name) || isPresence(value) || isAbsence(value):
		return name + " = " + naming.Printable(value)
	case slices.Contains(strings.Fields(strings.ToLower(value)), strings.ToLower(a.Name)):
		return value
	}
	return value + " " + name
}

// isSwitch reports whether the attribute is something that one has or has not.
func (a Attribute) isSwitch() bool {
	return len(a.Values) == 2 && slices.ContainsFunc(a.Values, isPresence) && slices.ContainsFunc(a.Values, isAbsence)
}

// speaksForItself reports whether a reader can tell the attribute from the value.
func (n *Net) speaksForItself(value string) bool {
	owners := 0
	for _, attribute := range n.attributes {
		if slices.ContainsFunc(attribute.Values, func(v string) bool { return strings.EqualFold(v, value) }) {
			owners++
		}
	}
	return owners == 1 && isWord(value) && !isPresence(value) && !isAbsence(value) && !isOneOf(value, vagueWords)
}

var (
	presenceWords = strings.Fields("yes y true on with")
	absenceWords  = strings.Fields("no n false off without none")
	// vagueWords describe something without saying what.
	vagueWords = strings.Fields(`low med medium high small big large short long light heavy cheap expensive
		fast slow near far early late old new hot warm cold good bad few many more less some all any other
		normal standard default basic one two three four five red white black blue green yellow`)
)

func isPresence(value string) bool { return isOneOf(value, presenceWords) }

func isAbsence(value string) bool { return isOneOf(value, absenceWords) }

func isOneOf(value string, words []string) bool {
	return slices.Contains(words, strings.ToLower(value))
}

// isWord tells ordinary words from numbers, codes and symbols.
func isWord(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return unicode.IsLetter(first) && len(name) > 2 && !strings.ContainsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsMark(r) && !strings.ContainsRune(" -'", r)
	})
}

func list(items []string, conjunction string) string {
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}
