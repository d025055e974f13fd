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

type prefsFact = inquiry.Fact[elicit.Question, elicit.Answer]

// prefsLearner is an interview of comparisons.
type prefsLearner interface {
	inquiry.Learner[elicit.Question, elicit.Answer]
	Plan() elicit.Plan
	Result() elicit.Result
}

// interview is the part of a subject that every way of learning a net shares.
type interview struct {
	search *search
	result func() elicit.Result
}

func (interview) noun() string                { return "question" }
func (interview) isName(string) bool          { return false }
func (interview) news() []string              { return nil }
func (interview) enter(context.Context) error { return nil }

func (interview) leave() error { return nil }

// save writes the net, unless that would replace a file by a poorer one.
func (i interview) save() error {
	result, path := i.result(), i.search.settings.Output
	if result.Status == inquiry.Contradiction {
		if holdsData(path) {
			i.search.say("%s is left as it was, and does not show this contradiction", path)
		}
		return nil
	}
	if err := checkLoss(path, result.Net, result.Status == inquiry.Complete); err != nil && !discredits(result, netAt(path)) {
		i.search.say("%s, and is kept until this interview has a whole net", err)
		if i.search.path != "" {
			i.search.say("to save what is known: %s", i.search.hint("resume", "--output", "FILE"))
		}
		return nil
	}
	return i.search.saveNet(path, result.Net)
}

// discredits reports whether a result is an old net once more, which has since
// failed a check. The doubt is then all that writing it adds.
func discredits(result elicit.Result, old *cpnet.Net) bool {
	if old == nil || result.Check == nil || len(result.Check.Missed) == 0 {
		return false
	}
	marked, err := old.Doubt(result.Unverified)
	return err == nil && slices.Equal(old.Sentences(), result.Net.Sentences()) && !holdsMore(marked, result.Net)
}

// prefsSubject is the subject of `sonde prefs learn`.
type prefsSubject struct {
	prefsLearner
	interview
}

func newPrefsSession(s *search) (session, error) {
	learner, err := s.prefsLearner()
	if err != nil {
		return nil, err
	}
	return newSession(s, &prefsSubject{learner, interview{s, learner.Result}})
}

// errNotAnID is what a subject whose questions have no names says of a name.
var errNotAnID = errors.New("not an id")

func notAnID(name string) error { return fmt.Errorf("%q is %w", name, errNotAnID) }

func (*prefsSubject) named(name string) (elicit.Question, error) {
	return elicit.Question{}, notAnID(name)
}

// contrast is a question split into the two values that differ, and the rest.
type contrast struct {
	a, b string
	rest []string
}

func sides(question elicit.Question) (c contrast) {
	for i, setting := range question.A {
		if other := question.B[i]; setting == other {
			c.rest = append(c.rest, setting.Attribute+": "+setting.Value)
		} else {
			c.a, c.b = setting.Value, other.Value
		}
	}
	return c
}

var comparisonChoices = []prompt.Choice{{Key: 'a', Word: "a"}, {Key: 'b', Word: "b"}, {Key: 's', Word: "same"}, {Key: '?', Word: "unsure"}}

const hypotheticalNote = "Hypothetical, since one of these cannot be had; imagine that it could."

func comparisonStep(preface string, question elicit.Question) prompt.Step {
	var text printer
	c := sides(question)
	if question.Hypothetical {
		text.line(hypotheticalNote)
	}
	if len(c.rest) > 0 {
		text.line("With %s", strings.Join(c.rest, ", "))
	}
	text.line("Which %s do you prefer?\n  a) %s\n  b) %s", question.Attribute(), c.a, c.b)
	return prompt.Step{Text: preface + strings.TrimSuffix(text.String(), "\n"), Choices: comparisonChoices}
}

// preface lists the answers that are being asked again, if any are.
func (s *prefsSubject) preface() string {
	learner, ok := s.prefsLearner.(*elicit.Learner)
	if !ok || learner.Conflict() == nil {
		return ""
	}
	var text printer
	conflict := learner.Conflict()
	text.line("Asking again, because %s:", conflict.Message)
	for _, comparison := range conflict.Comparisons {
		text.line("  %s", comparison)
	}
	return text.String()
}

func (s *prefsSubject) Steps(question elicit.Question) ([]prompt.Step, error) {
	return []prompt.Step{comparisonStep(s.preface(), question)}, nil
}

func parseChoice(word string) (elicit.Answer, error) {
	answer := elicit.Answer(strings.ToLower(word))
	if !slices.Contains([]elicit.Answer{elicit.A, elicit.B, elicit.Same, elicit.Unsure}, answer) {
		return "", fmt.Errorf("%.40q is not an answer; use a, b, same or unsure", word)
	}
	return answer, nil
}

func (*prefsSubject) ParseAnswer(_ elicit.Question, word string) (elicit.Answer, error) {
	return parseChoice(word)
}

func describeChoice(question elicit.Question, answer elicit.Answer) string {
	format := "%s: %s or %s, unsure"
	switch answer {
	case elicit.A:
		format = "%s: %s over %s"
	case elicit.B:
		format = "%[1]s: %[3]s over %[2]s"
	case elicit.Same:
		format = "%s: %s as good as %s"
	}
	c := sides(question)
	return fmt.Sprintf(format, question.Attribute(), c.a, c.b)
}

func (*prefsSubject) describe(question elicit.Question, answer elicit.Answer) string {
	return describeChoice(question, answer)
}

func (s *prefsSubject) task(logs string, _ []prefsFact) runner.Task[elicit.Question, elicit.Answer] {
	return func(ctx context.Context, _ int, asked inquiry.Asked[elicit.Question]) (elicit.Answer, string, error) {
		return askInJSON(ctx, s.search.settings.Command, logs, asked, s.ParseAnswer)
	}
}

// askInJSON gives a command a question on its standard input, and takes its last
// line for the answer.
func askInJSON[Q inquiry.Question, A any](
	ctx context.Context, command runner.Command, logs string, asked inquiry.Asked[Q], parse func(Q, string) (A, error),
) (answer A, log string, err error) {
	process, log := command.Process(), runner.LogPath(logs, asked.ID, "question")
	if process.Input, err = json.Marshal(prompt.Wire[Q](asked)); err != nil {
		return answer, log, err
	}
	process.Input = append(process.Input, '\n')
	printed, err := command.Printed(ctx, process, log)
	if err != nil {
		return answer, log, err
	}
	if answer, err = parse(asked.Question, strings.Trim(printed[strings.LastIndex(printed, "\n")+1:], `" `)); err != nil {
		err = badInput(fmt.Errorf("the command's last line: %w; see %s", err, log))
	}
	return answer, log, err
}

func (s *prefsSubject) report(facts []prefsFact, about runReport[elicit.Question]) report {
	return struct {
		*prefsReport
		runReport[elicit.Question]
		Answers []prefsFact `json:"answers"`
	}{s.findings(facts, about.onPage), about, append([]prefsFact{}, facts...)}
}
