package phrase

import "testing"

func TestPhrases(t *testing.T) {
	for _, c := range [][2]string{
		{Count(1, "test"), "1 test"},
		{Count(0, "test"), "0 tests"},
		{Count(2, "bad vertex"), "2 bad vertices"},
		{SomeOf([]string{"a", "b", "c"}, 3), "a, b, c"},
		{SomeOf([]string{"a", "b", "c", "d"}, 3), "a, b and 2 more"},
		{SomeOf([]string{"a=1,b=2", "c"}, 3), "a=1,b=2; c"},
		{Span(59.4), "59s"},
		{Span(3600), "1h"},
		{Span(90061), "1d 1h"},
		{Percent(0.99999), "99.9%"},
		{Command("sh", "-c", "echo $HOME"), `sh -c 'echo $HOME'`},
		{Escape("a\x1b[2J\tb\n"), `a\x1b[2J` + "\tb\n"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
