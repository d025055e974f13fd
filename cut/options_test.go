package cut_test

import (
	"errors"
	"testing"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/internal/testkit"
)

func TestBadOptions(t *testing.T) {
	line := testkit.Line(4)
	_, err := cut.New(line, cut.Options{Good: []string{"v3"}, Bad: []string{"v1"}})
	if conflict, ok := errors.AsType[*cut.Conflict](err); !ok || len(conflict.Path) != 3 {
		t.Errorf("good downstream of bad: %v", err)
	}
	for want, options := range map[string]cut.Options{
		`unknown vertex "V2"; did you mean "v2"?`:                {Bad: []string{"V2"}},
		`unknown strategy "best"; use auto, chains or edges`:     {Strategy: "best"},
		`vertex "v1": -1 is not a weight; use a positive number`: {Weights: []cut.Weight{{Vertex: "v1", Cost: -1}}},
		`"broken" is not a verdict; use good, bad or skip`:       {Known: []cut.Observation{{Vertex: "v1", Verdict: "broken"}}},
		`jobs must be from 1 to 1024, not -2`:                    {Jobs: -2},
	} {
		if _, err := cut.New(line, options); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
