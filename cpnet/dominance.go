package cpnet

import (
	"container/heap"
	"context"
	"errors"
	"slices"
)

// Verdict says how two outcomes compare.
type Verdict string

// The verdicts.
const (
	FirstBetter  Verdict = "a"
	SecondBetter Verdict = "b"
	Equal        Verdict = "equal"        // they are the same outcome, or only ties lie between them
	Incomparable Verdict = "incomparable" // the net does not order them
	Unknown      Verdict = "unknown"      // the search was cut short
)

// Dominance is a verdict with its proof.
type Dominance struct {
	Verdict Verdict `json:"verdict"`
	// Flips leads from the worse outcome to the better. Each step changes one
	// attribute to a value that the net prefers there, or ties with it. Between
	// equal outcomes, every step is a tie.
	Flips []Assignment `json:"flips"`
}

// maxVisited bounds the outcomes that one comparison holds in memory.
const maxVisited = 20_000_000

var errCutShort = errors.New("cut short")

// Compare decides whether one outcome dominates the other: whether improving flips
// and stated ties lead from the other to it. That can take exponential time: the
// verdict is Unknown if ctx ends first, or if the search outgrows about 2 GB.
// Forbidden outcomes may be steps of the proof. See also [Net.DecisiveTies].
func (n *Net) Compare(ctx context.Context, a, b Assignment) (Dominance, error) {
	first, err := n.Outcome(a)
	if err != nil {
		return Dominance{}, err
	}
	second, err := n.Outcome(b)
	if err != nil {
		return Dominance{}, err
	}
	r, err := n.reasoner()
	if err != nil {
		return Dominance{}, err
	}
	if slices.Equal(first, second) {
		return Dominance{Equal, []Assignment{}}, nil
	}
	verdict, path := r.comparePlainly(ctx, first, second)
	if verdict == Incomparable && r.decisive {
		verdict, path = r.compareFully(ctx, first, second)
	}
	if path == nil {
		return Dominance{verdict, []Assignment{}}, nil
	}
	return Dominance{verdict, r.proof(path)}, nil
}

func (r *reasoner) comparePlainly(ctx context.Context, first, second Outcome) (Verdict, []Outcome) {
	verdict := FirstBetter
	path, err := r.net.improve(ctx, r.plain, second, first, maxVisited)
	if path == nil {
		var backErr error
		path, backErr = r.net.improve(ctx, r.plain, first, second, maxVisited)
		verdict, err = SecondBetter, errors.Join(err, backErr)
	}
	switch {
	case path == nil && err != nil:
		return Unknown, nil
	case path == nil:
		return Incomparable, nil
	case !r.gains(path):
		return Equal, path
	}
	return verdict, path
}

// compareFully takes decisive ties too. A proof then counts only if there is no way back.
func (r *reasoner) compareFully(ctx context.Context, first, second Outcome) (Verdict, []Outcome) {
	ties, err := r.net.improve(ctx, r.tiesAlone(), second, first, maxVisited)
	if ties != nil {
		return Equal, ties
	}
	toFirst, firstErr := r.net.improve(ctx, r.full, second, first, maxVisited)
	toSecond, secondErr := r.net.improve(ctx, r.full, first, second, maxVisited)
	switch {
	case errors.Join(err, firstErr, secondErr) != nil:
		return Unknown, nil
	case toFirst != nil && toSecond == nil:
		return FirstBetter, toFirst
	case toSecond != nil && toFirst == nil:
		return SecondBetter, toSecond
	}
	return Incomparable, nil
}

// ascent is a best-first search for moves from one outcome to another.
type ascent struct {
	*pruner
	seen     outcomeSet
	cameFrom []int32
	frontier frontier
}

// improve returns the flips from worse to better, or nil if there are none.
func (n *Net) improve(ctx context.Context, tables []*moves, worse, better Outcome, limit int) ([]Outcome, error) {
	s := &ascent{pruner: newPruner(n, tables, better)}
	s.visit(worse, -1)
	outcome := make(Outcome, len(worse))
	for steps := 0; len(s.frontier) > 0; steps++ {
		if steps%256 == 0 && ctx.Err() != nil || len(s.cameFrom) > limit {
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

func (s *ascent) visit(outcome Outcome, from int32) {
	distance, alive := s.estimate(outcome)
	if !alive {
		return
	}
	if number, isNew := s.seen.add(outcome); isNew {
		s.cameFrom = append(s.cameFrom, from)
		heap.Push(&s.frontier, candidate{number, int32(distance)})
	}
}

func (s *ascent) rescore(scratch Outcome) {
	kept := s.frontier[:0]
	for _, c := range s.frontier {
		if distance, alive := s.estimate(s.seen.load(c.number, scratch)); alive {
			kept = append(kept, candidate{c.number, int32(distance)})
		}
	}
	s.frontier = kept
	heap.Init(&s.frontier)
}

func (s *ascent) expand(at int32, outcome Outcome) {
	movable, last := s.movable(outcome)
	// An attribute that no unfinished one depends on loses nothing by going to
	// its goal at once, so no other flip need be tried.
	for attribute := range last.All() {
		t := s.tables[attribute]
		if t.up[t.at(outcome)+outcome[attribute]].Has(s.goal[attribute]) {
			outcome[attribute] = s.goal[attribute]
			s.visit(outcome, at)
			return
		}
	}
	for attribute := range movable.All() {
		t, present := s.tables[attribute], outcome[attribute]
		for value := range t.up[t.at(outcome)+present].All() {
			outcome[attribute] = value
			s.visit(outcome, at)
		}
		outcome[attribute] = present
	}
}

func (s *ascent) path(end int32) (outcomes []Outcome) {
	for at := end; at >= 0; at = s.cameFrom[at] {
		outcomes = append(outcomes, s.seen.load(at, make(Outcome, len(s.goal))))
	}
	slices.Reverse(outcomes)
	return outcomes
}

type candidate struct{ number, distance int32 }

// frontier gives first the outcome that seems nearest the goal, and of equals
// the newest.
type frontier []candidate

func (f frontier) Len() int      { return len(f) }
func (f frontier) Swap(i, j int) { f[i], f[j] = f[j], f[i] }
func (f *frontier) Push(c any)   { *f = append(*f, c.(candidate)) }

func (f frontier) Less(i, j int) bool {
	return f[i].distance < f[j].distance || f[i].distance == f[j].distance && f[i].number > f[j].number
}

func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}
