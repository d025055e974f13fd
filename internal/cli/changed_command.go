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
	Args      []string  `json:"args"`
	ScriptSum string    `json:"script_sum,omitempty"`
	Until     time.Time `json:"until"`
}

// is reports whether a command is the one in some settings.
func (f formerCommand) is(s *settings) bool {
	return slices.Equal(f.Args, s.Command.Args) && (f.ScriptSum == "" || f.ScriptSum == s.ScriptSum)
}

// lastCommand returns the command that the settings name or, if a person has
// answered since, the one before that.
func (s *settings) lastCommand() formerCommand {
	if len(s.Command.Args) == 0 && len(s.Former) > 0 {
		return s.Former[len(s.Former)-1]
	}
	return formerCommand{s.Command.Args, s.ScriptSum, time.Now().UTC()}
}

// retire notes the stored settings' command as a former one, if this run does not have it.
func (s *search) retire(stored *settings) {
	s.settings.Former = stored.Former
	if last := stored.lastCommand(); len(stored.Command.Args) > 0 && !last.is(s.settings) {
		s.settings.Former = append(stored.Former, last)
	}
}

// commandChanged reports whether the journal holds answers from a command that
// is not the one which answers now.
func (s *search) commandChanged(stored *settings) (bool, error) {
	if last := stored.lastCommand(); !s.who.byCommand(s.settings) || len(last.Args) == 0 || last.is(s.settings) {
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
		if since = former.Until; earlier.Answers > 0 && !former.is(s.settings) {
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
