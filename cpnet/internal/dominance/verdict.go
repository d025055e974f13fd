package dominance

import (
	"context"
	"errors"
	"slices"
)

// changed returns the attribute in which two outcomes, one flip apart, differ.
func changed(from, to []int) (attribute int) {
	for from[attribute] == to[attribute] {
		attribute++
	}
	return attribute
}

// gains reports whether some step of a path is no tie.
func (r *Reasoner) gains(path [][]int) bool {
	for i, to := range path[1:] {
		attribute := changed(path[i], to)
		if m := r.Full[attribute]; !m.Tied[m.At(to)+to[attribute]].Has(path[i][attribute]) {
			return true
		}
	}
	return false
}

// proof spells a path out in steps that are each stated.
func (r *Reasoner) proof(path [][]int) [][]int {
	flips := [][]int{path[0]}
	for i, to := range path[1:] {
		attribute, outcome := changed(path[i], to), slices.Clone(path[i])
		steps := r.stated[attribute].Steps(r.stated[attribute].At(to))
		// within[k] holds the values that are at most k steps from the one wanted.
		within := []set{1 << to[attribute]}
		for last := within[0]; steps[outcome[attribute]]&last == 0; last = within[len(within)-1] {
			wider := last
			for value, next := range steps {
				if next&last != 0 {
					wider = wider.With(value)
				}
			}
			within = append(within, wider)
		}
		for _, near := range slices.Backward(within) {
			outcome[attribute] = (steps[outcome[attribute]] & near).First()
			flips = append(flips, slices.Clone(outcome))
		}
	}
	return flips
}

// Verdict says how two outcomes compare.
type Verdict int

// The verdicts.
const (
	FirstBetter Verdict = iota
	SecondBetter
	Equal // they are the same outcome, or only ties lie between them
	Incomparable
	Unknown // the search was cut short
)

// Compare returns a verdict on two outcomes, with the stated steps from the worse to the better.
func (r *Reasoner) Compare(ctx context.Context, first, second []int) (Verdict, [][]int) {
	if slices.Equal(first, second) {
		return Equal, nil
	}
	found, path := r.comparePlainly(ctx, first, second)
	if found == Incomparable && r.Decisive {
		found, path = r.compareFully(ctx, first, second)
	}
	if path == nil {
		return found, nil
	}
	return found, r.proof(path)
}

func (r *Reasoner) comparePlainly(ctx context.Context, first, second []int) (Verdict, [][]int) {
	found := FirstBetter
	path, err := Improve(ctx, r.Plain, second, first, maxVisited)
	if path == nil {
		var backErr error
		path, backErr = Improve(ctx, r.Plain, first, second, maxVisited)
		found, err = SecondBetter, errors.Join(err, backErr)
	}
	switch {
	case path == nil && err != nil:
		return Unknown, nil
	case path == nil:
		return Incomparable, nil
	case !r.gains(path):
		return Equal, path
	}
	return found, path
}

// compareFully takes decisive ties too. A proof then counts only if there is no way back.
func (r *Reasoner) compareFully(ctx context.Context, first, second []int) (Verdict, [][]int) {
	ties, err := Improve(ctx, r.tiesAlone(), second, first, maxVisited)
	if ties != nil {
		return Equal, ties
	}
	toFirst, firstErr := Improve(ctx, r.Full, second, first, maxVisited)
	toSecond, secondErr := Improve(ctx, r.Full, first, second, maxVisited)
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
