// Package review learns a net from corrections to it: Koriche and Zanuttini's method, with
// equivalence and membership queries.
package review

import (
	"reflect"
	"slices"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/elicit/internal/cpt"
	"github.com/sonde/sonde/elicit/internal/pref"
	"github.com/sonde/sonde/elicit/internal/space"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/smallset"
)

// set holds positions of attributes, or of one attribute's values.
type set = smallset.Set

// Reviewer is the state of one review.
type Reviewer struct {
	*space.Space
	// oneParent has each attribute's first correction followed by a look at the opposite context.
	oneParent      bool
	tables         []*cpt.Table
	asked, reviews int
	approved       bool
	// unconfirmed holds the attributes that the spec does not state in full and for sure.
	unconfirmed set
	// corrected holds the contexts of the corrections, by attribute.
	corrected [][]pref.Context
}

// New returns a reviewer that starts from the statements of a spec. It takes the space for its own.
func New(sp *space.Space, oneParent bool) *Reviewer {
	r := &Reviewer{Space: sp, oneParent: oneParent, unconfirmed: sp.Asked()}
	for _, name := range sp.Original.Unverified() {
		r.unconfirmed = r.unconfirmed.With(sp.Position(name))
	}
	sp.Given = 0 // here every statement is open to correction
	r.Reset()
	return r
}

// Reset forgets every fact that was told.
func (r *Reviewer) Reset() {
	*r = Reviewer{Space: r.Space, oneParent: r.oneParent, unconfirmed: r.unconfirmed, corrected: make([][]pref.Context, len(r.Domains))}
	for attribute, values := range r.Domains {
		t := cpt.New(attribute, values)
		for _, parent := range r.Spec.Parents(attribute) {
			t.Parents = t.Parents.With(parent)
		}
		r.tables = append(r.tables, t)
	}
}

// Tell adds the answer to a comparison. It overrules those that it contradicts in the same context.
func (r *Reviewer) Tell(f pref.Fact) {
	r.add(f)
	r.asked, r.approved = r.asked+1, false
}

// Correct answers a review with a comparison that the net got wrong.
func (r *Reviewer) Correct(f pref.Fact) {
	r.guessParent(f)
	r.corrected[f.Attribute] = append(r.corrected[f.Attribute], f.Context)
	r.reviews++
	r.Tell(f)
}

// Approve answers a review. It counts only if the net that was shown is the one now held.
func (r *Reviewer) Approve(shown *cpnet.Net) {
	r.asked, r.reviews, r.approved = r.asked+1, r.reviews+1, r.Holds(shown)
}

// Reviews counts the corrections and approvals.
func (r *Reviewer) Reviews() int { return r.reviews }

// Holds reports whether a net that was shown states what the hypothesis does.
func (r *Reviewer) Holds(shown *cpnet.Net) bool {
	return shown == nil || reflect.DeepEqual(shown.Statements(), r.Hypothesis().Statements())
}

func (r *Reviewer) add(f pref.Fact) {
	t := r.tables[f.Attribute]
	if !t.Add(f) {
		t.ObservedAt[f.Context].Ranking = pref.NewRanking(t.Values)
		t.ObservedAt[f.Context].Ranking.Add(f.Pair, f.Relation)
		t.SetParents(t.Parents)
	}
	for {
		disagreement := cpt.NarrowestDisagreement(t, t.Observations, ^t.Parents)
		if disagreement.Between.Size() != 1 {
			return
		}
		t.SetParents(t.Parents | disagreement.Between)
	}
}

// guessParent makes a correction count that is given for the second time. Unsure answers have
// then blocked the search for a parent, so any attribute that sets the context apart must do.
func (r *Reviewer) guessParent(f pref.Fact) {
	t := r.tables[f.Attribute]
	g, s := t.GroupOf(f.Context), t.ObservedAt[f.Context]
	if !g.Disagrees || s == nil || s.Ranking.Relation(f.Pair) != f.Relation {
		return
	}
	if _, due := r.FollowUp(); due {
		return
	}
	apart := cpt.NarrowestDisagreement(t, g.Observations, ^t.Parents).Between
	for i := 0; apart == 0; i++ { // the observations make a circle, though no two disagree
		apart = g.Observations[i].Context.Differences(f.Context)
	}
	t.SetParents(t.Parents.With(apart.First()))
}

// Hypothesis takes each row from the answers or, without any, from the spec.
func (r *Reviewer) Hypothesis() *cpnet.Net {
	var statements []cpnet.Statement
	for _, t := range r.tables {
		if len(t.Observations) == 0 {
			name := r.Spec.Attributes()[t.Attribute].Name
			stated := slices.DeleteFunc(r.Spec.Statements(), func(s cpnet.Statement) bool { return s.Attribute != name })
			statements = append(statements, stated...)
			continue
		}
		for key := range r.Domains.Contexts(t.Parents) {
			known := r.Preferred(t.Attribute, key)
			if g := t.GroupOf(key); len(g.Observations) > 0 {
				known = g.Undisputed()
			}
			statements = append(statements, r.Statements(t.Attribute, t.Parents, key, known)...)
		}
	}
	return r.Net(statements, 0)
}

// Progress gives no bound, since that depends on the size of the net.
func (r *Reviewer) Progress() inquiry.Progress {
	total := len(r.Domains)
	if r.approved {
		return inquiry.Progress{Status: inquiry.Complete, Answered: r.asked, Decided: total, Total: total}
	}
	return inquiry.Progress{Status: inquiry.Stopped, Answered: r.asked, Total: total, Remaining: inquiry.Unbounded}
}

// Findings returns the net as it stands. Until the net is
// approved, all is unverified but what the spec stated and nobody corrected.
func (r *Reviewer) Findings() space.Findings {
	var unverified set
	for _, t := range r.tables {
		if !r.approved && (r.unconfirmed.Has(t.Attribute) || len(t.Told) > 0) {
			unverified = unverified.With(t.Attribute)
		}
	}
	result := space.Findings{Condition: "as exact as the review of it", Unverified: r.Names(unverified)}
	result.Net, _ = r.Hypothesis().Doubt(result.Unverified) // the names are its own
	feasible := result.Net.Feasible()
	result.Best = r.KnownBest(result.Net, func(attribute int, outcome pref.Context) bool {
		best := r.Assignment(outcome)
		decides := func(s cpnet.Statement) bool {
			return s.Attribute == best[attribute].Attribute && space.Applies(s, best)
		}
		return len(feasible.Attributes()[attribute].Values) == 1 || slices.ContainsFunc(feasible.Statements(), decides)
	})
	return result
}
