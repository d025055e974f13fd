package elicit

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"slices"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/inquiry"
)

// Proposal is a question of a [Reviewer]: a net to approve or correct (an
// equivalence query) or, if Net is nil, a comparison (a membership query).
type Proposal struct {
	Net *cpnet.Net `json:"review,omitempty"`
	*Question
}

// String names the comparison, or is "review".
func (p Proposal) String() string {
	if p.Question != nil {
		return p.Question.String()
	}
	return "review"
}

// Approve is the answer to a net that is right.
const Approve Answer = "ok"

// Reply answers a [Proposal]. In JSON it is the answer alone, or, for a
// correction, an object with "a", "b" and "answer".
type Reply struct {
	Answer Answer `json:"answer"`
	// Question is set in a correction: a comparison that the net gets wrong, to
	// which Answer is the right answer.
	*Question
}

// String names the comparison of a correction, or else is the answer.
func (r Reply) String() string {
	if r.Question != nil {
		return r.Question.String()
	}
	return string(r.Answer)
}

type replyJSON Reply

// MarshalJSON implements json.Marshaler.
func (r Reply) MarshalJSON() ([]byte, error) {
	if r.Question == nil {
		return json.Marshal(r.Answer)
	}
	return json.Marshal(replyJSON(r))
}

// UnmarshalJSON implements json.Unmarshaler.
func (r *Reply) UnmarshalJSON(data []byte) error {
	if *r = (Reply{}); bytes.HasPrefix(data, []byte(`"`)) {
		return json.Unmarshal(data, &r.Answer)
	}
	return json.Unmarshal(data, (*replyJSON)(r))
}

// Reviewer learns a net, which may be incomplete, from corrections: the method
// of Koriche and Zanuttini, "Learning Conditional Preference Networks".
//
// A correction either fills a row of a table or disagrees with an earlier one in
// the same row, and then a binary search between the two finds a parent. So it
// needs no bound on the parents, and asks nothing about what has no preference.
// A binary tree takes one review for each attribute that has preferences and one
// more, and at most 4 comparisons for each such attribute and log2 n for each edge.
type Reviewer struct{ r *reviewer }

var _ inquiry.Learner[Proposal, Reply] = (*Reviewer)(nil)

type reviewer struct {
	*menu
	options        Options
	tables         []*table
	asked, reviews int
	approved       bool
	// unconfirmed holds the attributes that the spec does not state in full and for sure.
	unconfirmed set
	// corrected holds the contexts of the corrections, by attribute.
	corrected [][]context
}

// NewReviewer returns a learner that starts from the statements of a spec, if it
// has any. Of the options it uses Seed, and Parents: if that is 1, each attribute's
// first correction is followed by a look at the opposite context.
func NewReviewer(spec *cpnet.Net, options Options) (*Reviewer, error) {
	m, err := newMenu(spec, whole, options.Seed)
	if err != nil {
		return nil, err
	}
	unconfirmed := m.asked()
	for _, name := range spec.Unverified() {
		unconfirmed = unconfirmed.With(m.position(name))
	}
	m.given = 0 // here every statement is open to correction
	l := &Reviewer{&reviewer{menu: m, options: options, unconfirmed: unconfirmed}}
	l.Reset()
	return l, nil
}

// Reset forgets every fact that was told.
func (l *Reviewer) Reset() {
	r := &reviewer{menu: l.r.menu, options: l.r.options, unconfirmed: l.r.unconfirmed, corrected: make([][]context, len(l.r.domains))}
	for attribute, values := range r.domains {
		t := newTable(attribute, values)
		for _, parent := range r.spec.Parents(attribute) {
			t.parents = t.parents.With(parent)
		}
		r.tables = append(r.tables, t)
	}
	l.r = r
}

