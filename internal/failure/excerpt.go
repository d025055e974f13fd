package failure

import "slices"

const (
	// An error's cause is often named a little before it, and its place in the code after it.
	linesBefore, linesAfter = 2, 4
	// mostExcerpted is how many lines an excerpt has. The first errors are the likeliest to be causes.
	mostExcerpted = 80
	// closingLines is how many lines stand for an output in which none speaks of an error.
	closingLines = 20
)

// Excerpt returns the lines that say what a failure is about: those at and around its
// errors, without any that passing runs print too, and without their folders.
func Excerpt(failed Run, passes []Run) (excerpt []string) {
	usual := map[string]bool{}
	for _, pass := range passes {
		for _, l := range linesOf(pass) {
			usual[l.gist] = true
		}
	}
	lines := linesOf(failed)
	isTelling := func(l line) bool { return l.isOwnError() && !usual[l.gist] }
	var near []line
	for i, l := range lines {
		if isTelling(l) {
			near = append(near, lines[max(0, i-linesBefore):min(len(lines), i+linesAfter+1)]...)
		}
	}
	if near == nil {
		near = slices.DeleteFunc(lines, func(l line) bool { return usual[l.gist] })
		near = near[max(0, len(near)-closingLines):]
	}
	for _, l := range without(near, usual) {
		if !harmless().MatchString(l.text) && len(excerpt) < mostExcerpted {
			excerpt = append(excerpt, WithoutFolders(l.text))
		}
	}
	return excerpt
}
