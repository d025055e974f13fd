package elicit

import "slices"

// This file takes in what a spec says of the attributes that it states in part.
// Those statements become facts, so answers that go against them are a conflict.

// assume adds what the spec says in one context, and reports whether that was news.
func (l *Learner) assume(attribute int, where context) (news bool) {
	if !l.partly.Has(attribute) {
		return false
	}
	t, stated := l.known.tables[attribute], l.stated(attribute, where)
	for p := range stated.pairs() {
		if s := t.siteAt[where]; stated.relation(p) != unknown && (s == nil || s.ranking.relation(p) == unknown) {
			f := fact{t.swap(where, p), stated.relation(p)}
			l.beliefs, l.next.chosen, news = append(l.beliefs, belief{fact: f}), false, true
			l.known.add(f)
			l.assumed++
		}
	}
	return news
}

// assumeStatements adds each statement under every combination of the parents
// found so far, since the questions might never go there.
func (l *Learner) assumeStatements() (news bool) {
	for _, statement := range l.spec.Statements() {
		attribute := l.position(statement.Attribute)
		var named set
		var when context
		for _, setting := range statement.When {
			parent := l.position(setting.Attribute)
			named, when = named.With(parent), when.with(parent, slices.Index(l.spec.Attributes()[parent].Values, setting.Value))
		}
		for where := range l.domains.contexts(l.known.tables[attribute].parents &^ named) {
			news = l.assume(attribute, where.taking(named, when)) || news
		}
	}
	return news
}

// setAside keeps an answer on an attribute that the spec states in full. Such answers
// change nothing in the net, but those that contradict each other are a conflict.
func (l *Learner) setAside(f fact) {
	l.aside = append(l.aside, belief{fact: f, number: len(l.told)})
	alike := slices.DeleteFunc(slices.Clone(l.aside), func(b belief) bool { return b.attribute != f.attribute || b.context != f.context })
	order := newRanking(l.domains[f.attribute])
	if l.known.fault != nil || !slices.ContainsFunc(alike, func(b belief) bool { return !order.add(b.pair, b.relation) }) {
		return
	}
	for _, b := range alike {
		l.beliefs = append(l.beliefs, b)
		l.known.add(b.fact)
	}
}

// answered counts the facts that the spec did not give.
func (l *Learner) answered() int { return len(l.known.facts) - l.assumed }
