package problem_test

import (
	"testing"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/cuttest"
	"github.com/sonde/sonde/internal/testkit"
)

type reliableSearch interface {
	cuttest.Learner
	Result() cut.Result
}

func TestSkipsThatKeepASearchFromItsGoal(t *testing.T) {
	ends := cut.Options{Good: []string{"v0"}, Bad: []string{"v4"}}
	checked := ends
	checked.Verify = true
	for _, c := range []struct {
		answers  string
		options  cut.Options
		obstacle string
	}{
		{"sssss", cut.Options{}, "no vertex could be tested"},
		{"sssss", ends, "every test was skipped"},
		{"sssss", checked, "every test was skipped"},
		{"gsssb", checked, "every test but those of the ends was skipped"},
		{"gggss", cut.Options{}, "an origin may be among the vertices whose tests were skipped"},
		{"ggggs", checked, "the bad end could not be tested, and no other test was bad"},
		{"sbbbb", checked, "the good end could not be tested, and no other test was good"},
		{"sgbbs", checked, ""},
		{"ggssb", checked, ""},
		{"gggss", cut.Options{Untestable: []string{"v3", "v4"}}, ""},
	} {
		line := testkit.Line(5)
		searches := []reliableSearch{cuttest.Must(cut.New(line, c.options)), cuttest.Must(cut.NewWindowSearch(line, c.options))}
		for _, search := range searches {
			cuttest.Finish(t, search, 1, cuttest.Spelt(c.answers))
			r, stopped := search.Result(), c.obstacle != ""
			if r.Obstacle != c.obstacle || stopped != (r.Status == inquiry.Stopped) || stopped && len(r.Origins) > 0 {
				t.Errorf("%T, %s, %+v: got %+v", search, c.answers, c.options, r)
			}
		}
	}
}
