package cut

import (
	"math"
	"slices"
)

// This file weighs explanations of unreliable verdicts. An explanation is a set
// of origins. The best one is found by local search; each of its origins then
// gets an exact posterior over where else it could be, or whether it is needed
// at all, with the others held in place. With one origin that is the whole
// posterior. What the verdicts say is left to a ratePrior.

// station is a node that has been tested, or was given as bad.
type station struct {
	node   node
	seen   tally
	badEnd bool
}

// class holds the possible origins that reach the same stations, and so explain
// the verdicts equally well.
type class struct {
	reaches []int // stations
	weight  float64
}

// evidence is the verdicts so far, arranged for weighing explanations.
type evidence struct {
	*problem
	likelihood *ratePrior
	alone      *additions // additionsTo no origin, once it has been needed
	stations   []station
	total      tally
	classes    []class
	classOf    []int32   // by node; -1 where no origin can be
	share      []float64 // by node: its prior, as a share of all possible origins'
	// doubt is the logarithm of the odds that a bad end has no origin above it.
	doubt float64
}

func newEvidence(p *problem, possible []bool) *evidence {
	e := &evidence{problem: p, classOf: make([]int32, p.Len()), share: make([]float64, p.Len()), classes: []class{{weight: 1}}}
	total, above, explained := sum(pick(p.prior, p.Marked(possible))), p.Upstream(p.endNodes(Bad)...), 0.0
	for v := range e.classOf {
		if !possible[v] {
			e.classOf[v] = -1
		} else if e.share[v] = p.prior[v] / total; above[v] {
			explained += e.share[v]
		}
	}
	e.doubt = math.Log(endGivenWrongly * max(explained, 1e-12))
	for _, end := range p.endNodes(Bad) {
		e.station(end).badEnd = true
	}
	return e
}

// under returns the same evidence, to be weighed with some likelihood.
func (e evidence) under(likelihood *ratePrior) *evidence {
	e.likelihood, e.alone = likelihood, nil
	return &e
}

// seenAt returns the verdicts on a node.
func (e *evidence) seenAt(at node) tally {
	if i := slices.IndexFunc(e.stations, func(s station) bool { return s.node == at }); i >= 0 {
		return e.stations[i].seen
	}
	return tally{}
}

// station returns the station at a node. A new one splits the classes.
func (e *evidence) station(at node) *station {
	if i := slices.IndexFunc(e.stations, func(s station) bool { return s.node == at }); i >= 0 {
		return &e.stations[i]
	}
	upstream := e.Upstream(at)
	renumbered := make([]int32, 2*len(e.classes)) // one more than the new class
	var classes []class
	for v, old := range e.classOf {
		if old < 0 {
			continue
		}
		half := 2 * old
		if upstream[v] {
			half++
		}
		if renumbered[half] == 0 {
			reaches := e.classes[old].reaches
			if upstream[v] {
				reaches = append(slices.Clip(reaches), len(e.stations))
			}
			classes = append(classes, class{reaches: reaches})
			renumbered[half] = int32(len(classes))
		}
		e.classOf[v] = renumbered[half] - 1
		classes[e.classOf[v]].weight += e.share[v]
	}
	e.classes, e.stations = classes, append(e.stations, station{node: at})
	return &e.stations[len(e.stations)-1]
}

func (e *evidence) add(at node, seen tally) {
	station := e.station(at)
	station.seen, e.total = station.seen.plus(seen), e.total.plus(seen)
}

// account is what some origins make of the stations.
type account struct {
	origins     int
	inBad       tally
	unexplained int // bad ends with no origin above
}

// fit leaves out the origins' shares of the prior. Every number of origins is
// as likely as any other, so that the confidence holds whatever the number is.
func (e *evidence) fit(a account) verdictFit {
	if a.origins == 0 {
		fit := e.likelihood.fitLevel(e.total)
		fit.logOdds += math.Log(levelOddsHoped)
		return fit
	}
	orders, _ := math.Lgamma(float64(a.origins + 1))
	fit := e.likelihood.fit(a.inBad, e.total.minus(a.inBad))
	fit.logOdds += orders + float64(a.unexplained)*e.doubt
	return fit
}

// additions weighs, beside some origins, one more in each class, and none.
type additions struct {
	none     verdictFit
	fits     []verdictFit // by class
	accounts []account    // by class
	// explains marks the classes that account for a failure that the others do not.
	explains []bool
}

func (e *evidence) additionsTo(origins []int) additions {
	if len(origins) == 0 && e.alone != nil {
		return *e.alone
	}
	covered := make([]bool, len(e.stations))
	for _, origin := range origins {
		for _, i := range e.classes[origin].reaches {
			covered[i] = true
		}
	}
	base := account{origins: len(origins)}
	for i, station := range e.stations {
		if covered[i] {
			base.inBad = base.inBad.plus(station.seen)
		} else if station.badEnd {
			base.unexplained++
		}
	}
	result := additions{e.fit(base), make([]verdictFit, len(e.classes)), make([]account, len(e.classes)), make([]bool, len(e.classes))}
	for c, class := range e.classes {
		with := base
		with.origins++
		for _, i := range class.reaches {
			if !covered[i] {
				with.inBad = with.inBad.plus(e.stations[i].seen)
				if e.stations[i].badEnd {
					with.unexplained--
				}
			}
		}
		saved := 0.0 // an origin above others takes their place, and their cost
		for _, origin := range origins {
			if origin != c && e.covers(c, origin) {
				with.origins--
				saved -= math.Log(e.classes[origin].weight)
			}
		}
		result.fits[c], result.accounts[c] = e.fit(with), with
		result.fits[c].logOdds += saved
		result.explains[c] = with.inBad.minus(base.inBad).looksBad() || with.unexplained < base.unexplained || saved > 0
	}
	if len(origins) == 0 {
		e.alone = &result
	}
	return result
}

