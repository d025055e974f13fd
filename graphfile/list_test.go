package graphfile_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/sonde/sonde/graphfile"
	"github.com/sonde/sonde/internal/testkit"
)

func decodeList(text string, options graphfile.Options) (*graphfile.File, error) {
	options.Format = graphfile.List
	return graphfile.Decode("tags", strings.NewReader(text), options)
}

func TestAListIsALine(t *testing.T) {
	const text = "\ufeff# builds\r\nrelease\r\n\r\n  Beta 2, final \r\n#7\r\n\"a\"\tb"
	for _, c := range []struct {
		options graphfile.Options
		want    []string
	}{
		{graphfile.Options{}, []string{"release", "Beta 2, final", "#7", "\"a\"\tb"}},
		{graphfile.Options{Header: new(true), Reverse: new(true)}, []string{"\"a\"\tb", "#7", "Beta 2, final"}},
	} {
		file, err := decodeList(text, c.options)
		if err != nil {
			t.Fatal(err)
		}
		got := []string{file.Graph.Name(0)}
		for from, to := range file.Graph.Edges() {
			if from != len(got)-1 || to != len(got) {
				t.Errorf("an edge leads from %d to %d", from, to)
			}
			got = append(got, file.Graph.Name(to))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestBadLists(t *testing.T) {
	for text, want := range map[string]string{"a\nb\n\na \n": `tags:4: "a" is on line 1 too`, "# none\n": "has no vertices"} {
		if _, err := decodeList(text, graphfile.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestAListInAnOddOrderGetsAWarning(t *testing.T) {
	for names, want := range map[string]string{
		"v1.2 v1.9 v1.10":                      "",
		"v1.10 v1.9 v1.2":                      "add --reverse",
		"v1.10 v1.2 v1.9":                      "neither rises nor falls",
		"2026-03-02 2026-03-01":                "add --reverse",
		"c-7_8 c-7_9 c-7_10 c-7_11 c-8 c-8_1":  "",
		"c-8_1 c-8 c-7_11 c-7_10 c-7_9 c-7_8":  "add --reverse",
		"c-7_10 c-7_11 c-7_8 c-7_9 c-8 c-8_1":  "neither rises nor falls",
		"xenial bionic focal jammy noble next": "",
		"9f3a 01bc e77d 5a10 c2c2 77e0":        "",
	} {
		file, err := decodeList(strings.ReplaceAll(names, " ", "\n"), graphfile.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if notes := strings.Join(file.Notes, "\n"); !strings.Contains(notes, want) || want == "" && notes != "" {
			t.Errorf("%s: got %q, want %q", names, notes, want)
		}
	}
}

func FuzzList(f *testing.F) {
	f.Add("v1.2\n# remark\n\nv1.10 rc 1\n", true)
	f.Add("c-9\nc-8\nc-7\nc-6\nc-5\nc-4\nc-9\n", false)
	f.Fuzz(func(t *testing.T, text string, reverse bool) {
		file, err := decodeList(text, graphfile.Options{Reverse: &reverse})
		if !testkit.Refused(t, "tags", err) && file.Graph.EdgeCount() != file.Graph.Len()-1 {
			t.Errorf("%d vertices have %d edges", file.Graph.Len(), file.Graph.EdgeCount())
		}
	})
}
