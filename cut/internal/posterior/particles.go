package posterior

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/sonde/sonde/cut/internal/sampling"
	"github.com/sonde/sonde/internal/poset"
)

// particles is a weighted sample of one origin's posterior. In each particle the origin
// is somewhere or, in the first, nowhere; and runs follow that particle's parameters.
type particles[P any] struct {
	*poset.Order
	outcomes  Outcomes[P]
	random    *rand.Rand
	elsewhere []bool        // the nodes that other origins make bad
	isBad     *poset.Matrix // a column to a particle
	bad, good []Forecast    // by particle
	// futures holds the weights after each of some imagined sets of outcomes of the
	// tests taken so far.
	futures []future
}

type future struct {
	truth   int // the particle that gives the outcomes
	weights []float64
}

// newParticles gives each likely node a particle of its own, and samples the rest.
func newParticles[P any](e *Evidence, p *conditional[P], outcomes Outcomes[P], random *rand.Rand) *particles[P] {
	origins, weights := []node{none}, []float64{p.noneMass}
	var unlikely []node
	room := sampling.Size(e.Size(), maxParticles) / 2
	for v, mass := range p.mass {
		if mass*float64(room) > 1 {
			origins, weights = append(origins, node(v)), append(weights, mass)
		} else if mass > 0 {
			unlikely = append(unlikely, node(v))
		}
	}
	masses := poset.Pick(p.mass, unlikely)
	if len(unlikely) > room {
		unlikely = poset.Pick(unlikely, sampling.Stratified(masses, room))
		masses = slices.Repeat([]float64{sampling.Sum(masses) / float64(room)}, room)
	}
	origins, weights = append(origins, unlikely...), append(weights, masses...)
	s := &particles[P]{
		Order: e.Order, outcomes: outcomes, random: random, elsewhere: p.elsewhere, isBad: e.NewMatrix(len(origins)),
		bad: make([]Forecast, len(origins)), good: make([]Forecast, len(origins)), futures: []future{{weights: weights}},
	}
	for i, origin := range origins {
		fit := p.none
		if origin != none {
			fit = p.fits[e.classOf[origin]]
			s.isBad.Set(origin, i)
		}
		s.bad[i], s.good[i] = outcomes.Forecast(fit.Params)
	}
	e.Spread(s.isBad)
	return s
}

func (s *particles[P]) forecast(v node, particle int) Forecast {
	if s.elsewhere[v] || s.isBad.Has(v, particle) {
		return s.bad[particle]
	}
	return s.good[particle]
}

// take notes that v is being tested, by imagining its outcome in each future.
func (s *particles[P]) take(v node) {
	if now := s.futures[0].weights; len(s.futures) == 1 {
		s.futures = nil
		for _, truth := range sampling.Stratified(now, imaginedFutures) {
			s.futures = append(s.futures, future{int(truth), slices.Clone(now)})
		}
	}
	for _, f := range s.futures {
		outcome := s.outcomes.Draw(s.forecast(v, f.truth), s.random)
		for i := range f.weights {
			f.weights[i] *= s.outcomes.Density(s.forecast(v, i), outcome)
		}
		total := sampling.Sum(f.weights)
		for i := range f.weights {
			f.weights[i] /= total
		}
	}
}

// gains returns, by node, what a test would tell of where the origin is.
func (s *particles[P]) gains() []float64 {
	gains, means := make([]float64, s.Len()), make([]Forecast, s.Len())
	changes := make([]Forecast, len(s.bad)) // to the mean, when a node is bad in a particle
	for _, f := range s.futures {
		var allGood, allBad Forecast
		for i, weight := range f.weights {
			allGood, allBad = allGood.plus(s.good[i].times(weight)), allBad.plus(s.bad[i].times(weight))
			changes[i] = s.bad[i].minus(s.good[i]).times(weight)
		}
		leader := int(likeliest(f.weights))
		lead := f.weights[leader]
		for v := range node(s.Len()) {
			if means[v] = allBad; !s.elsewhere[v] {
				means[v] = s.meanAt(v, allGood, means, changes)
			}
			if lead > confirmFrom && lead < 1-rounding && leader > 0 {
				truth := s.forecast(v, leader)
				gains[v] += s.outcomes.Divergence(truth, means[v].minus(truth.times(lead)).over(1-lead))
			} else {
				gains[v] += s.outcomes.Information(means[v])
			}
		}
	}
	return gains
}

// meanAt starts from a parent's mean forecast, since few particles tell the two apart.
func (s *particles[P]) meanAt(v node, allGood Forecast, means, changes []Forecast) Forecast {
	result := allGood
	var counted []uint64
	if parents := s.Parents(v); len(parents) > 0 {
		parent := parents[len(parents)-1]
		result, counted = means[parent], s.isBad.Row(parent)
	}
	for i, word := range s.isBad.Row(v) {
		if counted != nil {
			word &^= counted[i]
		}
		for ; word != 0; word &= word - 1 {
			result = result.plus(changes[i*64+bits.TrailingZeros64(word)])
		}
	}
	return result
}
