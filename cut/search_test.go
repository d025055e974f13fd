package cut_test

import (
	"slices"
	"testing"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/cuttest"
	"github.com/sonde/sonde/internal/testkit"
)

func TestContradictionNamesThePathAndBlamesNobody(t *testing.T) {
	search := cuttest.Must(cut.New(testkit.Line(6), cut.Options{}))
	for v, verdict := range []cut.Verdict{cut.Good, cut.Bad, cut.Bad, cut.Good} {
		cuttest.Tell(t, search, testkit.Name(v), verdict)
	}
	result := search.Result()
	if result.Status != inquiry.Contradiction || len(result.Origins)+len(result.Bad) > 0 ||
		!slices.Equal(result.Conflict.Path, []string{"v1", "v2", "v3"}) || len(search.Ask(1, nil)) > 0 {
		t.Errorf("%+v", result)
	}
}
