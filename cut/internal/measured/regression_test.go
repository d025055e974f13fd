package measured

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"
)

// dense is the same model as a regression, by plain linear algebra. Its last row is the next run.
type dense struct {
	covariance *mat.Dense
	// flat holds the columns without a prior.
	flat [][]float64
}

func (d dense) solve(heights []float64) (logDeterminant, squares, mean, variance float64, sizes *mat.VecDense) {
	n, p := len(heights), len(d.flat)
	known := d.covariance.Slice(0, n, 0, n)
	var precision, gram, inverse mat.Dense
	_ = precision.Inverse(known)
	x, next := mat.NewDense(n, p, nil), mat.NewVecDense(p, nil)
	for j, column := range d.flat {
		x.SetCol(j, column[:n])
		next.SetVec(j, column[n])
	}
	gram.Product(x.T(), &precision, x)
	_ = inverse.Inverse(&gram)
	y, link := mat.NewVecDense(n, heights), mat.NewVecDense(n, mat.Col(nil, n, d.covariance)[:n])
	times := func(v mat.Vector, factors ...mat.Matrix) *mat.VecDense {
		var product mat.Dense
		product.Product(append(factors, v)...)
		return mat.VecDenseCopyOf(product.ColView(0))
	}
	sizes = times(y, &inverse, x.T(), &precision)
	var residual, surprise mat.VecDense
	residual.SubVec(y, times(sizes, x))
	surprise.SubVec(next, times(link, x.T(), &precision))
	return math.Log(mat.Det(known) * mat.Det(&gram)), mat.Inner(&residual, &precision, &residual),
		mat.Dot(next, sizes) + mat.Inner(link, &precision, &residual),
		d.covariance.At(n, n) - mat.Inner(link, &precision, link) + mat.Inner(&surprise, &inverse, &surprise), sizes
}

func TestRegressionAgreesWithDenseAlgebra(t *testing.T) {
	const places = 4
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		runs, kind, next := 2*places+random.IntN(10), noises[random.IntN(5)], random.IntN(places)
		s, d := &sample{}, dense{covariance: mat.NewDense(runs+1, runs+1, nil)}
		for i := range runs {
			s.heights, s.places = append(s.heights, random.NormFloat64()), append(s.places, i%places)
		}
		columnOf := func(c *change) (column []float64) {
			for _, place := range append(s.places[:runs:runs], next) {
				column = append(column, c.reach[place])
			}
			return column
		}
		level, step := &change{reach: []float64{1, 1, 1, 1}}, &change{reach: []float64{0, 0, 1, 1}}
		small, outlier := &change{reach: []float64{0, 1, 1, 0.5}}, random.IntN(runs)
		const smallVariance = 2.5
		d.covariance.Apply(func(i, j int, _ float64) float64 {
			entry := kind.drift*math.Pow(kind.persistence, math.Abs(float64(i-j))) + smallVariance*columnOf(small)[i]*columnOf(small)[j]
			if i == j {
				entry++
			}
			return entry
		}, d.covariance)
		d.flat = [][]float64{columnOf(level), columnOf(step), make([]float64, runs+1)}
		d.flat[2][outlier] = 1

		r := newRegression(s, newDrift(kind.drift, kind.persistence, runs)).with(level, 0).with(small, smallVariance).with(step, 0)
		foretold := r.squares - r.residuals[outlier]*r.residuals[outlier]/r.precisions[outlier]
		r = r.without(outlier)
		mean, variance := r.forecast(at(next))
		logDeterminant, squares, wantMean, wantVariance, sizes := d.solve(s.heights)
		for name, pair := range map[string][2]float64{
			"determinant": {r.logDeterminant, logDeterminant}, "squares": {r.squares, squares}, "foretold squares": {foretold, squares},
			"forecast": {mean, wantMean}, "variance": {variance / r.variance(), wantVariance},
			"size": {r.estimate(only(step)).mean, sizes.AtVec(1)}, "freedom": {float64(r.freedom), float64(runs - 3)},
		} {
			if math.Abs(pair[0]-pair[1]) > 1e-7 {
				t.Fatalf("seed %d: the %s is %v, not %v", seed, name, pair[0], pair[1])
			}
		}
	}
}

func TestAChangeThatNoRunShowsIsNotAdded(t *testing.T) {
	s := &sample{heights: []float64{1, 2, 3}, places: []int{0, 1, 1}}
	r := newRegression(s, newDrift(1, 0.9, 3)).with(&change{reach: []float64{1, 1, 1}}, 0)
	for _, reach := range [][]float64{{0, 0, 1}, {1, 1, 0}} {
		if r.with(&change{reach: reach}, 0) != nil {
			t.Errorf("a change that reaches %v was given a size", reach)
		}
	}
}

// leastSquares returns the least that any set of so many outliers leaves, among the runs from one on.
func leastSquares(r *regression, from, outliers int) float64 {
	least := r.squares
	for i := from; i < len(r.heights) && outliers > 0; i++ {
		least = min(least, leastSquares(r.without(i), i+1, outliers-1))
	}
	return least
}

func TestOutliersAgreeWithBruteForce(t *testing.T) {
	for seed := range uint64(100) {
		random, s := rand.New(rand.NewPCG(seed, 1)), &sample{priorSquares: 1e-3, mostOutliers: 4}
		var planted []int
		for i := range 14 {
			s.heights, s.places = append(s.heights, random.NormFloat64()), append(s.places, i%2)
			s.besideSetAside = append(s.besideSetAside, false)
			if i < int(seed%3) {
				s.heights[i], planted = s.heights[i]+30+50*random.Float64(), append(planted, i)
			}
		}
		r := newRegression(s, newDrift(0, 0, 14)).with(&change{reach: []float64{1, 1}}, 0)
		found := fit{r, r.logLikelihood()}.withOutliers(0, func(*regression) float64 { return 0 }, new(fit)).best()
		least := leastSquares(r, 0, found.outliers())
		if found.outliers() < len(planted) || found.squares > least+1e-6 {
			t.Fatalf("seed %d: %d outliers leave %v, where %d were planted and %v can be left",
				seed, found.outliers(), found.squares, len(planted), least)
		}
	}
}
