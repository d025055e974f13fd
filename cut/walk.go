package cut

import (
	"iter"
	"slices"
)

// walk is the algorithm of section 4.3, with one step added.
//
//  1. Search each chain for a cut edge. Every question repeats the two ends of
//     the interval, so the edge that is found belongs wholly to one context.
//  2. Check that the edges belong to the same context.
//  3. As soon as an answer differs from an earlier one, its vertex is a marker:
//     the verdict on it names the context. Ask whose each edge found so far is,
//     which the paper leaves out, and then search both contexts at once.
type walk struct {
	chains [][]node
	arity  int
	// shared holds each chain's interval in step 1, and next the chain that is
	// being searched in step 1 or assigned in step 3.
	shared []interval
	next   int
	// checks holds the panels of step 2 that have not been answered.
	checks [][]node
	// marker is none before step 3. own holds the intervals of the context in
	// which it is good, then of that in which it is bad.
	marker     node
	own        [2][]interval
	unassigned []int
	// found is the result: the number of good nodes on each chain.
	found []int
	steps int

	runs     []run
	runsWith [][]int32 // by node
}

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

// defector returns an end of the interval whose verdict in a run is the
// opposite of what the interval says, or none.
func (i interval) defector(chain []node, r run) node {
	if i.low > 0 && r.says(chain[i.low-1], true) {
		return chain[i.low-1]
	}
	if i.high < len(chain) && r.says(chain[i.high], false) {
		return chain[i.high]
	}
	return none
}

func (r run) says(v node, isBad bool) bool {
	at := slices.Index(r.nodes, v)
	return at >= 0 && r.isBad[at] == isBad
}

// context returns the index in walk.own of the context that a run is from.
func (w *walk) context(r run) int {
	if r.says(w.marker, true) {
		return 1
	}
	return 0
}

func newWalk(c *contexts) *walk {
	w := &walk{chains: c.chains, arity: c.arity, marker: none, runsWith: make([][]int32, c.given.Len())}
	for _, chain := range c.chains {
		w.shared = append(w.shared, interval{0, len(chain)})
	}
	w.own = [2][]interval{slices.Clone(w.shared), slices.Clone(w.shared)}
	if len(c.chains) == 0 {
		w.found = []int{}
	}
	return w
}

// wanted yields the panels that would help now, up to most. The walk moves on
// when the first is answered.
func (w *walk) wanted(most int) iter.Seq[[]node] {
	return func(yield func([]node) bool) {
		if len(w.checks) == 0 {
			yield(w.question())
			return
		}
		for _, check := range w.checks[:min(most, len(w.checks))] {
			if w.answerTo(check) == nil && !yield(check) {
				return
			}
		}
	}
}

func (w *walk) question() []node {
	switch {
	case len(w.checks) > 0:
		return w.checks[0]
	case w.marker == none:
		chain, at := w.chains[w.next], w.shared[w.next]
		return append(at.ends(chain), chain[at.middle()])
	case len(w.unassigned) > 0:
		i := w.unassigned[0]
		return append(w.shared[i].ends(w.chains[i]), w.marker)
	}
	nodes := []node{w.marker}
	for _, intervals := range w.own {
		i := firstOpen(intervals)
		nodes = append(nodes, w.chains[i][intervals[i].middle()])
	}
	return nodes
}

func firstOpen(intervals []interval) int {
	return slices.IndexFunc(intervals, func(i interval) bool { return !i.closed() })
}

// answerTo returns a run that holds all the nodes, or nil. An earlier run
// serves as well as a new one, which might come from the same context.
func (w *walk) answerTo(nodes []node) *run {
	rarest := slices.MinFunc(nodes, func(u, v node) int { return len(w.runsWith[u]) - len(w.runsWith[v]) })
	for _, i := range w.runsWith[rarest] {
		if !slices.ContainsFunc(nodes, func(v node) bool { return !slices.Contains(w.runs[i].nodes, v) }) {
			return &w.runs[i]
		}
	}
	return nil
}

// learn takes a run, and goes on for as long as the runs answer the questions.
func (w *walk) learn(r run) {
	for _, v := range r.nodes {
		w.runsWith[v] = append(w.runsWith[v], int32(len(w.runs)))
	}
	w.runs = append(w.runs, r)
	for w.found == nil {
		answer := w.answerTo(w.question())
		if answer == nil {
			return
		}
		w.steps++
		w.step(*answer)
	}
}

