package testkit

import "pgregory.net/rapid"

// Damaged generates a text that is not empty with one to three mistakes in it.
func Damaged(original string) *rapid.Generator[string] {
	const marks = "\"'{}[]<>()-;,:=\\\n\t #&|@\xff"
	return rapid.Custom(func(t *rapid.T) string {
		text, random := original, Draws(t)
		// A plain draw would do most of its damage to the first few bytes.
		place := func(places int) int { return (random.IntN(places) + places*random.IntN(8)/8) % places }
		for range 1 + random.IntN(3) {
			switch at := place(len(text) + 1); random.IntN(4) {
			case 0:
				text = text[:at]
			case 1:
				text = text[:at] + text[min(len(text), at+1+random.IntN(4)):]
			case 2:
				text = text[:at] + marks[random.IntN(len(marks)):][:1] + text[at:]
			default:
				from := place(len(original))
				text = text[:at] + original[from:min(len(original), from+12)] + text[at:]
			}
		}
		return text
	})
}
