package interview

import (
	"slices"

	"github.com/sonde/sonde/elicit/internal/pref"
)

// assume adds what the spec says in one context, and reports whether that was news.
func (l *Interview) assume(attribute int, where pref.Context) (news bool) {
	if !l.PartlyGiven.Has(attribute) {
		return false
	}
	t, stated := l.known.tables[attribute], l.Stated(attribute, where)
	for p := range stated.Pairs() {
		if s := t.ObservedAt[where]; stated.Relation(p) != pref.Unknown && (s == nil || s.Ranking.Relation(p) == pref.Unknown) {
			f := pref.Fact{Swap: t.Swap(where, p), Relation: stated.Relation(p)}
			l.beliefs, l.next.chosen, news = append(l.beliefs, pref.Belief{Fact: f}), false, true
			l.known.add(f)
			l.assumed++
		}
	}
	return news
}

// assumeStatements adds each statement under every combination of the parents
// found so far, since the questions might never go there.
func (l *Interview) assumeStatements() (news bool) {
	for _, statement := range l.Spec.Statements() {
		attribute := l.Position(statement.Attribute)
		var named set
		var when pref.Context
		for _, setting := range statement.When {
			parent := l.Position(setting.Attribute)
			named, when = named.With(parent), when.With(parent, slices.Index(l.Spec.Attributes()[parent].Values, setting.Value))
		}
		for where := range l.Domains.Contexts(l.known.tables[attribute].Parents &^ named) {
			news = l.assume(attribute, where.Taking(named, when)) || news
		}
	}
	return news
}

// setAside keeps an answer on an attribute that the spec states in full. Such answers
// change nothing in the net, but those that contradict each other are a conflict.
func (l *Interview) setAside(f pref.Fact) {
	l.aside = append(l.aside, pref.Belief{Fact: f, Number: len(l.told)})
	elsewhere := func(b pref.Belief) bool { return b.Attribute != f.Attribute || b.Context != f.Context }
	alike := slices.DeleteFunc(slices.Clone(l.aside), elsewhere)
	order := pref.NewRanking(l.Domains[f.Attribute])
	if l.known.fault != nil || !slices.ContainsFunc(alike, func(b pref.Belief) bool { return !order.Add(b.Pair, b.Relation) }) {
		return
	}
	for _, b := range alike {
		l.beliefs = append(l.beliefs, b)
		l.known.add(b.Fact)
	}
}

// answered counts the facts that the spec did not give.
func (l *Interview) answered() int { return len(l.known.facts) - l.assumed }
