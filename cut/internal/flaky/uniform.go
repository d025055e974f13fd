package flaky

import (
	"math"
	"slices"

	"github.com/sonde/sonde/cut/internal/posterior"
	"github.com/sonde/sonde/cut/internal/sampling"
	"github.com/sonde/sonde/internal/poset"
)

// uniform is what is known of a test that seems to fail alike everywhere.
type uniform struct {
	assumed *assumptions
	// inBad holds, by rival, the verdicts that its origins reach, and shares its prior.
	inBad  []tally
	shares []float64
	total  tally
	// isBad says that the test fails as bad nodes do, and sideOdds are the odds against that
	// or its opposite. atTop says that there is also no good end, so that the top is to blame.
	isBad, atTop bool
	sideOdds     float64
	// gap is the rise that must be ruled out.
	gap float64
	// falls says that the test fails less often downstream.
	falls bool
}

func newUniform(e *posterior.Evidence, seen *verdicts, assumed *assumptions, rivals []posterior.Rival) *uniform {
	u := &uniform{assumed: assumed, total: seen.total, inBad: make([]tally, len(rivals)), shares: make([]float64, len(rivals))}
	for i, rival := range rivals {
		u.inBad[i], u.shares[i] = seen.sum(rival.Bad), rival.Prior
	}
	u.isBad, u.sideOdds = assumed.uniformIsBad(u.total, len(e.BadEnds) > 0 && len(e.Below) == 0)
	u.atTop = u.isBad && !e.HasGoodEnd
	u.gap = assumed.gapSought(u.total, u.atTop)
	return u
}

// rise returns the odds of a rise by gap or more, and its fit for each rival. With
// fall set, it weighs a fall instead.
func (u *uniform) rise(gap float64, fall bool) (odds float64, fits []fit) {
	fits, best := make([]fit, len(u.inBad)), u.assumed.bestUniform(u.total)
	for c, after := range u.inBad {
		before := u.total.minus(after)
		if fall {
			before, after = after, before
		}
		fits[c] = u.assumed.bestRise(after, before, gap)
		odds += u.shares[c] * sampling.Odds(fits[c].LogOdds-best)
	}
	return odds, fits
}

// ruledOut returns the smallest rise, in whole percent, that is ruled out with
// some confidence, or 0 if none is. Given rates speak only of the rise that they imply.
func (u *uniform) ruledOut(confidence float64) float64 {
	isOut := func(gap float64) bool {
		odds, _ := u.rise(gap, false)
		return 1/(1+riseOdds*odds) >= confidence
	}
	sought := int(math.Ceil(100*u.gap - 1e-6))
	smallest := 0.0
	if isOut(u.gap) {
		smallest = float64(sought) / 100
	}
	if u.assumed.hasRate() || sampling.Sum(u.shares) == 0 {
		return smallest
	}
	percent := 100
	if smallest > 0 {
		percent = sought - 1
	}
	for ; percent > 0 && isOut(float64(percent)/100); percent-- {
		smallest = float64(percent) / 100
	}
	return smallest
}

// oddsOfFall returns the odds that the test fails less often after some node than before.
func (u *uniform) oddsOfFall(prior *ratePrior) float64 {
	odds, same := 0.0, prior.fitUniform(u.total).LogOdds
	for c, after := range u.inBad {
		odds += u.shares[c] * sampling.Odds(prior.fit(u.total.minus(after), after).LogOdds-same)
	}
	return odds
}

// judge weighs every doubt that the test fails alike everywhere.
func (m *model) judge(e *posterior.Evidence, u *uniform) posterior.NoChange[rates] {
	odds, rivals := u.rise(u.gap, false)
	judged := posterior.NoChange[rates]{Odds: odds * riseOdds, Check: poset.None}
	if judged.Odds > 0 {
		judged.Rivals = rivals
	}
	fall := u.oddsOfFall(m.learnt.conservative)
	if u.falls = fall/(1+fall) >= max(e.Confidence, reportedFall); u.falls {
		judged.Side = posterior.Reversed
		return judged
	}

	// The posterior knows nothing of the remaining doubts, so each names its own test.
	greatest, border := judged.Odds, e.LeastTested(slices.Concat(e.First, e.Last))
	add := func(odds float64, check node) {
		if judged.Odds += odds; odds > greatest {
			greatest, judged.Check = odds, check
		}
	}
	if fall > suspectedFall {
		add(1, border)
	}
	if !e.HasGoodEnd || len(e.Below) > 0 {
		add(u.sideOdds, border)
	}
	if u.atTop {
		fall, _ = u.rise(u.gap, true)
		add(fallOdds*fall, border)
		add(u.oneRootIsGood(e.First, m.seen))
		judged.Side = posterior.AllBad
	} else if !u.isBad {
		judged.Side = posterior.AllGood
	}
	return judged
}

// oneRootIsGood returns the odds that, of several roots, one is good and all else is
// bad, and the likeliest such root.
func (u *uniform) oneRootIsGood(roots []node, seen *verdicts) (odds float64, likeliest node) {
	if len(roots) < 2 {
		return 0, poset.None
	}
	highest, best := -1.0, u.assumed.bestUniform(u.total)
	for _, v := range roots {
		one := sampling.Odds(u.assumed.bestRise(u.total.minus(seen.at[v]), seen.at[v], u.gap).LogOdds - best)
		if odds += one / float64(len(roots)); one > highest {
			highest, likeliest = one, v
		}
	}
	return odds, likeliest
}
