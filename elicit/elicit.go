// Package elicit learns a CP-net by asking which of two outcomes is better.
//
// [New] returns a [Learner] for the ask/tell loop of package inquiry. Its
// [Learner.Plan] promises a worst case before the first question, and its
// [Learner.Result] gives the net as far as it is known at any moment.
//
// The result is exact if, in each context, the values of each attribute fall
// into one order (ties allowed), no attribute depends on more than
// Options.Parents others and, unless Options.AllowCycles is set, the dependencies
// form no cycle. Answers that break these assumptions are reported as a
// [Conflict]. But [Auto] does not ask what the assumptions already imply, so
// its own questions will hardly ever show them to be false.
//
// The methods follow section 5 of Alanazi, Mouhoub and Zilles, "Interactive
// Learning of Acyclic Conditional Preference Networks".
package elicit

import (
	"fmt"
	"slices"

	"github.com/sonde/sonde/internal/naming"
)

// Strategy is a way to choose questions. All make the same promise.
type Strategy string

// The strategies.
const (
	// Auto asks the fewest questions. It checks a known order instead of sorting
	// again, and skips whatever the earlier answers imply.
	Auto Strategy = "auto"
	// Tree is the paper's Algorithm 1, for at most one parent.
	Tree Strategy = "tree"
	// Bounded is the paper's Algorithm 2, repaired by a binary search for each
	// parent: it sorts each attribute in every row of a covering array.
	Bounded Strategy = "bounded"
)

// Options are a learner's settings.
type Options struct {
	// Parents is the most other attributes that one may depend on. 0 means that
	// the attributes are independent.
	Parents int
	// Strategy is Auto if empty.
	Strategy Strategy
	// AllowCycles lets attributes depend on each other in a cycle.
	AllowCycles bool
	// TolerateWrong takes some answers to be wrong, and decides each question by votes.
	TolerateWrong bool
	// MaxWrong, if positive, lowers how many wrong answers near any one question the
	// votes must withstand, and so their cost.
	MaxWrong int
	// Recheck has answers that conflict asked again before they end the interview.
	Recheck bool
	// Check is how many further questions test the net at the end.
	Check int
	// Seed decides which outcome of each question is A.
	Seed uint64
	// Carried is the number of leading facts that were gathered under other
	// settings. Once they are told, the worst case becomes that number plus the
	// most that can then remain.
	Carried int
}

func (o Options) check() error {
	strategies := []string{string(Auto), string(Tree), string(Bounded)}
	switch {
	case !slices.Contains(strategies, string(o.Strategy)):
		return naming.Unknown("strategy", string(o.Strategy), slices.Values(strategies))
	case o.Parents < 0:
		return checkParents(o.Parents)
	case o.Carried < 0:
		return fmt.Errorf("the number of carried answers cannot be %d", o.Carried)
	case o.Check < 0 || o.MaxWrong < 0:
		return fmt.Errorf("a number of checks or wrong answers cannot be %d", min(o.Check, o.MaxWrong))
	case o.Strategy == Tree && o.Parents > 1:
		return fmt.Errorf("strategy tree allows one parent, not %d; use auto or bounded", o.Parents)
	}
	return nil
}

func checkParents(parents int) error {
	if parents < 0 {
		return fmt.Errorf("the number of parents cannot be %d", parents)
	}
	return nil
}
