package exact

import (
	"math/bits"
	"slices"

	"github.com/sonde/sonde/cut/internal/versionspace"
	"github.com/sonde/sonde/internal/poset"
)

// decisionTree is a whole search for one origin, worked out beforehand. Its depth is
// the exact worst case, which on a wide graph is far below the chain sum.
type decisionTree struct {
	test           node // none once the origin is proven
	depth          int
	passed, failed *decisionTree
}

// buildTree returns the tree for the search as it stands, or nil if the search is
// of another kind or too large.
func (s *Search) buildTree(now *state) *decisionTree {
	if s.strategy != Auto || s.Origins != 1 || s.Jobs > 1 || s.skips > 0 || len(now.Failures) != 1 || !now.narrowed {
		return nil
	}
	return s.treeFor(now.suspects())
}

// suspects returns the only failure, with its ancestors.
func (now *state) suspects() poset.Region {
	return now.Within(now.Marked(now.Upstream(now.Failures[0])))
}

// split returns the suspects that are left if a test passes, and if it fails.
func split(suspects poset.Region, test node) (passed, failed poset.Region) {
	upstream := suspects.Upstream(suspects.Local(test))
	return suspects.Within(suspects.Select(func(v node) bool { return !upstream[v] })), suspects.Within(suspects.Marked(upstream))
}

// treeFor returns the tree for some suspects, of which the last is known to be bad, or nil if it is too large.
func (s *Search) treeFor(above poset.Region) *decisionTree {
	if above.Size()*bits.Len(uint(above.Len())) > treeWork {
		return nil
	}
	type task struct {
		suspects poset.Region // the last is known to be bad
		step     *decisionTree
	}
	root := &decisionTree{test: none}
	var built []*decisionTree
	for work, tasks := 0, []task{{above, root}}; len(tasks) > 0; {
		r, step := tasks[len(tasks)-1].suspects, tasks[len(tasks)-1].step
		tasks = tasks[:len(tasks)-1]
		if r.Len() == 1 {
			continue
		}
		if work += r.Size(); work > treeWork {
			return nil
		}
		failure := r.Nodes[r.Len()-1]
		everyNode := r.Select(func(node) bool { return true })
		cuts := versionspace.SingleFault(r, everyNode, s.Prior)
		step.test = cuts.CheapestSplit(func(v node) bool { return v != failure }, s.Cost)
		if step.test == none { // the prior leaves no cut to the others
			step.test = r.Nodes[r.Len()-2]
		}
		step.passed, step.failed = &decisionTree{test: none}, &decisionTree{test: none}
		passed, failed := split(r, step.test)
		tasks = append(tasks, task{failed, step.failed}, task{passed, step.passed})
		built = append(built, step)
	}
	for _, step := range slices.Backward(built) {
		step.depth = 1 + max(step.passed.depth, step.failed.depth)
	}
	return root
}
