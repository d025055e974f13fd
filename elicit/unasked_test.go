package elicit_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/elicit"
	"github.com/sonde/sonde/inquiry"
)

// statingX0 returns a learner for three binary attributes, of which the spec states the first.
func statingX0(t *testing.T, options elicit.Options) (*elicit.Learner, []int) {
	sizes := []int{2, 2, 2}
	spec, _ := cpnet.New(specOf(sizes).Attributes(), []cpnet.Statement{{Attribute: "x0", Order: cpnet.Order{{"0"}, {"1"}}}})
	learner, err := elicit.New(spec, options)
	if err != nil {
		t.Fatal(err)
	}
	return learner, sizes
}

func TestAnswersOnAStatedAttributeCanContradictEachOther(t *testing.T) {
	learner, sizes := statingX0(t, elicit.Options{Parents: 1})
	tell(t, learner, comparisons(sizes, "000>100 000>010 100>000"))
	if c := learner.Result().Conflict; c == nil || c.Kind != elicit.Inconsistent ||
		len(c.Comparisons) != 2 || c.Comparisons[1].Number != 3 {
		t.Errorf("got %+v", c)
	}
}

func TestAnAnswerOnAStatedAttributeIsNoCheck(t *testing.T) {
	learner, sizes := statingX0(t, elicit.Options{Check: 1})
	tell(t, learner, comparisons(sizes, "000>010 000>001 000>100"))
	run(t, learner, func(q elicit.Question) elicit.Answer { return prefers(learner.Result().Net, q) })
	if result := learner.Result(); result.Status != inquiry.Complete || result.Check.Predicted != 1 {
		t.Errorf("got %+v", result)
	}
}

func TestACorrectionCountsThoughItsParentCannotBeFound(t *testing.T) {
	sizes := []int{2, 2, 2}
	reviewer, _ := elicit.NewReviewer(specOf(sizes), elicit.Options{})
	corrections := comparisons(sizes, "000>001 111>110")
	for range 10 {
		proposal, reply := reviewer.Ask(1, nil)[0], elicit.Reply{Answer: elicit.Unsure}
		if proposal.Net != nil {
			at := slices.IndexFunc(corrections, func(c elicit.Comparison) bool { return prefers(proposal.Net, c.Question) != c.Answer })
			if at < 0 {
				return
			}
			reply = elicit.Reply{Answer: elicit.A, Question: &corrections[at].Question}
		}
		if err := reviewer.Tell(proposal, reply); err != nil {
			t.Fatal(err)
		}
	}
	t.Error("the same correction is wanted again and again")
}

func TestAnApprovalCanBePrinted(t *testing.T) {
	if got := fmt.Sprint(elicit.Reply{Answer: elicit.Approve}); got != "ok" {
		t.Error(got)
	}
}
