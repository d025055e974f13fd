package cut

import (
	"math/bits"
	"slices"
)

// script is a whole search for one origin, worked out beforehand. Its depth is
// the exact worst case, which on a wide graph is far below the reserve.
type script struct {
	test           node // none once the origin is proven
	depth          int
	passed, failed *script
}

// scriptWork bounds the nodes and edges that writing a script may visit.
const scriptWork = 6_000_000

// writeScript returns the script for the search as it stands, or nil if the
// search is of another kind or too large.
func (s *search) writeScript(a *aim) *script {
	if s.options.Strategy != Auto || s.options.Origins != 1 || s.options.Jobs > 1 || s.skips > 0 ||
		len(a.leads) != 1 || !a.narrowed {
		return nil
	}
	above := a.within(a.Marked(a.Upstream(a.leads[0])))
	if above.Size()*bits.Len(uint(above.Len())) > scriptWork {
		return nil
	}
	type task struct {
		suspects region // the last is known to be bad
		step     *script
	}
	root := &script{test: none}
	var written []*script
	for work, tasks := 0, []task{{above, root}}; len(tasks) > 0; {
		r, step := tasks[len(tasks)-1].suspects, tasks[len(tasks)-1].step
		tasks = tasks[:len(tasks)-1]
		if r.Len() == 1 {
			continue
		}
		if work += r.Size(); work > scriptWork {
			return nil
		}
		lead := r.nodes[r.Len()-1]
		everyNode := r.Select(func(node) bool { return true })
		step.test = singleFault(r, everyNode, s.prior).cheapestSplit(func(v node) bool { return v != lead }, s.cost)
		if step.test == none { // the prior leaves no world to the others
			step.test = r.nodes[r.Len()-2]
		}
		step.passed, step.failed = &script{test: none}, &script{test: none}
		upstream := r.Upstream(r.local(step.test))
		tasks = append(tasks,
			task{r.within(r.Marked(upstream)), step.failed},
			task{r.within(r.Select(func(v node) bool { return !upstream[v] })), step.passed})
		written = append(written, step)
	}
	for _, step := range slices.Backward(written) {
		step.depth = 1 + max(step.passed.depth, step.failed.depth)
	}
	return root
}
