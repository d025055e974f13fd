package cut

import (
	"math"
	"slices"
)

// This file weighs explanations of unreliable verdicts. An explanation is a set
// of origins. The best one is found by local search; each of its origins then
// gets an exact posterior over where else it could be, or whether it is needed
// at all, with the others held in place. With one origin that is the whole
// posterior. Both error rates are integrated out.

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
	beliefs
	stations []station
	total    tally
	classes  []class
	classOf  []int32   // by node; -1 where no origin can be
	share    []float64 // by node: its prior, as a share of all possible origins'
	// doubt is the logarithm of the odds that a bad end has no origin above it.
	doubt float64
	// noOriginPrior is the logarithm of the prior odds that there is none at all.
	noOriginPrior float64
}

// furtherOrigin is the prior chance, given some origins, that there is another.
const furtherOrigin = 0.5

func newEvidence(p *problem, b beliefs, possible []bool) *evidence {
	e := &evidence{problem: p, beliefs: b, classes: []class{{weight: 1}}, classOf: make([]int32, p.Len()), share: make([]float64, p.Len())}
	total, above, explained := sum(pick(p.prior, p.Marked(possible))), p.Upstream(p.endNodes(Bad)...), 0.0
	for v := range e.classOf {
		if !possible[v] {
			e.classOf[v] = -1
		} else if e.share[v] = p.prior[v] / total; above[v] {
			explained += e.share[v]
		}
	}
	e.doubt = math.Log(0.01 * max(explained, 1e-12))
	e.noOriginPrior = math.Log(furtherOrigin)
	for _, end := range p.endNodes(Bad) {
		e.station(end).badEnd = true
		// A user who saw a failure there may well not have tried the good end
		// often enough, but is unlikely to have imagined the failure.
		if e.noOriginPrior = e.doubt + math.Log(furtherOrigin/2); b.flakeEverywhere {
			e.noOriginPrior += math.Log(100)
		}
	}
	return e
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

func (e *evidence) add(at node, verdict Verdict) {
	seen := tally{passes: 1}
	if verdict == Bad {
		seen = tally{fails: 1}
	}
	station := e.station(at)
	station.seen, e.total = station.seen.plus(seen), e.total.plus(seen)
}

// account is what some origins make of the stations.
type account struct {
	origins     int
	inBad       tally
	unexplained int // bad ends with no origin above
}

// verdictFit is how well an account fits, and the failure rates that it implies.
type verdictFit struct {
	logOdds   float64
	bad, good float64
}

// errorRates returns the rates as the user knows them. With Options.Fix, the
// verdicts in a fit are turned round.
func (p *problem) errorRates(fit verdictFit) (missRate, falseRate float64) {
	if p.options.Fix {
		return fit.good, 1 - fit.bad
	}
	return 1 - fit.bad, fit.good
}

// fit leaves out the origins' shares of the prior.
func (e *evidence) fit(a account) verdictFit {
	if a.origins == 0 {
		all := e.noOrigin.fit(e.total)
		return verdictFit{e.noOriginPrior + all.logLikelihood, all.rate, all.rate}
	}
	prior, _ := math.Lgamma(float64(a.origins + 1))
	prior += float64(a.origins)*math.Log(furtherOrigin) + float64(a.unexplained)*e.doubt
	bad, good := e.bad.fit(a.inBad), e.good.fit(e.total.minus(a.inBad))
	return verdictFit{prior + bad.logLikelihood + good.logLikelihood, bad.rate, good.rate}
}

// additions weighs, beside some origins, one more in each class, and none.
type additions struct {
	none verdictFit
	fits []verdictFit // by class
	// explains marks the classes that account for a failure that the others do not.
	explains []bool
}

func (e *evidence) additionsTo(origins []int) additions {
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
	result := additions{e.fit(base), make([]verdictFit, len(e.classes)), make([]bool, len(e.classes))}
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
		result.fits[c] = e.fit(with)
		result.explains[c] = with.inBad.fails > base.inBad.fails || with.unexplained < base.unexplained
	}
	return result
}

// bestAddition returns the origins with the best one added, or as they are if
// none helps, and the odds of the result.
func (e *evidence) bestAddition(origins []int, eligible func(class int) bool) ([]int, float64) {
	weighed := e.additionsTo(origins)
	best, highest := origins, weighed.none.logOdds
	for c, fit := range weighed.fits {
		if odds := fit.logOdds + math.Log(e.classes[c].weight); weighed.explains[c] && odds > highest && eligible(c) {
			best, highest = append(slices.Clip(origins), c), odds
		}
	}
	for _, origin := range origins {
		highest += math.Log(e.classes[origin].weight)
	}
	return best, highest
}

// climb improves origins by adding, moving and dropping one at a time.
func (e *evidence) climb(origins []int) ([]int, float64) {
	anyClass := func(int) bool { return true }
	for highest := math.Inf(-1); ; {
		var odds float64
		origins, odds = e.bestAddition(origins, anyClass)
		for turns := len(origins); turns > 0 && len(origins) > 0; turns-- {
			origins, odds = e.bestAddition(origins[1:], anyClass)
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
		if station.seen.fails > 0 && c >= 0 && !slices.Contains(failures, c) {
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
	return !slices.ContainsFunc(e.classes[b].reaches, func(station int) bool {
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
}

// slotBeside weighs one more origin beside some others, given by class and by
// node. It cannot be where barred is set; barred may be nil.
func (e *evidence) slotBeside(classes []int, nodes []node, barred []bool) *slot {
	s := &slot{additions: e.additionsTo(classes), mass: make([]float64, e.Len()), elsewhere: e.Downstream(nodes...)}
	odds := make([]float64, len(s.fits), len(s.fits)+1)
	open := make([]float64, len(s.fits))
	for v, c := range e.classOf {
		if c >= 0 && !s.elsewhere[v] && (barred == nil || !barred[v]) {
			s.mass[v] = e.share[v]
			open[c] += e.share[v]
		}
	}
	for c, fit := range s.fits {
		odds[c] = fit.logOdds + math.Log(open[c])
	}
	odds = append(odds, s.none.logOdds)
	normalise(odds)
	s.noneMass = odds[len(odds)-1]
	for v, c := range e.classOf {
		if s.mass[v] > 0 {
			s.mass[v] *= odds[c] / open[c]
		}
	}
	return s
}
