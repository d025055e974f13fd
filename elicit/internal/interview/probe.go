package interview

import (
	"iter"

	"github.com/sonde/sonde/elicit/internal/cpt"
	"github.com/sonde/sonde/elicit/internal/pref"
)

// guess is one way to explain an unexplained table.
type guess struct {
	parents set               // beyond the known ones
	cells   []cpt.Observation // the observations of the disagreement's group, united by their values of those
	weight  float64
}

// probing yields the question about a disagreement whose answer is hardest to predict.
// Halving looks at two contexts; this weighs every explanation of all of them.
func (l *Interview) probing(c *schedule) iter.Seq[pref.Swap] {
	return func(yield func(pref.Swap) bool) {
		t := c.table
		halving, ok := c.halving()
		if !ok {
			return
		}
		guesses := l.guesses(t, c.disagreement.From.On(t.Parents))
		if guesses == nil {
			return
		}
		score := func(where pref.Context) float64 { return worth(guesses, where, c.disagreement.Pair) }
		best, most := pref.Context{}, 0.0
		// The checks need the rows only if this parent leaves room for two more.
		// With less, they make as good use of any context.
		for _, r := range c.rows {
			if t.Room > 2 && r.Context.Differences(c.disagreement.From)&t.Parents == 0 {
				if s := score(r.Context); s > 0 && s+rowWorth > most {
					best, most = r.Context, s+rowWorth
				}
			}
		}
		for _, start := range []pref.Context{halving.Context, c.projected(c.disagreement.From), c.projected(c.disagreement.To)} {
			if where, s := l.hillClimb(start, t.Suspects, score); s > most {
				best, most = where, s
			}
		}
		if most > 0 {
			yield(t.Swap(best, c.disagreement.Pair))
		}
	}
}

// hillClimb changes one attribute at a time for as long as the score rises.
func (l *Interview) hillClimb(where pref.Context, attributes set, score func(pref.Context) float64) (pref.Context, float64) {
	best := score(where)
	for rising := true; rising; {
		rising = false
		for attribute := range attributes.All() {
			for value := range l.class.domains[attribute] {
				if next := where.With(attribute, value); next != where {
					if s := score(next); s > best {
						where, best, rising = next, s, true
					}
				}
			}
		}
	}
	return where, best
}

// worth scores the question about a pair in a context. It is 0 if all guesses
// agree on the answer.
func worth(guesses []guess, where pref.Context, p pref.Pair) float64 {
	var weights [pref.Tied + 1]float64
	total := 0.0
	for _, g := range guesses {
		how := pref.Unknown
		for _, cell := range g.cells {
			if cell.Context.Differences(where)&g.parents == 0 {
				how = cell.Ranking.Relation(p)
				break
			}
		}
		weights[how] += g.weight
		total += g.weight
	}
	novelty, sameTwice := weights[pref.Unknown]/total, 0.0
	// The conversions keep a compiler from fusing operations, which would round,
	// and so choose, differently on different machines.
	half := float64(novelty / 2)
	for _, chance := range []float64{weights[pref.Better]/total + half, weights[pref.Worse]/total + half, weights[pref.Tied] / total} {
		sameTwice += float64(chance * chance)
	}
	return float64(2*(1-sameTwice)) + float64(noveltyWorth*novelty)
}

// guesses returns every explanation of an unexplained table, weighed by how likely it is,
// or nil if there may be too many. Beforehand each number of parents counts as
// equally likely, and an attribute as the likelier a parent the more children it
// has already.
func (l *Interview) guesses(t *cpt.Table, key pref.Context) (guesses []guess) {
	subsets := 1
	for i := range t.Room {
		if subsets = subsets * (t.Suspects.Size() - i) / (i + 1); subsets > maxGuesses {
			return nil
		}
	}
	priors, e := l.parentPriors(t.Suspects), t.Explainer()
	eligible := (l.class.others(t.Attribute) &^ l.known.descendants[t.Attribute]).Size()
	var extend func(chosen, rest set, prior float64)
	extend = func(chosen, rest set, prior float64) {
		if _, explains := e.Find(chosen, 0, 0); explains {
			guesses = append(guesses, l.guess(t, key, chosen, prior))
		}
		if chosen.Size() == t.Room {
			return
		}
		size := (t.Parents | chosen).Size()
		for next := range rest.All() {
			rest = rest.Without(next)
			extend(chosen.With(next), rest, prior*priors[next]*float64(size+1)/float64(eligible-size))
		}
	}
	extend(0, t.Suspects, 1)
	return guesses
}

// parentPriors returns one more than each suspect's number of children, scaled to a
// mean of 1.
func (l *Interview) parentPriors(suspects set) []float64 {
	priors, sum := make([]float64, len(l.class.domains)), 0.0
	for suspect := range suspects.All() {
		priors[suspect] = 1
		for _, t := range l.known.tables {
			if t.Parents.Has(suspect) {
				priors[suspect]++
			}
		}
		sum += priors[suspect]
	}
	for suspect := range suspects.All() {
		priors[suspect] *= float64(suspects.Size()) / sum
	}
	return priors
}

// guess weighs further parents by the chance that random orders under them would
// give the answers seen.
func (l *Interview) guess(t *cpt.Table, key pref.Context, parents set, prior float64) guess {
	g := guess{parents: parents, weight: prior}
	for other := range l.class.domains.Contexts(t.Parents) {
		cells, _ := cpt.CellsOf(t.GroupOf(other).Observations, parents)
		for _, cell := range cells {
			// The hook length formula: exact for a forest, and near enough otherwise.
			for _, below := range cell.Ranking {
				g.weight /= float64(below.Size())
			}
		}
		if other == key {
			g.cells = cells
		}
	}
	g.weight = max(g.weight, leastWeight)
	return g
}
