package view

import (
	"fmt"
	"strings"
	"testing"
)

func TestAPageNamesNoFolderOfThisMachine(t *testing.T) {
	var d Doc
	d.Group("origin", func(d *Doc) {
		d.Add(Table{Rows: [][]string{{"bad", "c7"}}, Logs: []string{"/home/private/7.log"}})
		d.Add(Output{Lines: []string{"error in /home/private/sum.py"}})
		d.Add(Note{Text: "See:", Log: "/home/private/8.log"})
	})
	d.Add(Note{Text: "Go on:", Command: []string{"resume"}, Journal: "/home/private/j.jsonl"})
	page := fmt.Sprint(d.ForPage())
	if strings.Contains(page, "private") || !strings.Contains(page, "sum.py") || !strings.Contains(page, "sonde resume") {
		t.Errorf("got %s", page)
	}
	if whole := fmt.Sprint(d); strings.Count(whole, "private") != 4 {
		t.Errorf("the document itself became %s", whole)
	}
}
