package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/elicit"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/prompt"
	"github.com/sonde/sonde/internal/runner"
)

type reviewFact = inquiry.Fact[elicit.Proposal, elicit.Reply]

// reviewSubject is the subject of `sonde prefs learn --review`.
type reviewSubject struct {
	*elicit.Reviewer
	interview
}

func newReviewSession(s *search) (session, error) {
	reviewer, err := elicit.NewReviewer(s.problem.Spec, s.prefsOptions())
	if err != nil {
		return nil, badInput(err)
	}
	return newSession(s, &reviewSubject{reviewer, interview{s, reviewer.Result}})
}

func (*reviewSubject) named(name string) (elicit.Proposal, error) {
	return elicit.Proposal{}, notAnID(name)
}

func (*reviewSubject) Steps(proposal elicit.Proposal) ([]prompt.Step, error) {
	if proposal.Question != nil {
		return []prompt.Step{comparisonStep("", *proposal.Question)}, nil
	}
	var text printer
	text.line("Here is what I have:")
	if printSentences(&text, proposal.Net); len(proposal.Net.Statements()) == 0 {
		text.line("  No preferences yet.")
	}
	return []prompt.Step{{Text: text.String() + "Is that right, or is there a choice that it gets wrong?", Choices: []prompt.Choice{
		{Key: 'o', Word: string(elicit.Approve)},
		{Key: 'w', Word: "wrong", Prompt: `type the choice, as in "main=fish,wine=white > wine=red", or with ~ for no preference: `},
	}}}, nil
}

// ParseAnswer reads a correction such as "main=fish,wine=white > wine=red". What
// one side leaves out is as on the other, or else the attribute's first value that
// can be had.
func (r *reviewSubject) ParseAnswer(proposal elicit.Proposal, text string) (reply elicit.Reply, err error) {
	switch {
	case proposal.Question != nil:
		reply.Answer, err = parseChoice(text)
		return reply, err
	case strings.EqualFold(text, string(elicit.Approve)):
		return elicit.Reply{Answer: elicit.Approve}, nil
	case strings.HasPrefix(text, "{"):
		err = json.Unmarshal([]byte(text), &reply)
		return reply, err
	}
	spec := r.search.problem.Spec
	for _, sign := range []struct {
		mark   string
		answer elicit.Answer
	}{{" > ", elicit.A}, {" < ", elicit.B}, {" ~ ", elicit.Same}, {">", elicit.A}} {
		left, right, found := strings.Cut(text, sign.mark)
		if !found {
			continue
		}
		a, leftErr := spec.ParseAssignment(strings.TrimSpace(left))
		b, rightErr := spec.ParseAssignment(strings.TrimSpace(right))
		question := elicit.Question{A: filledIn(spec, a, b), B: filledIn(spec, b, a)}
		if err = errors.Join(leftErr, rightErr); err == nil && len(sides(question).rest) != len(question.A)-1 {
			err = errors.New("the two sides must differ in exactly one attribute")
		}
		return elicit.Reply{Answer: sign.answer, Question: &question}, err
	}
	return reply, fmt.Errorf(`%.60q is neither "ok" nor a choice such as "wine=white > wine=red"`, text)
}

func filledIn(spec *cpnet.Net, own, other cpnet.Assignment) (whole cpnet.Assignment) {
	for _, attribute := range spec.Feasible().Attributes() {
		known := slices.Concat(own, other, cpnet.Assignment{{Attribute: attribute.Name, Value: attribute.Values[0]}})
		whole = append(whole, known[slices.IndexFunc(known, func(setting cpnet.Setting) bool { return setting.Attribute == attribute.Name })])
	}
	return whole
}

func (*reviewSubject) describe(proposal elicit.Proposal, reply elicit.Reply) string {
	switch {
	case proposal.Question != nil:
		return describeChoice(*proposal.Question, reply.Answer)
	case reply.Question != nil:
		return "corrected: " + elicit.Comparison{Question: *reply.Question, Answer: reply.Answer}.String()
	}
	return "approved"
}

func (r *reviewSubject) task(logs string, _ []reviewFact) runner.Task[elicit.Proposal, elicit.Reply] {
	return func(ctx context.Context, _ int, asked inquiry.Asked[elicit.Proposal]) (elicit.Reply, string, error) {
		return askInJSON(ctx, r.search.settings.Command, logs, asked, r.ParseAnswer)
	}
}

func (r *reviewSubject) report(_ []reviewFact, about runReport[elicit.Proposal]) report {
	return struct {
		*prefsReport
		runReport[elicit.Proposal]
		// WorstCase is null: the cost of a review depends on the net.
		WorstCase *int `json:"worst_case"`
	}{prefsReport: r.findings(nil, about.onPage), runReport: about}
}
