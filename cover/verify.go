package cover

import "slices"

// covers reports whether rows are a covering array for s. It shares none of the
// search's bookkeeping, so that it can catch a mistake there.
func covers(s shape, rows [][]int) bool {
	seen := make([]bool, s.combinations())
	for set := range s.columnSets() {
		combinations := 1
		for _, c := range set {
			combinations *= s.sizes[c]
		}
		clear(seen[:combinations])
		for _, row := range rows {
			code := 0
			for _, c := range set {
				if row[c] < 0 || row[c] >= s.sizes[c] {
					return false
				}
				code = code*s.sizes[c] + row[c]
			}
			seen[code] = true
		}
		if slices.Contains(seen[:combinations], false) {
			return false
		}
	}
	return true
}
