package posterior

import (
	"math"

	"github.com/sonde/sonde/cut/internal/sampling"
)

// conditional is the posterior over one origin, with the others held in place.
type conditional[P any] struct {
	additions[P]
	mass     []float64 // by node
	noneMass float64
	// elsewhere marks the nodes that the other origins make bad.
	elsewhere []bool
	barred    []bool
}

// beside weighs one more origin beside some others, given by class and by node.
// It cannot be where barred is set; barred may be nil.
func (sc *scorer[P]) beside(classes []int, nodes []node, barred []bool) *conditional[P] {
	p := &conditional[P]{additions: sc.additionsTo(classes), elsewhere: sc.Downstream(nodes...), barred: barred}
	p.spread(sc.Evidence)
	return p
}

func (p *conditional[P]) allows(v int) bool {
	return !p.elsewhere[v] && (p.barred == nil || !p.barred[v])
}

// openShares returns, by class, the prior that is allowed.
func (p *conditional[P]) openShares(e *Evidence) []float64 {
	open := make([]float64, len(e.classes))
	for v, c := range e.classOf {
		if c >= 0 && p.allows(v) {
			open[c] += e.share[v]
		}
	}
	return open
}

// spread sets the masses from the fits.
func (p *conditional[P]) spread(e *Evidence) {
	open, odds := p.openShares(e), make([]float64, len(p.fits), len(p.fits)+1)
	for c, fit := range p.fits {
		odds[c] = fit.LogOdds + math.Log(open[c])
	}
	odds = append(odds, p.none.LogOdds)
	sampling.Normalise(odds)
	p.mass, p.noneMass = make([]float64, e.Len()), odds[len(odds)-1]
	for v, c := range e.classOf {
		if c >= 0 && open[c] > 0 && p.allows(v) {
			p.mass[v] = e.share[v] * odds[c] / open[c]
		}
	}
}

// scaleNone multiplies the odds that there is no origin.
func (p *conditional[P]) scaleNone(factor float64) { p.setNone(p.noneMass * factor) }

// setNone replaces the mass on there being no origin, and normalises.
func (p *conditional[P]) setNone(mass float64) {
	total := sampling.Sum(p.mass) + mass
	if total == 0 {
		return
	}
	for v := range p.mass {
		p.mass[v] /= total
	}
	p.noneMass = mass / total
}

// likeliest returns the node with the most mass; of equals, the most downstream,
// which claims least.
func likeliest(mass []float64) node {
	best := 0
	for v := range mass {
		if mass[v] >= mass[best] {
			best = v
		}
	}
	return node(best)
}
