package testkit

import "math/rand/v2"

// Mutate damages a text that is not empty, in one to three places.
func Mutate(random *rand.Rand, text string) string {
	const marks = "\"'{}[]<>()-;,:=\\\n\t #&|@\xff"
	original := text
	for range 1 + random.IntN(3) {
		at, from := random.IntN(len(text)+1), random.IntN(len(original))
		switch random.IntN(4) {
		case 0:
			text = text[:at]
		case 1:
			text = text[:at] + text[min(len(text), at+1+random.IntN(4)):]
		case 2:
			text = text[:at] + marks[random.IntN(len(marks)):][:1] + text[at:]
		default:
			text = text[:at] + original[from:min(len(original), from+12)] + text[at:]
		}
	}
	return text
}
