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
// [Contradiction]. But [Auto] does not ask what the assumptions already imply, so
// its own questions will hardly ever show them to be false.
//
// The methods follow section 5 of Alanazi, Mouhoub and Zilles, "Interactive
// Learning of Acyclic Conditional Preference Networks".
package elicit

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sonde/sonde/cover"
	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/textio"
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
	Parents int `json:"parents"`
	// Strategy is Auto if empty.
	Strategy Strategy `json:"strategy,omitempty"`
	// AllowCycles lets attributes depend on each other in a cycle.
	AllowCycles bool `json:"allow_cycles,omitempty"`
	// Seed decides which outcome of each question is A.
	Seed uint64 `json:"seed,omitempty"`
	// Carried is the number of leading facts that were gathered under other
	// settings. Once they are told, the worst case becomes that number plus the
	// most that can then remain.
	Carried int `json:"carried,omitempty"`
}

// Learner is one interview. It is not safe for concurrent use.
type Learner struct {
	spec    *cpnet.Net
	options Options
	class   class
	arrays  [][]context // for each attribute, the rows of its fixed course

	told    []Comparison
	known   *knowledge
	courses []*course
	promise promise
	// next remembers what choose returned, until the next fact.
	next struct {
		swap        swap
		chosen, due bool
	}
}

var _ inquiry.Learner[Question, Answer] = (*Learner)(nil)

// New returns a learner for the attributes of a spec, which has been told
// nothing. It does not use any statements that the spec holds.
func New(spec *cpnet.Net, options Options) (*Learner, error) {
	if spec == nil || len(spec.Attributes()) == 0 {
		return nil, errors.New("there are no attributes to ask about")
	}
	if options.Strategy == "" {
		options.Strategy = Auto
	}
	if err := options.check(); err != nil {
		return nil, err
	}
	l := &Learner{spec: spec, options: options}
	for _, attribute := range spec.Attributes() {
		l.class.domains = append(l.class.domains, len(attribute.Values))
	}
	l.class.maxParents = min(options.Parents, max(0, l.class.domains.varying().size()-1))
	l.class.acyclic = !options.AllowCycles
	l.class.trustsAcyclic = l.class.acyclic && options.Strategy == Auto
	l.arrays = make([][]context, len(l.class.domains))
	for attribute := range l.class.domains.varying().all() {
		others := l.class.others(attribute)
		// With one parent these are Algorithm 1's contexts: each value once.
		array, err := cover.Array(l.class.domains.of(others), l.class.maxParents)
		if err != nil {
			return nil, fmt.Errorf("an interview with %d parents would be too long; allow fewer parents, attributes or values (%w)", options.Parents, err)
		}
		for _, row := range array {
			l.arrays[attribute] = append(l.arrays[attribute], contextOf(others, row))
		}
	}
	l.Reset()
	return l, nil
}

func (o Options) check() error {
	strategies := []string{string(Auto), string(Tree), string(Bounded)}
	switch {
	case !slices.Contains(strategies, string(o.Strategy)):
		return textio.Unknown("strategy", string(o.Strategy), slices.Values(strategies))
	case o.Parents < 0:
		return fmt.Errorf("the number of parents cannot be %d", o.Parents)
	case o.Carried < 0:
		return fmt.Errorf("the number of carried answers cannot be %d", o.Carried)
	case o.Strategy == Tree && o.Parents > 1:
		return fmt.Errorf("strategy tree allows one parent, not %d; use auto or bounded", o.Parents)
	}
	return nil
}

// Reset forgets every fact that was told.
func (l *Learner) Reset() {
	l.told, l.known, l.courses, l.next.chosen = nil, newKnowledge(l.class), nil, false
	for attribute, t := range l.known.tables {
		l.courses = append(l.courses, &course{table: t, array: l.arrays[attribute], frugal: l.options.Strategy == Auto})
	}
	l.renew()
}

func (l *Learner) updatedCourses() []*course {
	for _, c := range l.courses {
		c.update()
	}
	return l.courses
}

func (l *Learner) nextSwap() (swap, bool) {
	if !l.next.chosen {
		l.next.swap, l.next.due = l.choose()
		l.next.chosen = true
	}
	return l.next.swap, l.next.due
}

// Ask proposes one question at a time, since each answer shapes the next: none
// while another is open, or once the interview is over.
func (l *Learner) Ask(n int, open []Question) []Question {
	if n < 1 || len(open) > 0 {
		return nil
	}
	if next, due := l.nextSwap(); due {
		return []Question{l.question(next)}
	}
	return nil
}

// Tell adds a fact, asked for or not. It returns an error, and changes nothing,
// if the answer is unknown or the outcomes are not two of the spec's that differ
// in one attribute.
func (l *Learner) Tell(question Question, answer Answer) error {
	f, err := l.fact(question, answer)
	if err != nil {
		return err
	}
	question = Question{slices.Clone(question.A), slices.Clone(question.B)}
	l.told = append(l.told, Comparison{Number: len(l.told) + 1, Question: question, Answer: answer})
	l.known.add(f)
	l.next.chosen = false
	if len(l.told) == l.options.Carried {
		l.renew()
	}
	return nil
}

// Needs reports whether an open question is still worth waiting for.
func (l *Learner) Needs(question Question) bool {
	f, err := l.fact(question, Unsure)
	next, due := l.nextSwap()
	if err != nil || !due {
		return false
	}
	t := l.known.tables[f.attribute]
	return f.swap == next || !t.wasUnsure(f.swap) && !t.follows(f.swap)
}

// Progress counts an attribute as decided once its parents and orders are all
// known. Unsure answers can leave some undecided in a complete interview.
// Remaining holds as long as no further answer is Unsure.
func (l *Learner) Progress() inquiry.Progress {
	progress := inquiry.Progress{Status: inquiry.Complete, Asked: len(l.told), Total: len(l.courses)}
	for _, c := range l.updatedCourses() {
		if c.finished() {
			progress.Decided++
		}
	}
	if l.known.fault != nil {
		progress.Status = inquiry.Contradiction
	} else if _, due := l.nextSwap(); due {
		progress.Status, progress.Remaining = inquiry.Stopped, l.remaining()
	}
	return progress
}
