package prompt

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/inquiry"
)

// FuzzReplies wants each open question answered at most once, and no other.
func FuzzReplies(f *testing.F) {
	f.Add(`{"answers":[{"id":1,"answer":"good"},{"id":2,"answer":"bad"}]}`)
	f.Add("\n" + `{"answers":[{"id":2,"answer":"skip"},{"id":2,"answer":null}]}`)
	f.Add(`{"answers":[{"id":3,"answer":7}`)
	f.Fuzz(func(t *testing.T, reply string) {
		open := []inquiry.Asked[cut.Question]{{ID: 1, Question: cut.Question{Vertex: "a"}}, {ID: 2, Question: cut.Question{Vertex: "b"}}}
		facts, err := NewProgram[cut.Question, cut.Verdict](strings.NewReader(reply), io.Discard).Answer(t.Context(), open)
		if err == nil && len(facts) == 0 || err != nil && !errors.Is(err, ErrBadReply) && !errors.Is(err, inquiry.ErrStop) {
			t.Errorf("got %v, %v", facts, err)
		}
		waiting := map[int]string{1: "a", 2: "b"}
		for _, fact := range facts {
			if vertex, isOpen := waiting[fact.ID]; !isOpen || vertex != fact.Question.Vertex {
				t.Errorf("%+v was not asked for", fact)
			}
			delete(waiting, fact.ID)
		}
	})
}
