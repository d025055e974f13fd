package dominance

import (
	"container/heap"
	"context"
	"errors"
	"slices"
)

var errCutShort = errors.New("cut short")

// search is a best-first search for moves from one outcome to another.
type search struct {
	*pruner
	seen     outcomeSet
	cameFrom []int32
	frontier frontier
}

// Improve returns the flips from worse to better, or nil if there are none.
func Improve(ctx context.Context, tables []*Moves, worse, better []int, limit int) ([][]int, error) {
	s := &search{pruner: newPruner(tables, better)}
	s.visit(worse, -1)
	outcome := make([]int, len(worse))
	for steps := 0; len(s.frontier) > 0; steps++ {
		if steps%stepsPerPoll == 0 && ctx.Err() != nil || len(s.cameFrom) > limit {
			return nil, errCutShort
		}
		if steps == patternDelay {
			s.buildPatterns(worse)
			s.rescore(outcome)
			continue
		}
		at := heap.Pop(&s.frontier).(candidate).number
		if slices.Equal(s.seen.load(at, outcome), better) {
			return s.path(at), nil
		}
		s.expand(at, outcome)
	}
	return nil, nil
}

func (s *search) visit(outcome []int, from int32) {
	distance, alive := s.estimate(outcome)
	if !alive {
		return
	}
	if number, isNew := s.seen.add(outcome); isNew {
		s.cameFrom = append(s.cameFrom, from)
		heap.Push(&s.frontier, candidate{number, int32(distance)})
	}
}

func (s *search) rescore(scratch []int) {
	kept := s.frontier[:0]
	for _, c := range s.frontier {
		if distance, alive := s.estimate(s.seen.load(c.number, scratch)); alive {
			kept = append(kept, candidate{c.number, int32(distance)})
		}
	}
	s.frontier = kept
	heap.Init(&s.frontier)
}

func (s *search) expand(at int32, outcome []int) {
	movable, last := s.movable(outcome)
	// An attribute that no unfinished one depends on loses nothing by going to
	// its goal at once, so no other flip need be tried.
	for attribute := range last.All() {
		t := s.tables[attribute]
		if t.Up[t.At(outcome)+outcome[attribute]].Has(s.goal[attribute]) {
			outcome[attribute] = s.goal[attribute]
			s.visit(outcome, at)
			return
		}
	}
	for attribute := range movable.All() {
		t, present := s.tables[attribute], outcome[attribute]
		for value := range t.Up[t.At(outcome)+present].All() {
			outcome[attribute] = value
			s.visit(outcome, at)
		}
		outcome[attribute] = present
	}
}

func (s *search) path(end int32) (outcomes [][]int) {
	for at := end; at >= 0; at = s.cameFrom[at] {
		outcomes = append(outcomes, s.seen.load(at, make([]int, len(s.goal))))
	}
	slices.Reverse(outcomes)
	return outcomes
}

type candidate struct{ number, distance int32 }

// frontier gives first the outcome that seems nearest the goal, and of equals
// the newest.
type frontier []candidate

func (f frontier) Len() int { return len(f) }

func (f frontier) Swap(i, j int) { f[i], f[j] = f[j], f[i] }

func (f *frontier) Push(c any) { *f = append(*f, c.(candidate)) }

func (f frontier) Less(i, j int) bool {
	return f[i].distance < f[j].distance || f[i].distance == f[j].distance && f[i].number > f[j].number
}

func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}
