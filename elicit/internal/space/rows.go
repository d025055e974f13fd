package space

import (
	"iter"
	"slices"

	"github.com/sonde/sonde/cover"
	"github.com/sonde/sonde/elicit/internal/pref"
)

// Rows returns contexts for an attribute that show every combination of values of
// any strength of its possible parents. A row forbids values of the attribute
// only for the sake of a combination that does so by itself.
func (sp *Space) Rows(attribute, strength int) (rows []pref.Context, err error) {
	others := sp.Candidates[attribute]
	array, err := cover.Array(sp.Domains.Of(others), strength)
	for _, values := range array {
		rows = append(rows, pref.ContextOf(others, values))
	}
	if sp.Forbidden == nil || err != nil {
		return rows, err
	}
	combinations, few := sp.combinations(attribute, strength)
	if !few {
		return rows, nil
	}
	kept := sp.justified(attribute, rows, combinations)
	drafts := sp.pack(attribute, combinations, kept)
	if len(kept) < len(rows) {
		if afresh := sp.pack(attribute, combinations, nil); len(afresh) < len(drafts) {
			drafts = afresh
		}
	}
	slices.SortStableFunc(drafts, func(a, b draft) int { return b.values.Size() - a.values.Size() })
	rows = nil
	for _, d := range drafts {
		where, _ := sp.allowing(attribute, d.values, d.where, d.fixed)
		rows = append(rows, where.On(others))
	}
	return rows, nil
}

// draft is a row of which only a part may be fixed yet.
type draft struct {
	where pref.Context
	fixed set
	// values holds those of the attribute that the row must allow. It is empty if
	// every question there is hypothetical.
	values set
}

func (d draft) shows(part draft) bool {
	return part.fixed&^d.fixed == 0 && d.where.Differences(part.where)&part.fixed == 0
}

// combinations lists all that the rows must show, with those that forbid most first.
func (sp *Space) combinations(attribute, strength int) (all []draft, few bool) {
	others := sp.Candidates[attribute]
	for columns := range subsets(others, min(strength, others.Size())) {
		for where := range sp.Domains.Contexts(columns) {
			if all = append(all, draft{where: where, fixed: columns}); len(all) > maxCombinations {
				return nil, false
			}
		}
	}
	for i, part := range all {
		all[i].values = sp.allowedValues(attribute, part.where, part.fixed)
	}
	slices.SortStableFunc(all, func(a, b draft) int { return a.values.Size() - b.values.Size() })
	return all, true
}

// justified returns the rows that forbid no more than do the combinations which
// they are the first to show.
func (sp *Space) justified(attribute int, rows []pref.Context, combinations []draft) (kept []draft) {
	for _, where := range rows {
		row := draft{where, sp.Candidates[attribute], sp.Domains.Values(attribute)}
		for _, part := range combinations {
			if row.values&^part.values != 0 && row.shows(part) && !slices.ContainsFunc(kept, func(d draft) bool { return d.shows(part) }) {
				row.values = twoOrNone(row.values & part.values)
			}
		}
		if sp.canFinish(attribute, row) {
			kept = append(kept, row)
		}
	}
	return kept
}

func (sp *Space) canFinish(attribute int, d draft) bool {
	_, ok := sp.allowing(attribute, d.values, d.where, d.fixed)
	return ok || d.values == 0
}

// pack puts each combination that no draft shows into the first that it fits, or
// into a new one.
func (sp *Space) pack(attribute int, combinations, drafts []draft) []draft {
next:
	for _, part := range combinations {
		if slices.ContainsFunc(drafts, func(d draft) bool { return d.shows(part) }) {
			continue
		}
		for i, d := range drafts {
			joined := draft{d.where.Taking(part.fixed, part.where), d.fixed | part.fixed, twoOrNone(d.values & part.values)}
			if d.where.Differences(part.where)&d.fixed&part.fixed == 0 && sp.canFinish(attribute, joined) {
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
