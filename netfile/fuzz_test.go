package netfile_test

import (
	"strings"
	"testing"

	"github.com/sonde/sonde/elicit"
	"github.com/sonde/sonde/internal/testkit"
	"github.com/sonde/sonde/netfile"
)

func FuzzAnswers(f *testing.F) {
	f.Add("question,with,choose,a,b,answer,answer 2\n1,main=fish,wine,red,white,a,white\n")
	f.Add("a;b;answer\nmain=fish,wine=red;main=steak,wine=red;same\n")
	spec, err := netfile.Decode("spec", strings.NewReader("attributes: {main: [fish, steak], wine: [red, white]}"))
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, text string) {
		path := testkit.File(t, text)
		if answers, err := netfile.ReadAnswers(path, spec); !testkit.Refused(t, path, err) {
			if _, err := elicit.Fit(spec, answers, 1); err != nil {
				t.Error(err)
			}
		}
	})
}

func FuzzQuery(f *testing.F) {
	const setting = "<ASSIGNMENT><PREFERENCE-VARIABLE>a</PREFERENCE-VARIABLE><VALUATION>x</VALUATION></ASSIGNMENT>"
	f.Add("<PREFERENCE-QUERY><QUERY-TYPE>DOMINANCE</QUERY-TYPE><OUTCOME><LABEL>BETTER</LABEL>" + setting +
		"</OUTCOME><OUTCOME><LABEL>WORSE</LABEL>" + setting + "</OUTCOME></PREFERENCE-QUERY>")
	f.Fuzz(func(t *testing.T, text string) {
		path := testkit.File(t, text)
		if better, worse, err := netfile.ReadQuery(path); !testkit.Refused(t, path, err) && (better == nil || worse == nil) {
			t.Errorf("got %v and %v", better, worse)
		}
	})
}