// Tell adds an answer, a correction or an approval. A later answer overrules
// those that it contradicts in the same context. An approval counts only if the
// net that was shown is the one now held.
func (l *Reviewer) Tell(proposal Proposal, reply Reply) error {
	r := l.r
	question, isReview := proposal.Question, proposal.Question == nil
	if isReview {
		question = reply.Question
	}
	switch {
	case isReview && question == nil && reply.Answer != Approve, isReview && reply.Answer == Unsure:
		return errors.New(`a review takes "ok", or a comparison with its right answer`)
	case question != nil:
		f, err := r.fact(*question, reply.Answer)
		if err != nil {
			return err
		}
		if isReview {
			r.guessParent(f)
			r.corrected[f.attribute] = append(r.corrected[f.attribute], f.context)
		}
		r.add(f)
	}
	if r.asked, r.approved = r.asked+1, question == nil && r.holds(proposal.Net); isReview {
		r.reviews++
	}
	return nil
}

// holds reports whether a net that was shown states what the hypothesis does.
func (r *reviewer) holds(shown *cpnet.Net) bool {
	return shown == nil || reflect.DeepEqual(shown.Statements(), r.hypothesis().Statements())
}

func (r *reviewer) add(f fact) {
	t := r.tables[f.attribute]
	if !t.add(f) {
		t.siteAt[f.context].ranking = newRanking(t.values)
		t.siteAt[f.context].ranking.add(f.pair, f.relation)
		t.setParents(t.parents)
	}
	for rift := narrowestAmong(t, t.sites, ^t.parents); rift.between.Size() == 1; rift = narrowestAmong(t, t.sites, ^t.parents) {
		t.setParents(t.parents | rift.between)
	}
}

// guessParent makes a correction count that is given for the second time. Unsure answers have
// then blocked the search for a parent, so any attribute that sets the context apart must do.
func (r *reviewer) guessParent(f fact) {
	t := r.tables[f.attribute]
	g, s := t.groupOf(f.context), t.siteAt[f.context]
	if !g.torn || s == nil || s.ranking.relation(f.pair) != f.relation {
		return
	}
	if _, due := r.followUp(); due {
		return
	}
	apart := narrowestAmong(t, g.sites, ^t.parents).between
	for i := 0; apart == 0; i++ { // the sites make a circle, though no two disagree
		apart = g.sites[i].context.differences(f.context)
	}
	t.setParents(t.parents.With(apart.First()))
}

// followUp returns the comparison that the corrections so far call for.
func (r *reviewer) followUp() (swap, bool) {
	for _, t := range r.tables {
		contexts := r.corrected[t.attribute]
		if len(contexts) > 0 && r.options.Parents == 1 && t.parents == 0 {
			opposite := contexts[0]
			for attribute := range r.allowed[t.attribute].All() {
				opposite = r.changed(t.attribute, opposite, attribute)
			}
			contexts = append(slices.Clip(contexts), opposite)
		}
		rift := narrowestAmong(t, t.sites, ^t.parents)
		if between := slices.Collect(rift.between.All()); len(between) > 1 {
			if s := r.halving(t, rift, between); !t.wasUnsure(s) {
				return s, true
			}
		} else if t.torn { // the sites make a circle, and only sorting them shows where
			for _, s := range t.sites {
				contexts = append(slices.Clip(contexts), s.context)
			}
		}
		for _, where := range contexts {
			known := newRanking(t.values)
			if s := t.siteAt[where]; s != nil {
				known = s.ranking
			}
			var next swap
			if !t.sort(where, known, func(s swap) bool { next = s; return t.wasUnsure(s) || r.forbids(s) }) {
				return next, true
			}
		}
	}
	return swap{}, false
}

// changed gives another attribute its next value that forbids no further value
// of the one compared, if there is such.
func (r *reviewer) changed(compared int, where context, attribute int) context {
	var allowed set
	for value := range r.domains[compared] {
		if !r.blocks(compared, set(0).With(value), where, ^set(0)) {
			allowed = allowed.With(value)
		}
	}
	for step := 1; step < r.domains[attribute]; step++ {
		if next := where.with(attribute, (where.value(attribute)+step)%r.domains[attribute]); !r.blocks(compared, allowed, next, ^set(0)) {
			return next
		}
	}
	return where
}

