package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sonde/sonde/elicit"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/prompt"
	"github.com/sonde/sonde/internal/runner"
	"github.com/sonde/sonde/netfile"
)

type prefsFact = inquiry.Fact[elicit.Question, elicit.Answer]

// prefsSubject is the subject of `sonde prefs learn`.
type prefsSubject struct {
	*elicit.Learner
	job *job
}

func newPrefsSearch(j *job) (search, error) {
	learner, err := j.prefsLearner()
	if err != nil {
		return nil, err
	}
	return newSession(j, &prefsSubject{learner, j})
}

func (*prefsSubject) noun() string                { return "question" }
func (*prefsSubject) isName(string) bool          { return false }
func (*prefsSubject) news() []string              { return nil }
func (*prefsSubject) enter(context.Context) error { return nil }

func (*prefsSubject) named(name string) (elicit.Question, error) {
	return elicit.Question{}, fmt.Errorf("%q is not a question's id", name)
}

// leave writes the net, unless that would replace a file by nothing useful.
func (s *prefsSubject) leave() error {
	path, result := s.job.settings.Output, s.Result()
	if path == "" || result.Status == inquiry.Contradiction || result.Status == inquiry.Stopped && result.Questions == 0 {
		return nil
	}
	if err := netfile.Write(path, result.Net); err != nil {
		return errors.New(err.Error()) // the fault is not in an input
	}
	if result.Status == inquiry.Complete {
		s.job.say("wrote %s", path)
	} else if !s.job.who.manual {
		s.job.say("wrote the partial net to %s", path)
	}
	return nil
}

// sides splits a question into the two values that differ and the rest.
func sides(question elicit.Question) (a, b string, rest []string) {
	for i, setting := range question.A {
		if other := question.B[i]; setting == other {
			rest = append(rest, setting.Attribute+": "+setting.Value)
		} else {
			a, b = setting.Value, other.Value
		}
	}
	return a, b, rest
}

func (*prefsSubject) Steps(question elicit.Question) ([]prompt.Step, error) {
	var text printer
	a, b, rest := sides(question)
	if len(rest) > 0 {
		text.line("With %s", strings.Join(rest, ", "))
	}
	text.line("Which %s do you prefer?\n  a) %s\n  b) %s", question.Attribute(), a, b)
	return []prompt.Step{{Text: strings.TrimSuffix(text.String(), "\n"), Choices: []prompt.Choice{
		{Key: 'a', Word: "a"}, {Key: 'b', Word: "b"}, {Key: 's', Word: "same"}, {Key: '?', Word: "unsure"},
	}}}, nil
}

func (*prefsSubject) ParseAnswer(_ elicit.Question, word string) (elicit.Answer, error) {
	answer := elicit.Answer(strings.ToLower(word))
	if !slices.Contains([]elicit.Answer{elicit.A, elicit.B, elicit.Same, elicit.Unsure}, answer) {
		return "", fmt.Errorf("%.40q is not an answer; use a, b, same or unsure", word)
	}
	return answer, nil
}

func (*prefsSubject) describe(question elicit.Question, answer elicit.Answer) string {
	a, b, _ := sides(question)
	format := "%s: %s or %s, unsure"
	switch answer {
	case elicit.A:
		format = "%s: %s over %s"
	case elicit.B:
		format = "%[1]s: %[3]s over %[2]s"
	case elicit.Same:
		format = "%s: %s as good as %s"
	}
	return fmt.Sprintf(format, question.Attribute(), a, b)
}

func (s *prefsSubject) task(logs string, _ []prefsFact) runner.Task[elicit.Question, elicit.Answer] {
	command := s.job.settings.Command
	return func(ctx context.Context, _ int, asked inquiry.Asked[elicit.Question]) (answer elicit.Answer, log string, err error) {
		process, log := command.Process(), runner.LogPath(logs, asked.ID, asked.Question.Attribute())
		if process.Input, err = json.Marshal(prompt.Wire[elicit.Question](asked)); err != nil {
			return "", log, err
		}
		process.Input = append(process.Input, '\n')
		printed, err := command.Printed(ctx, process, log)
		if err != nil {
			return "", log, err
		}
		lastLine := printed[strings.LastIndex(printed, "\n")+1:]
		if answer, err = s.ParseAnswer(asked.Question, strings.Trim(lastLine, `" `)); err != nil {
			err = badInput(fmt.Errorf("the command's last line: %w; see %s", err, log))
		}
		return answer, log, err
	}
}

// prefsReport is the result of an interview.
type prefsReport struct {
	elicit.Result
	runReport[elicit.Question]
	Sentences []string `json:"sentences"`
	// Notes hold, after a contradiction, the ways out.
	Notes []string `json:"notes,omitempty"`

	facts []prefsFact
}

func (s *prefsSubject) report(facts []prefsFact, about runReport[elicit.Question]) report {
	r := &prefsReport{Result: s.Result(), runReport: about, facts: facts}
	r.Sentences = append([]string{}, r.Net.Sentences()...)
	if r.Contradiction == nil {
		return r
	}
	switch r.Contradiction.Kind {
	case elicit.TooManyParents:
		more := strconv.Itoa(s.job.settings.Prefs.Parents + 1)
		r.Notes = append(r.Notes, "If they are right, go on from them: "+s.job.hint("resume", "--parents", more))
	case elicit.Cycle:
		r.Notes = append(r.Notes, "If they are right, go on from them: "+s.job.hint("resume", "--allow-cycles"))
	}
	r.Notes = append(r.Notes, "If one is a slip, take it back by its number: "+s.job.hint("undo", "NUMBER"))
	return r
}

func (r *prefsReport) print(p *printer) {
	if conflict := r.Contradiction; conflict != nil {
		p.line("The answers contradict each other: %s", conflict.Message)
		var rows [][]string
		for _, comparison := range conflict.Comparisons {
			rows = append(rows, []string{strconv.Itoa(r.facts[comparison.Number-1].ID), comparison.String()})
		}
		p.table(rows)
		for _, note := range r.Notes {
			p.line("%s", note)
		}
		return
	}
	if r.Status == inquiry.Complete {
		p.line("Learnt in %s (promised: at most %d).\n", count(r.Questions, "question"), r.WorstCase)
	} else {
		p.line("Not finished. After %s:\n", count(r.Questions, "question"))
	}
	for _, sentence := range r.Sentences {
		p.line("  %s.", sentence)
	}
	if len(r.Best) > 0 && len(r.Sentences) > 0 {
		qualifier := ""
		if len(r.Unverified)+len(r.Unknown) > 0 {
			qualifier = " as far as is known"
		}
		p.line("\nBest%s: %s", qualifier, r.Best)
	}
	r.printGaps(p)
	p.line("The result is %s.", r.Condition)
}

func (r *prefsReport) printGaps(p *printer) {
	var gaps []string
	for _, gap := range r.Unknown {
		text := gap.Attribute
		if len(gap.When) > 0 {
			text += fmt.Sprintf(" (with %s)", gap.When)
		}
		gaps = append(gaps, text)
	}
	if len(gaps) > 0 {
		p.line("Unknown, wholly or in part: %s", someOf(gaps, 12))
	}
	if len(r.Unverified) > 0 {
		p.line("May depend on more than is shown: %s", someOf(r.Unverified, 12))
	}
}
