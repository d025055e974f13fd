package cli

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/runner"
	"github.com/sonde/sonde/journal"
)

// This file keeps one command's answers from passing for another's.

// formerCommand is a command that answered until the user replaced it, or edited its script.
type formerCommand struct {
	Args  []string  `json:"args"`
	Until time.Time `json:"until"`
}

// commandChanged reports whether the journal holds answers from a command that
// is not the one which answers now.
func (s *search) commandChanged(stored *settings) (bool, error) {
	now := s.settings
	edited := stored.ScriptSum != "" && stored.ScriptSum != now.ScriptSum
	if !s.who.byCommand(now) || len(stored.Command.Args) == 0 || slices.Equal(stored.Command.Args, now.Command.Args) && !edited {
		return false, nil
	}
	history, err := journal.History[opaque, opaque](s.contents)
	return slices.ContainsFunc(history.Facts, func(fact inquiry.Fact[opaque, opaque]) bool { return fact.Log != "" }), err
}

// describeFormer names an earlier command so that it cannot be taken for the present one.
func describeFormer(former []string, now runner.Command) string {
	if slices.Equal(former, now.Args) {
		return "an earlier version of the script in: " + commandLine(former...)
	}
	return "another command: " + commandLine(former...)
}

// earlierAnswers counts the answers in a result that came from a former command.
type earlierAnswers struct {
	Command []string `json:"command"`
	Answers int      `json:"answers"`
}

func (s *sessionOf[Q, A]) earlierAnswers() (all []earlierAnswers) {
	var since time.Time
	for _, former := range s.settings.Former {
		earlier := earlierAnswers{Command: former.Args}
		for _, fact := range s.inquiry.Facts() {
			if fact.Log != "" && fact.Time.After(since) && !fact.Time.After(former.Until) {
				earlier.Answers++
			}
		}
		if since = former.Until; earlier.Answers > 0 {
			all = append(all, earlier)
		}
	}
	return all
}

// cautioned is a result with lines to print below it. Its JSON has them as fields.
type cautioned struct {
	report
	lines []string
}

func (s *sessionOf[Q, A]) withCautions(r report, earlier []earlierAnswers) report {
	c := cautioned{report: r}
	for _, e := range earlier {
		c.lines = append(c.lines, fmt.Sprintf("%d of these answers came from %s", e.Answers, describeFormer(e.Command, s.settings.Command)))
	}
	if c.lines == nil {
		return r
	}
	return c
}

func (c cautioned) print(p *printer) {
	c.report.print(p)
	for _, line := range c.lines {
		p.line("%s", line)
	}
}

// MarshalJSON implements json.Marshaler.
func (c cautioned) MarshalJSON() ([]byte, error) { return json.Marshal(c.report) }