// halving splits a rift as evenly as it can without a forbidden outcome.
func (r *reviewer) halving(t *table, rift rift, between []int) swap {
	split := func(start, size int, from, to context) swap {
		var part set
		for i := range size {
			part = part.With(between[(start+i)%len(between)])
		}
		return t.swap(from.taking(part, to), rift.pair)
	}
	for size := len(between) / 2; size > 0; size-- {
		for start := range between {
			for _, s := range []swap{split(start, size, rift.from, rift.to), split(start, size, rift.to, rift.from)} {
				if !r.forbids(s) {
					return s
				}
			}
		}
	}
	return split(0, len(between)/2, rift.from, rift.to)
}

// hypothesis takes each row from the answers or, without any, from the spec.
func (r *reviewer) hypothesis() *cpnet.Net {
	var statements []cpnet.Statement
	for _, t := range r.tables {
		if len(t.sites) == 0 {
			name := r.spec.Attributes()[t.attribute].Name
			statements = append(statements, slices.DeleteFunc(r.spec.Statements(), func(s cpnet.Statement) bool { return s.Attribute != name })...)
			continue
		}
		for key := range r.domains.contexts(t.parents) {
			known := r.preferred(t.attribute, key)
			if g := t.groupOf(key); len(g.sites) > 0 {
				known = g.undisputed()
			}
			statements = append(statements, r.statements(t.attribute, t.parents, key, known)...)
		}
	}
	return r.net(statements, 0)
}

// Ask proposes one question at a time.
func (l *Reviewer) Ask(n int, open []Proposal) []Proposal {
	if n < 1 || len(open) > 0 || l.r.approved {
		return nil
	}
	if s, due := l.r.followUp(); due {
		return []Proposal{{Question: new(l.r.question(s))}}
	}
	return []Proposal{{Net: l.r.hypothesis()}}
}

// Needs reports whether a question is the one that the reviewer would ask.
func (l *Reviewer) Needs(proposal Proposal) bool {
	next := l.Ask(1, nil)
	return len(next) > 0 && next[0].String() == proposal.String() && l.r.holds(proposal.Net)
}

// Progress gives no bound, since that depends on the size of the net.
func (l *Reviewer) Progress() inquiry.Progress {
	total := len(l.r.domains)
	if l.r.approved {
		return inquiry.Progress{Status: inquiry.Complete, Answered: l.r.asked, Decided: total, Total: total}
	}
	return inquiry.Progress{Status: inquiry.Stopped, Answered: l.r.asked, Total: total, Remaining: inquiry.Unbounded}
}

// Result returns the net as it stands. Its WorstCase is 0. Until the net is
// approved, all is unverified but what the spec stated and nobody corrected.
func (l *Reviewer) Result() Result {
	r := l.r
	var unverified set
	for _, t := range r.tables {
		if !r.approved && (r.unconfirmed.Has(t.attribute) || len(t.told) > 0) {
			unverified = unverified.With(t.attribute)
		}
	}
	result := Result{
		Status: l.Progress().Status, Questions: r.asked, Reviews: r.reviews,
		Condition: "as exact as the review of it", Unverified: r.names(unverified), Unknown: []Gap{},
	}
	result.Net, _ = r.hypothesis().Doubt(result.Unverified) // the names are its own
	feasible := result.Net.Feasible()
	result.Best = r.knownBest(result.Net, func(attribute int, outcome context) bool {
		best := r.assignment(outcome)
		return len(feasible.Attributes()[attribute].Values) == 1 || slices.ContainsFunc(feasible.Statements(), func(s cpnet.Statement) bool {
			return s.Attribute == best[attribute].Attribute && applies(s, best)
		})
	})
	return result
}
