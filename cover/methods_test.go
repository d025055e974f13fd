package cover

import (
	"slices"
	"testing"
)

// Array keeps only the smallest candidate, so a broken method could hide behind
// a better one. These tests take the methods one at a time.

func TestConstructions(t *testing.T) {
	for _, q := range []int{2, 3, 4, 5, 8, 9} {
		f := fieldFrom(q)
		checkCoverage(t, bush(f, q+1, 2), same(q+1, q), 2)
		checkCoverage(t, pairProduct(f, q*q+2*q), same(q*q+2*q, q), 2)
		if q <= 4 {
			checkCoverage(t, stackedPlanes(f, q*q+q+1), same(q*q+q+1, q), 3)
		}
	}
	f := fieldFrom(3)
	checkCoverage(t, pairProduct(f, 54), same(54, 3), 2)
	checkCoverage(t, roux(bush(f, 4, 3), bush(f, 4, 2), 3), same(8, 3), 3)
}

func TestEverySymmetryDevelopsIntoACover(t *testing.T) {
	for _, s := range []shape{uniform(5, 4, 2), uniform(5, 3, 3), uniform(6, 2, 3)} {
		found := 0
		for _, g := range symmetries(s) {
			a := attempt{symmetry: g}
			if a.takeTurn(s.strength, 8*g.order()+len(g.given)+1, 20_000); a.fewest == 0 {
				checkCoverage(t, g.develop(a.search.rows), same(g.columns, g.values), s.strength)
				found++
			}
		}
		if found == 0 {
			t.Errorf("%v: no symmetry gave an array", s)
		}
	}
}

func TestVerificationNoticesAMissingRow(t *testing.T) {
	s, rows := uniform(paleyColumns, 2, 3), paley()
	if !covers(s, rows) {
		t.Error("a covering array was rejected")
	}
	for r := range rows {
		if covers(s, slices.Delete(slices.Clone(rows), r, r+1)) {
			t.Errorf("accepted without row %d", r)
		}
	}
}
