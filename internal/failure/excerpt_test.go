package failure

import (
	"slices"
	"strings"
	"testing"
)

func TestAnExcerptHoldsWhatIsNearErrorsAndNotInAPass(t *testing.T) {
	build := "compiling alpha.c\ncompiling beta.c\ncompiling gamma.c\nchecking for error.h... yes\nlinking\nrunning\n"
	for _, c := range []struct {
		failed, passed string
		want           []string
	}{
		{
			build + "ok 1 - sums\nnot ok 2 - rounds halves\n  at /home/me/src/round.js:12\nmake: *** [check] Error 1\n", build,
			[]string{"not ok 2 - rounds halves", "at .../round.js:12", "make: *** [check] Error 1"},
		},
		{build + "total is 3\n", build + "all is well\n", []string{"total is 3"}},
		{"a1\nb1\nc1\nd1\npanic: nil map\n", "", []string{"c1", "d1", "panic: nil map"}},
		{build, build, nil},
	} {
		if got := Excerpt(Run{Output: c.failed}, []Run{{Output: c.passed}}); !slices.Equal(got, c.want) {
			t.Errorf("of %q:\ngot  %q\nwant %q", strings.TrimPrefix(c.failed, build), got, c.want)
		}
	}
}