func (w *walk) step(r run) {
	switch {
	case len(w.checks) > 0:
		w.check(r)
	case w.marker == none:
		w.searchShared(r)
	case len(w.unassigned) > 0:
		i, owner := w.unassigned[0], w.context(r)
		if w.shared[i].defector(w.chains[i], r) != none {
			owner = 1 - owner
		}
		w.own[owner][i], w.unassigned = w.shared[i], w.unassigned[1:]
	default:
		intervals := w.own[w.context(r)]
		i := firstOpen(intervals)
		intervals[i].narrow(r.says(w.chains[i][intervals[i].middle()], true))
	}
	if w.marker == none && w.next == len(w.chains) && len(w.checks) == 0 {
		w.finish(w.shared)
	}
	for _, intervals := range w.own {
		if w.found == nil && firstOpen(intervals) < 0 {
			w.finish(intervals)
		}
	}
}

func (w *walk) finish(intervals []interval) {
	for _, at := range intervals {
		w.found = append(w.found, at.low)
	}
}

func (w *walk) searchShared(r run) {
	chain, at := w.chains[w.next], &w.shared[w.next]
	if marker := at.defector(chain, r); marker != none {
		w.mark(marker)
		w.own[1-w.context(r)][w.next] = *at
		return
	}
	if at.narrow(r.says(chain[at.middle()], true)); at.closed() {
		if w.next++; w.next == len(w.chains) {
			w.checks = w.planChecks()
		}
	}
}

func (w *walk) check(r run) {
	w.checks = w.checks[1:]
	for i, at := range w.shared {
		if marker := at.defector(w.chains[i], r); marker != none {
			w.mark(marker)
			return
		}
	}
}

// mark begins step 3.
func (w *walk) mark(marker node) {
	w.marker, w.checks = marker, nil
	for i := range w.next {
		w.unassigned = append(w.unassigned, i)
	}
}

// planChecks returns panels in which each end of every cut edge meets each end
// of every other. If the edges were of neither context alone, each context
// would differ from them at some end, and a panel with both would show it.
func (w *walk) planChecks() [][]node {
	var ends [][]node
	for i, at := range w.shared {
		ends = append(ends, at.ends(w.chains[i]))
	}
	var checks [][]node
	if w.arity == 3 {
		ends = pairUp(ends)
		for i, edge := range ends {
			for _, other := range slices.Concat(ends[i+1:]...) {
				checks = append(checks, append(slices.Clip(edge), other))
			}
		}
		return checks
	}
	all := slices.Concat(ends...)
	if len(ends) > 1 && len(all) <= w.arity {
		return [][]node{all}
	}
	if len(ends) == 1 {
		return nil
	}
	blocks := slices.Collect(slices.Chunk(all, w.arity/2))
	for i, block := range blocks {
		for _, other := range blocks[i+1:] {
			checks = append(checks, slices.Concat(block, other))
		}
	}
	return checks
}

// pairUp joins the edges that have only one end two by two, so that they fill
// their panels. The two meet in any panel that holds the pair.
func pairUp(ends [][]node) [][]node {
	if len(ends) < 3 {
		return ends
	}
	var pairs [][]node
	var single []node
	for _, edge := range ends {
		if len(edge) == 2 {
			pairs = append(pairs, edge)
		} else {
			single = append(single, edge[0])
		}
	}
	// The joined pairs go first, since the last group is never asked whole.
	joined := slices.Collect(slices.Chunk(single[:len(single)&^1], 2))
	if len(pairs) == 0 && len(single)%2 == 0 {
		return append(joined[:len(joined)-1], single[len(single)-2:len(single)-1], single[len(single)-1:])
	}
	if len(single)%2 == 1 {
		pairs = append(pairs, single[len(single)-1:])
	}
	return append(joined, pairs...)
}

// checkCount returns the most panels that planChecks returns for some chains.
func checkCount(chains, arity int) int {
	switch {
	case chains < 2:
		return 0
	case arity == 3:
		return chains * (chains - 1)
	case 2*chains <= arity:
		return 1
	}
	blocks := (2*chains + arity/2 - 1) / (arity / 2)
	return blocks * (blocks - 1) / 2
}
