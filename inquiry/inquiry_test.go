package inquiry_test

import (
	"errors"
	"slices"
	"strconv"
	"testing"

	"github.com/sonde/sonde/inquiry"
)

type number int

func (n number) String() string { return strconv.Itoa(int(n)) }

// roll wants to hear of the numbers below five. A true answer also settles the
// next number.
type roll struct {
	heard []number
	told  int
}

func (r *roll) Ask(n int, open []number) (questions []number) {
	for q := range number(5) {
		if len(questions) < n && r.Needs(q) && !slices.Contains(open, q) {
			questions = append(questions, q)
		}
	}
	return questions
}

func (r *roll) Tell(q number, andNext bool) error {
	if q < 0 {
		return errors.New("negative")
	}
	if r.heard, r.told = append(r.heard, q), r.told+1; andNext {
		r.heard = append(r.heard, q+1)
	}
	return nil
}

func (r *roll) Needs(q number) bool { return !slices.Contains(r.heard, q) }
func (r *roll) Reset()              { *r = roll{} }

func (r *roll) Progress() inquiry.Progress {
	if len(r.Ask(1, nil)) > 0 {
		return inquiry.Progress{Status: inquiry.Stopped, Answered: r.told}
	}
	return inquiry.Progress{Status: inquiry.Complete, Answered: r.told}
}

type (
	options = inquiry.Options[number, bool]
	fact    = inquiry.Fact[number, bool]
	asked   = inquiry.Asked[number]
)

func start(t *testing.T, settings options) *inquiry.Inquiry[number, bool] {
	in, err := inquiry.New(&roll{}, settings)
	if err != nil {
		t.Fatal(err)
	}
	return in
}

func TestOpenQuestionsAreWithdrawnAndToppedUp(t *testing.T) {
	in := start(t, options{Jobs: 3, Reserved: func(id int) bool { return id == 2 }})
	in.Open()
	if err := in.Tell(fact{Question: 0, Answer: true}); err != nil {
		t.Fatal(err)
	}
	want := []asked{{ID: 4, Question: 2}, {ID: 5, Question: 3}, {ID: 6, Question: 4}}
	if open := in.Open(); !slices.Equal(open, want) || in.Facts()[0].ID != 1 {
		t.Errorf("open %v after %v", open, in.Facts())
	}
}

func TestBudgetCountsHistoryAndOpenQuestions(t *testing.T) {
	in := start(t, options{Jobs: 4, Budget: 3, History: inquiry.History[number, bool]{Facts: []fact{{ID: 1}}, LastID: 1}})
	if open := in.Open(); len(open) != 2 {
		t.Errorf("open: %v", open)
	}
	err := in.Run(t.Context(), inquiry.Func[number, bool](func(number) (bool, error) { return false, nil }))
	if progress := in.Progress(); err != nil || progress.Answered != 3 || progress.Status != inquiry.Stopped {
		t.Errorf("%+v, %v", progress, err)
	}
}

func TestUndoAsksAgainAndStopKeepsTheRest(t *testing.T) {
	in, script := start(t, options{}), []error{inquiry.ErrUndo, nil, nil, inquiry.ErrUndo, nil, inquiry.ErrStop}
	var seen []number
	err := in.Run(t.Context(), inquiry.Func[number, bool](func(q number) (bool, error) {
		seen = append(seen, q)
		return false, script[len(seen)-1]
	}))
	if err != nil || !slices.Equal(seen, []number{0, 0, 1, 2, 1, 2}) || len(in.Facts()) != 2 {
		t.Errorf("asked %v, kept %v, %v", seen, in.Facts(), err)
	}
}

var errFull = errors.New("disk full")

type fullDisk struct{}

func (fullDisk) Asked([]asked) error { return errFull }
func (fullDisk) Answered(fact) error { return errFull }
func (fullDisk) Undone(int) error    { return errFull }

func TestOnlyARecordedAnswerCounts(t *testing.T) {
	in := start(t, options{Journal: fullDisk{}})
	if err := in.Tell(fact{Question: -1}); !errors.Is(err, inquiry.ErrMalformed) {
		t.Errorf("a malformed fact: %v", err)
	}
	if err := in.Tell(fact{Question: 1}); !errors.Is(err, errFull) || in.Progress().Answered != 0 || len(in.Facts()) != 0 {
		t.Errorf("%v, %+v", err, in.Progress())
	}
}

func TestUndoKeepsIDsAndQuestionsUnderWay(t *testing.T) {
	in := start(t, options{Jobs: 3})
	first := in.Open()
	if err := in.Tell(fact{Question: 0}); err != nil {
		t.Fatal(err)
	}
	newest := in.Open()[2]
	if err := in.Undo(0); err != nil {
		t.Fatal(err)
	}
	if open := in.Open(); !slices.Equal(open, []asked{first[1], first[2], first[0]}) {
		t.Errorf("open %v, at first %v", open, first)
	}
	if err := in.Tell(fact{Question: newest.Question}); err != nil || in.Facts()[0].ID != newest.ID {
		t.Errorf("the withdrawn %v was answered as %v, %v", newest, in.Facts(), err)
	}
}
