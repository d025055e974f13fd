package cover

// random is the SplitMix64 generator. It lives here so that no release of Go
// can change an array. The zero value is ready to use.
type random uint64

// below returns a number from 0 to n-1.
func (r *random) below(n int) int {
	*r += 0x9e3779b97f4a7c15
	z := uint64(*r)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return int((z >> 32) * uint64(n) >> 32)
}

func (r *random) rows(s shape, n int) [][]int {
	return tabulate(n, s.columns(), func(_, c int) int { return r.below(s.sizes[c]) })
}
