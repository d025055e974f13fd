package elicit

import (
	"iter"
	"slices"

	"github.com/sonde/sonde/cover"
	"github.com/sonde/sonde/cpnet"
)

// This file keeps questions clear of forbidden combinations.

// ban is a forbidden combination, by position.
type ban struct {
	attributes set
	values     context
}

func (m *menu) banOf(combination cpnet.Assignment) (b ban) {
	for _, setting := range combination {
		attribute := m.position(setting.Attribute)
		b.attributes = b.attributes.With(attribute)
		b.values = b.values.with(attribute, slices.Index(m.spec.Attributes()[attribute].Values, setting.Value))
	}
	return b
}

// blocks reports whether the fixed part of a context forbids any of some values
// of an attribute.
func (m *menu) blocks(attribute int, values set, where context, fixed set) bool {
	return slices.ContainsFunc(m.bans, func(b ban) bool {
		rest := b.attributes.Without(attribute)
		return rest&^fixed == 0 && b.values.differences(where)&rest == 0 &&
			(!b.attributes.Has(attribute) || values.Has(b.values.value(attribute)))
	})
}

// forbids reports whether either outcome of a swap is forbidden.
func (m *menu) forbids(s swap) bool {
	return m.blocks(s.attribute, s.pair.values(), s.context, ^set(0))
}

// maxDetour bounds the contexts that allowing tries.
const maxDetour = 2000

// allowing returns a context that keeps the fixed part of another, and as much
// of the rest as it can, and that allows each of some values of an attribute.
func (m *menu) allowing(attribute int, values set, where context, fixed set) (context, bool) {
	var involved set
	for _, b := range m.bans {
		involved |= b.attributes.Without(attribute)
	}
	tries := 0
	var extend func(where context, fixed set) (context, bool)
	extend = func(where context, fixed set) (context, bool) {
		if tries++; tries > maxDetour || m.blocks(attribute, values, where, fixed) {
			return where, false
		}
		if involved&^fixed == 0 {
			return where, true
		}
		next := (involved &^ fixed).First()
		for step := range m.domains[next] {
			if found, ok := extend(where.with(next, (where.value(next)+step)%m.domains[next]), fixed.With(next)); ok {
				return found, true
			}
		}
		return where, false
	}
	return extend(where, fixed)
}

// avoiding returns a swap that is not forbidden and differs from s only in some
// attributes that cannot matter, or else s.
func (m *menu) avoiding(s swap, idle set) swap {
	s.context, _ = m.allowing(s.attribute, s.pair.values(), s.context, ^idle)
	return s
}

// allowedValues returns values of an attribute that some one context with a fixed
// part allows, or none if there are not two to compare.
func (m *menu) allowedValues(attribute int, where context, fixed set) (values set) {
	for value := range m.domains[attribute] {
		if _, ok := m.allowing(attribute, values.With(value), where, fixed); ok {
			values = values.With(value)
		}
	}
	return twoOrNone(values)
}

func twoOrNone(values set) set {
	if values.Size() < 2 {
		return 0
	}
	return values
}

// rows returns contexts for an attribute that show every combination of values of
// any strength of its possible parents. A row forbids values of the attribute
// only for the sake of a combination that does so by itself.
func (m *menu) rows(attribute, strength int) (rows []context, err error) {
	others := m.allowed[attribute]
	array, err := cover.Array(m.domains.of(others), strength)
	for _, values := range array {
		rows = append(rows, contextOf(others, values))
	}
	if m.bans == nil || err != nil {
		return rows, err
	}
	combinations, few := m.combinations(attribute, strength)
	if !few {
		return rows, nil
	}
	kept := m.justified(attribute, rows, combinations)
	drafts := m.pack(attribute, combinations, kept)
	if len(kept) < len(rows) {
		if afresh := m.pack(attribute, combinations, nil); len(afresh) < len(drafts) {
			drafts = afresh
		}
	}
	slices.SortStableFunc(drafts, func(a, b draft) int { return b.values.Size() - a.values.Size() })
	rows = nil
	for _, d := range drafts {
		where, _ := m.allowing(attribute, d.values, d.where, d.fixed)
		rows = append(rows, where.on(others))
	}
	return rows, nil
}

// draft is a row of which only a part may be fixed yet.
type draft struct {
	where context
	fixed set
	// values holds those of the attribute that the row must allow. It is empty if
	// every question there is hypothetical.
	values set
}

func (d draft) shows(part draft) bool {
	return part.fixed&^d.fixed == 0 && d.where.differences(part.where)&part.fixed == 0
}

// maxCombinations bounds those that are packed into rows. A larger array is left as it is.
const maxCombinations = 50_000

// combinations lists all that the rows must show, with those that forbid most first.
func (m *menu) combinations(attribute, strength int) (all []draft, few bool) {
	others := m.allowed[attribute]
	for columns := range subsets(others, min(strength, others.Size())) {
		for where := range m.domains.contexts(columns) {
			if all = append(all, draft{where: where, fixed: columns}); len(all) > maxCombinations {
				return nil, false
			}
		}
	}
	for i, part := range all {
		all[i].values = m.allowedValues(attribute, part.where, part.fixed)
	}
	slices.SortStableFunc(all, func(a, b draft) int { return a.values.Size() - b.values.Size() })
	return all, true
}

// justified returns the rows that forbid no more than do the combinations which
// they are the first to show.
func (m *menu) justified(attribute int, rows []context, combinations []draft) (kept []draft) {
	for _, where := range rows {
		row := draft{where, m.allowed[attribute], m.domains.values(attribute)}
		for _, part := range combinations {
			if row.values&^part.values != 0 && row.shows(part) && !slices.ContainsFunc(kept, func(d draft) bool { return d.shows(part) }) {
				row.values = twoOrNone(row.values & part.values)
			}
		}
		if m.canFinish(attribute, row) {
			kept = append(kept, row)
		}
	}
	return kept
}

func (m *menu) canFinish(attribute int, d draft) bool {
	_, ok := m.allowing(attribute, d.values, d.where, d.fixed)
	return ok || d.values == 0
}

// pack puts each combination that no draft shows into the first that it fits, or
// into a new one.
func (m *menu) pack(attribute int, combinations, drafts []draft) []draft {
next:
	for _, part := range combinations {
		if slices.ContainsFunc(drafts, func(d draft) bool { return d.shows(part) }) {
			continue
		}
		for i, d := range drafts {
			joined := draft{d.where.taking(part.fixed, part.where), d.fixed | part.fixed, twoOrNone(d.values & part.values)}
			if d.where.differences(part.where)&d.fixed&part.fixed == 0 && m.canFinish(attribute, joined) {
				drafts[i] = joined
				continue next
			}
		}
		drafts = append(drafts, part)
	}
	return drafts
}

// subsets yields those of a given size.
func subsets(of set, size int) iter.Seq[set] {
	return func(yield func(set) bool) {
		if size == 0 {
			yield(0)
			return
		}
		for rest := of; rest.Size() >= size; {
			first := rest.First()
			rest = rest.Without(first)
			for others := range subsets(rest, size-1) {
				if !yield(others.With(first)) {
					return
				}
			}
		}
	}
}
