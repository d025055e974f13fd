package elicit

import "iter"

const (
	// maxGuesses bounds the sets of parents that are weighed for one question.
	// While there are more, plain halving is used.
	maxGuesses = 1000
	// The worth of a question is 1 if its answer is as hard to predict as a
	// coin's. These are added for one that is likely to show a new combination of
	// the parents' values, and for one that the checks would ask later anyway.
	noveltyWorth = 0.1
	rowWorth     = 0.25
)

// guess is one way to explain a torn table.
type guess struct {
	parents set    // beyond the known ones
	cells   []site // the sites of the rift's group, united by their values of those
	weight  float64
}

// probing yields the question about a rift whose answer is hardest to predict.
// Halving looks at two contexts; this weighs every explanation of all of them.
func (l *Learner) probing(c *course) iter.Seq[swap] {
	return func(yield func(swap) bool) {
		t := c.table
		halving, ok := c.halving()
		if !ok {
			return
		}
		guesses := l.guesses(t, c.rift.from.on(t.parents))
		if guesses == nil {
			return
		}
		score := func(where context) float64 { return worth(guesses, where, c.rift.pair) }
		best, most := context{}, 0.0
		// The checks need the rows only if this parent leaves room for two more.
		// With less, they make as good use of any context.
		for _, r := range c.rows {
			if t.room > 2 && r.context.differences(c.rift.from)&t.parents == 0 {
				if s := score(r.context); s > 0 && s+rowWorth > most {
					best, most = r.context, s+rowWorth
				}
			}
		}
		for _, start := range []context{halving.context, c.plain(c.rift.from), c.plain(c.rift.to)} {
			if where, s := l.climb(start, t.suspects, score); s > most {
				best, most = where, s
			}
		}
		if most > 0 {
			yield(t.swap(best, c.rift.pair))
		}
	}
}

// climb changes one attribute at a time for as long as the score rises.
func (l *Learner) climb(where context, attributes set, score func(context) float64) (context, float64) {
	best := score(where)
	for rising := true; rising; {
		rising = false
		for attribute := range attributes.All() {
			for value := range l.class.domains[attribute] {
				if next := where.with(attribute, value); next != where {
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
func worth(guesses []guess, where context, p pair) float64 {
	var weights [tied + 1]float64
	total := 0.0
	for _, g := range guesses {
		how := unknown
		for _, cell := range g.cells {
			if cell.context.differences(where)&g.parents == 0 {
				how = cell.ranking.relation(p)
				break
			}
		}
		weights[how] += g.weight
		total += g.weight
	}
	novelty, sameTwice := weights[unknown]/total, 0.0
	// The conversions keep a compiler from fusing operations, which would round,
	// and so choose, differently on different machines.
	half := float64(novelty / 2)
	for _, chance := range []float64{weights[better]/total + half, weights[worse]/total + half, weights[tied] / total} {
		sameTwice += float64(chance * chance)
	}
	return float64(2*(1-sameTwice)) + float64(noveltyWorth*novelty)
}

// guesses returns every explanation of a torn table, weighed by how likely it is,
// or nil if there may be too many. Beforehand each number of parents counts as
// equally likely, and an attribute as the likelier a parent the more children it
// has already.
func (l *Learner) guesses(t *table, key context) (guesses []guess) {
	subsets := 1
	for i := range t.room {
		if subsets = subsets * (t.suspects.Size() - i) / (i + 1); subsets > maxGuesses {
			return nil
		}
	}
	pulls, e := l.pulls(t.suspects), t.explainer()
	eligible := (l.class.others(t.attribute) &^ l.known.descendants[t.attribute]).Size()
	var extend func(chosen, rest set, prior float64)
	extend = func(chosen, rest set, prior float64) {
		if _, explains := e.find(chosen, 0, 0); explains {
			guesses = append(guesses, l.guess(t, key, chosen, prior))
		}
		if chosen.Size() == t.room {
			return
		}
		size := (t.parents | chosen).Size()
		for next := range rest.All() {
			rest = rest.Without(next)
			extend(chosen.With(next), rest, prior*pulls[next]*float64(size+1)/float64(eligible-size))
		}
	}
	extend(0, t.suspects, 1)
	return guesses
}

// pulls returns one more than each suspect's number of children, scaled to a
// mean of 1.
func (l *Learner) pulls(suspects set) []float64 {
	pulls, sum := make([]float64, len(l.class.domains)), 0.0
	for suspect := range suspects.All() {
		pulls[suspect] = 1
		for _, t := range l.known.tables {
			if t.parents.Has(suspect) {
				pulls[suspect]++
			}
		}
		sum += pulls[suspect]
	}
	for suspect := range suspects.All() {
		pulls[suspect] *= float64(suspects.Size()) / sum
	}
	return pulls
}

// guess weighs further parents by the chance that random orders under them would
// give the answers seen.
func (l *Learner) guess(t *table, key context, parents set, prior float64) guess {
	g := guess{parents: parents, weight: prior}
	for other := range l.class.domains.contexts(t.parents) {
		cells, _ := cellsOf(t.groupOf(other).sites, parents)
		for _, cell := range cells {
			// The hook length formula: exact for a forest, and near enough otherwise.
			for _, below := range cell.ranking {
				g.weight /= float64(below.Size())
			}
		}
		if other == key {
			g.cells = cells
		}
	}
	// A long interview must not round an explanation away.
	g.weight = max(g.weight, 1e-300)
	return g
}
