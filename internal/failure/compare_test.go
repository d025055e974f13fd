package failure

import (
	"slices"
	"testing"
)

func TestCompare(t *testing.T) {
	for _, c := range []struct {
		name, here, wanted, pass string
		likeness                 Likeness
		pattern                  string
	}{
		{"a missing import", "ModuleNotFoundError: No module named 'sums'\n", "FAIL: test_sum wanted 3 got 4\n", "OK\n",
			Different, "FAIL: test_sum wanted.*got"},
		{"a build error under the same closing line",
			"cc -c a.c\na.c:3:1: error: unknown type name 'list'\nmake: *** [Makefile:4: check] Error 1\n",
			"cc -c a.c\ncc -c b.c\nAssertion `n > 0' failed.\nmake: *** [Makefile:9: check] Error 134\n", "cc -c a.c\n",
			Different, "Assertion `n >.*' failed\\."},
		{"a build error, where only make speaks of the wanted one",
			"a.c:3:1: error: unknown type name 'list'\nmake: *** [Makefile:4: check] Error 1\n",
			"the sum is off\nmake: *** [Makefile:9: check] Error 1\n", "", Different, "the sum is off"},
		{"only the closing lines agree", "the page is blank\nFAILED\n", "the sum is off\nFAILED\n", "", Unknown, ""},
		{"the last words agree too", "cc a.c\nthe sum is off\nFAILED\n", "cc b.c\nthe sum is off\nFAILED\n", "", Same, ""},
		{"tests of warnings", "FAILED test_warning_read\n1 test failed: see above\n",
			"FAILED test_warning_sum\n1 test failed: see above\n", "", Different, "FAILED test_warning_sum"},
		{"a word that begins like a pass", "Error: no disk\nrun aborted\n", "password check failed\nrun aborted\n", "",
			Different, "password check failed"},
		{"new warnings", "FAIL: sums\n", "a.c:1: warning: cannot inline\nDeprecationWarning: expected\nFAIL: sums\n", "", Same, ""},
		{"another test", "--- FAIL: TestRead (0.00s)\nFAIL\n", "--- FAIL: TestWrite (0.31s)\nFAIL\n", "ok\n", Different, "FAIL: TestWrite"},
		{"tests told apart by a digit", "FAILED test_12\n", "FAILED test_13\n", "", Different, "FAILED test_13"},
		{"another file", "FAIL test/parse.js\n", "FAIL test/print.js\n", "", Different, "FAIL.*print\\.js"},
		{"no word for an error", "the sum is off\n", "the page is blank\n", "", Different, "the page is blank"},
		{"silence", "", "FAIL: sums\n", "", Different, "FAIL: sums"},
		{"an error where the wanted one is silent", "sh: 1: node: not found\n", "", "", Different, ""},
		{"one of two", "FAIL: reads\n", "FAIL: reads\nFAIL: writes\n", "", Partly, "FAIL: writes"},
		{"the wanted one among others", "FAIL: reads\nFAIL: writes\n", "FAIL: reads\n", "", Same, ""},
		{"nothing printed", "building\n", "building\n", "building\n", Unknown, ""},
		{"times", "2026-03-01T10:00:01Z error: slow (took 1.2 s)\nMon Mar  2 09:00:00 2026 failed in 40ms\n",
			"2026-04-11T23:10:59.5+01:00 error: slow (took 2m3s)\nSat Apr 11 23:00:10 2026 failed in 1.5 seconds\n", "", Same, ""},
		{"paths", "Error: cannot open /tmp/tmp.Ab3xQ/out.db (/w/checkout-1/lib/a.js:10:3)\nFAIL old/a_test.go:7\n",
			"Error: cannot open /var/tmp/zzQ/k.db (/w/checkout-2/src/a.js:88:12)\nFAIL new/deep/a_test.go:19\n", "", Same, ""},
		{"addresses", "==71==ERROR: use-after-free at 0x6020000000f0 in deadbeefcafe\n",
			"==9102==ERROR: use-after-free at 0x7ffd4a in a41c09e7f2b3\n", "", Same, ""},
		{"colours and line ends", "\x1b[31mFAIL\x1b[0m sums\r\n", "FAIL sums\n", "", Same, ""},
		{"new tests that pass, and new files that build",
			"CC a.o\ntest_a PASSED\nFAILED test_sum\n==== 1 failed, 3 passed in 0.1s ====\n",
			"CC a.o\nCC b.o\nok 4 - reports an error\nFAILED test_sum\n=== 1 failed, 31 passed in 12.0s ===\n", "CC a.o\n", Same, ""},
		{"the name of what was tested", "check failed at north\n", "check failed at south\n", "", Same, ""},
	} {
		got := Compare(Run{"north", c.here}, Run{"south", c.wanted}, []Run{{"west", c.pass}})
		if got.Likeness != c.likeness || got.Pattern != c.pattern {
			t.Errorf("%s: got %+v", c.name, got)
		}
	}
}

func TestLinesAreFitToShow(t *testing.T) {
	got := Lines("\x1b]0;title\a50%\r100%\n\n  at /home/ann/src/a.go:3 \n")
	want := []string{"50%", "100%", "  at /home/ann/src/a.go:3"}
	if !slices.Equal(got, want) || WithoutFolders(got[2]) != "  at .../a.go:3" {
		t.Errorf("got %q", got)
	}
}

func FuzzCompare(f *testing.F) {
	f.Add("a(", "FAIL: x \xff\n", "error [y] 12\n")
	f.Fuzz(func(t *testing.T, name, here, wanted string) {
		if self := Compare(Run{name, here}, Run{name, here}, nil); self.Likeness != Same && self.Likeness != Unknown {
			t.Errorf("unlike itself: %+v", self)
		}
		if c := Compare(Run{name, here}, Run{name, wanted}, nil); c.Pattern != "" {
			if pattern, err := Pattern(c.Pattern); err != nil || !pattern.MatchString(Plain(wanted)) {
				t.Errorf("%q does not match: %v", c.Pattern, err)
			}
		}
	})
}