// bestAddition returns the origins with the best one added, or as they are if
// none helps, and the odds of the result.
func (e *evidence) bestAddition(origins []int) ([]int, float64) {
	weighed := e.additionsTo(origins)
	best, highest := origins, weighed.none.logOdds
	for c, fit := range weighed.fits {
		if odds := fit.logOdds + math.Log(e.classes[c].weight); weighed.explains[c] && odds > highest {
			best = append(slices.DeleteFunc(slices.Clone(origins), func(origin int) bool { return e.covers(c, origin) }), c)
			highest = odds
		}
	}
	for _, origin := range origins {
		highest += math.Log(e.classes[origin].weight)
	}
	return best, highest
}

// climb improves origins by adding, moving and dropping one at a time.
func (e *evidence) climb(origins []int) ([]int, float64) {
	for highest := math.Inf(-1); ; {
		var odds float64
		origins, odds = e.bestAddition(origins)
		for turns := len(origins); turns > 0 && len(origins) > 0; turns-- {
			origins, odds = e.bestAddition(origins[1:])
		}
		if odds <= highest+1e-9 {
			return origins, odds
		}
		highest = odds
	}
}

// bestExplanation returns the classes of the likeliest origins. One fault above
// two failures can hide that two faults fit better, so the search also starts
// from the failures themselves.
func (e *evidence) bestExplanation() []int {
	best, highest := e.climb(nil)
	var failures []int
	for _, station := range e.stations {
		c := int(e.classOf[station.node])
		if station.seen.looksBad() && c >= 0 && !slices.Contains(failures, c) {
			failures = append(failures, c)
		}
	}
	// The most downstream is the first to be reconsidered, and dropped.
	slices.SortStableFunc(failures, func(a, b int) int { return len(e.classes[a].reaches) - len(e.classes[b].reaches) })
	var start []int
	for _, c := range slices.Backward(failures) {
		if !slices.ContainsFunc(start, func(origin int) bool { return e.covers(origin, c) }) {
			start = append(start, c)
		}
	}
	if len(start) > 1 {
		if other, odds := e.climb(start); odds > highest {
			best = other
		}
	}
	return best
}

// covers reports whether class a reaches every station that class b does.
func (e *evidence) covers(a, b int) bool {
	return len(e.classes[a].reaches) >= len(e.classes[b].reaches) && !slices.ContainsFunc(e.classes[b].reaches, func(station int) bool {
		_, found := slices.BinarySearch(e.classes[a].reaches, station)
		return !found
	})
}

// slot is the posterior over one origin, with the others held in place.
type slot struct {
	additions
	mass     []float64 // by node
	noneMass float64
	// elsewhere marks the nodes that the other origins make bad.
	elsewhere []bool
	barred    []bool
}

// slotBeside weighs one more origin beside some others, given by class and by
// node. It cannot be where barred is set; barred may be nil.
func (e *evidence) slotBeside(classes []int, nodes []node, barred []bool) *slot {
	s := &slot{additions: e.additionsTo(classes), elsewhere: e.Downstream(nodes...), barred: barred}
	e.spread(s)
	return s
}

func (s *slot) allows(v int) bool { return !s.elsewhere[v] && (s.barred == nil || !s.barred[v]) }

// openShares returns, by class, the prior that a slot allows.
func (e *evidence) openShares(s *slot) []float64 {
	open := make([]float64, len(e.classes))
	for v, c := range e.classOf {
		if c >= 0 && s.allows(v) {
			open[c] += e.share[v]
		}
	}
	return open
}

// spread sets a slot's masses from its fits.
func (e *evidence) spread(s *slot) {
	open, odds := e.openShares(s), make([]float64, len(s.fits), len(s.fits)+1)
	for c, fit := range s.fits {
		odds[c] = fit.logOdds + math.Log(open[c])
	}
	odds = append(odds, s.none.logOdds)
	normalise(odds)
	s.mass, s.noneMass = make([]float64, e.Len()), odds[len(odds)-1]
	for v, c := range e.classOf {
		if c >= 0 && open[c] > 0 && s.allows(v) {
			s.mass[v] = e.share[v] * odds[c] / open[c]
		}
	}
}

// scaleNone multiplies the odds that a slot holds no origin.
func (s *slot) scaleNone(factor float64) { s.setNone(s.noneMass * factor) }

// setNone replaces the mass on there being no origin, and normalises.
func (s *slot) setNone(mass float64) {
	total := sum(s.mass) + mass
	if total == 0 {
		return
	}
	for v := range s.mass {
		s.mass[v] /= total
	}
	s.noneMass = mass / total
}

// seemsLevel reports whether no change anywhere is worth confirming, beside any one origin.
func (e *evidence) seemsLevel() bool {
	alone, odds := e.additionsTo(nil), 0.0
	for c, fit := range alone.fits {
		odds += e.classes[c].weight * math.Exp(min(50, fit.logOdds-alone.none.logOdds))
	}
	return odds*levelOddsHoped < e.levelOdds()
}

// levelOdds returns the prior odds on no change by which to decide whether to confirm it.
func (e *evidence) levelOdds() float64 {
	if e.total.runs() < levelPatience {
		return levelOddsHoped
	}
	return levelOddsToConfirm
}
