package gitrepo

import (
	"reflect"
	"slices"
	"testing"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/internal/testkit"
)

const ownTerms = `# slow: [bbbbbbb] Latest
# fast: [aaaaaaa] Release
git bisect start '--term-old' 'fast' '--term-new=slow' '--first-parent' 'HEAD' 'v1' '--' 'src dir'
# skip: [ccccccc] Broken
git bisect skip ccccccc
git bisect slow ddddddd
`

func TestBisectLogWithTermsOfItsOwn(t *testing.T) {
	got, err := ReadBisectLog(testkit.File(t, ownTerms))
	want := &BisectLog{Initial: 2, FirstParent: true, Paths: []string{"src dir"}, Marks: []cut.Observation{
		{Vertex: "bbbbbbb", Verdict: cut.Bad}, {Vertex: "aaaaaaa", Verdict: cut.Good},
		{Vertex: "ccccccc", Verdict: cut.Skip}, {Vertex: "ddddddd", Verdict: cut.Bad},
	}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func FuzzBisectLog(f *testing.F) {
	f.Add(ownTerms)
	f.Add("git bisect start\ngit bisect bad HEAD\ngit-bisect good v1 v2\n")
	f.Fuzz(func(t *testing.T, text string) {
		path := testkit.File(t, text)
		log, err := ReadBisectLog(path)
		if testkit.Refused(t, path, err) {
			return
		}
		for _, mark := range log.Marks {
			if !slices.Contains([]cut.Verdict{cut.Good, cut.Bad, cut.Skip}, mark.Verdict) {
				t.Errorf("%+v has no verdict", mark)
			}
		}
	})
}
