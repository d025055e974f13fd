package plaintext

import (
	"testing"

	"github.com/sonde/sonde/internal/view"
)

func TestLayout(t *testing.T) {
	var d view.Doc
	d.Headline("Found %d.", 1)
	d.Break()
	d.Group("origin: \x1b[1m", func(d *view.Doc) {
		d.Add(view.Table{Header: []string{"name", "n"}, Rows: [][]string{{"東京都", "1"}, {"two\nlines", "2"}},
			Logs: []string{"a.log", ""}})
		d.Add(view.Output{Caption: "it ends:", Lines: []string{"FAIL"}})
	})
	d.Add(view.Note{Text: "Go on with:", Command: []string{"resume"}, Journal: "my file"})
	const want = `Found 1.

origin: \x1b[1m
  name       n
  東京都     1  a.log
  two lines  2
  it ends:
    | FAIL
Go on with: sonde resume --journal 'my file'
`
	if got := Layout(d); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}
