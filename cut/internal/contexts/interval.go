package contexts

import "github.com/sonde/sonde/cut/internal/problem"

// interval says that, in one context, a chain has from low to high good nodes.
// So its node low-1 is good there, and its node high is bad.
type interval struct{ low, high int }

func (i interval) closed() bool { return i.low == i.high }
func (i interval) middle() int  { return (i.low + i.high) / 2 }

func (i *interval) narrow(middleIsBad bool) {
	if middleIsBad {
		i.high = i.middle()
	} else {
		i.low = i.middle() + 1
	}
}

// ends returns those ends of an interval that exist.
func (i interval) ends(chain []node) []node {
	var ends []node
	if i.low > 0 {
		ends = append(ends, chain[i.low-1])
	}
	if i.high < len(chain) {
		ends = append(ends, chain[i.high])
	}
	return ends
}

// contradicted returns an end of the interval whose verdict in a run is the
// opposite of what the interval says, or none.
func (i interval) contradicted(chain []node, r run) node {
	if i.low > 0 && r.says(chain[i.low-1], problem.Bad) {
		return chain[i.low-1]
	}
	if i.high < len(chain) && r.says(chain[i.high], problem.Good) {
		return chain[i.high]
	}
	return none
}
