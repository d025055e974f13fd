package inquiry_test

import (
	"testing"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/cuttest"
	"github.com/sonde/sonde/internal/testkit"
)

func TestAScreenedQuestionIsNotAskedAndDoesNotBlockUndo(t *testing.T) {
	seen, unfit := 0, ""
	screen := func(question cut.Question) (cut.Verdict, string) {
		if seen++; seen == 2 {
			unfit = question.Vertex
			return cut.Skip, "unfit"
		}
		return "", ""
	}
	search := cuttest.Must(cut.New(testkit.Line(32), cut.Options{}))
	in := cuttest.Must(inquiry.New(search, inquiry.Options[cut.Question, cut.Verdict]{Screen: screen}))
	if err := in.Tell(inquiry.Fact[cut.Question, cut.Verdict]{Question: in.Open()[0].Question, Answer: cut.Good}); err != nil {
		t.Fatal(err)
	}
	if open := in.Open(); len(open) != 1 || open[0].Question.Vertex == unfit || len(in.Facts()) != 2 {
		t.Fatalf("%v is open after %v", open, in.Facts())
	}
	if err := in.Undo(0); err != nil || len(in.Facts()) != 1 || in.Facts()[0].Reason != "unfit" {
		t.Errorf("%v is left, %v", in.Facts(), err)
	}
}
