package cut

import (
	"math"
	"math/bits"
	"math/rand/v2"

	"github.com/sonde/sonde/internal/poset"
)

// noisyWorlds is a weighted sample of a slot's posterior: in each world the
// origin is somewhere, or nowhere, and tests fail at that world's rates.
type noisyWorlds struct {
	*problem
	slot   *slot
	worlds []noisyWorld
	bad    *poset.Matrix
	random *rand.Rand
	// lean favours tests that are likely to fail or, if negative, to pass.
	lean float64
	// futures holds the worlds' weights after each of some imagined sets of
	// verdicts on the tests taken so far.
	futures []future
}

type noisyWorld struct {
	weight float64
	verdictFit
	badEntropy, goodEntropy float64
}

type future struct {
	truth   int // the world that gives the verdicts
	weights []float64
}

const imaginedFutures = 12

func entropy(p float64) float64 {
	if p <= 0 || p >= 1 {
		return 0
	}
	return -p*math.Log2(p) - (1-p)*math.Log2(1-p)
}

// divergence returns the bits that a verdict is expected to add to the odds on
// one failure rate against another, if the first is true.
func divergence(rate, other float64) float64 {
	other = possibleRate(other)
	return -entropy(rate) - rate*math.Log2(other) - (1-rate)*math.Log2(1-other)
}

// imagine gives each likely node a world of its own, and samples the rest.
func (e *evidence) imagine(s *slot, random *rand.Rand) *noisyWorlds {
	w := &noisyWorlds{problem: e.problem, slot: s, random: random}
	var origins, unlikely []node
	add := func(v node, weight float64, fit verdictFit) {
		origins = append(origins, v)
		w.worlds = append(w.worlds, noisyWorld{weight, fit, entropy(fit.bad), entropy(fit.good)})
	}
	add(none, s.noneMass, s.none)
	room := worldCount(e.Order, 1024) / 2
	for v, mass := range s.mass {
		if mass*float64(room) > 1 {
			add(node(v), mass, s.fits[e.classOf[v]])
		} else if mass > 0 {
			unlikely = append(unlikely, node(v))
		}
	}
	masses := pick(s.mass, unlikely)
	if len(unlikely) > room {
		each := sum(masses) / float64(room)
		unlikely, masses = pick(unlikely, stratified(masses, room)), masses[:room]
		for i := range masses {
			masses[i] = each
		}
	}
	for i, v := range unlikely {
		add(v, masses[i], s.fits[e.classOf[v]])
	}
	w.bad = e.NewMatrix(len(origins))
	weights := make([]float64, len(origins))
	for world, origin := range origins {
		if weights[world] = w.worlds[world].weight; origin != none {
			w.bad.Set(origin, world)
		}
	}
	e.Spread(w.bad)
	w.futures = []future{{weights: weights}}
	return w
}

func (w *noisyWorlds) failureRate(v node, world int) float64 {
	if w.slot.elsewhere[v] || w.bad.Has(v, world) {
		return w.worlds[world].bad
	}
	return w.worlds[world].good
}

// take notes that v is being tested, by imagining its verdict in each future.
func (w *noisyWorlds) take(v node) {
	if now := w.futures[0].weights; len(w.futures) == 1 {
		w.futures = nil
		for _, truth := range stratified(now, imaginedFutures) {
			w.futures = append(w.futures, future{int(truth), append([]float64(nil), now...)})
		}
	}
	for _, f := range w.futures {
		fails := w.random.Float64() < w.failureRate(v, f.truth)
		for world := range f.weights {
			if rate := w.failureRate(v, world); fails {
				f.weights[world] *= rate
			} else {
				f.weights[world] *= 1 - rate
			}
		}
		total := sum(f.weights)
		for world := range f.weights {
			f.weights[world] /= total
		}
	}
}

// outlook is a verdict's expected failure rate and entropy over some worlds.
type outlook struct{ rate, entropy float64 }

func (o outlook) plus(p outlook) outlook { return outlook{o.rate + p.rate, o.entropy + p.entropy} }

// gains returns, by node, what a test would tell of where the origin is.
func (w *noisyWorlds) gains() []float64 {
	gains, outlooks := make([]float64, w.Len()), make([]outlook, w.Len())
	turning := make([]outlook, len(w.worlds)) // the change when a node is bad in a world
	for _, f := range w.futures {
		var allGood, allBad outlook
		for i, world := range w.worlds {
			weight := f.weights[i]
			allGood = allGood.plus(outlook{weight * world.good, weight * world.goodEntropy})
			allBad = allBad.plus(outlook{weight * world.bad, weight * world.badEntropy})
			turning[i] = outlook{weight * (world.bad - world.good), weight * (world.badEntropy - world.goodEntropy)}
		}
		leader := int(likeliest(f.weights))
		lead := f.weights[leader]
		for v := range node(w.Len()) {
			if outlooks[v] = allBad; !w.slot.elsewhere[v] {
				outlooks[v] = w.outlookOf(v, allGood, outlooks, turning)
			}
			if lead > confirmFrom && lead < 1-1e-9 && leader > 0 {
				rate := w.failureRate(v, leader)
				gains[v] += divergence(rate, (outlooks[v].rate-lead*rate)/(1-lead))
			} else {
				gains[v] += (entropy(outlooks[v].rate) - outlooks[v].entropy) * (1 + w.lean*(outlooks[v].rate-0.5))
			}
		}
	}
	return gains
}

// outlookOf starts from a parent's outlook, since few worlds tell the two apart.
func (w *noisyWorlds) outlookOf(v node, allGood outlook, outlooks, turning []outlook) outlook {
	result := allGood
	var counted []uint64
	if parents := w.Parents(v); len(parents) > 0 {
		parent := parents[len(parents)-1]
		result, counted = outlooks[parent], w.bad.Row(parent)
	}
	for i, word := range w.bad.Row(v) {
		if counted != nil {
			word &^= counted[i]
		}
		for ; word != 0; word &= word - 1 {
			result = result.plus(turning[i*64+bits.TrailingZeros64(word)])
		}
	}
	return result
}
