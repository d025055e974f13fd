package ui

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/sonde/sonde/internal/console"
	"github.com/sonde/sonde/internal/session"
)

// program exchanges questions and answers as JSON lines.
type program struct {
	*session.Session
	lines *console.Lines
	// unanswered holds when each question was first listed. It keeps withdrawn
	// ones: the program may have been at work on one, and its answer is still a fact.
	unanswered map[int]time.Time
}

func newProgram(s *session.Session) *program {
	return &program{s, console.NewLines(s.In), map[int]time.Time{}}
}

// ask lists the open questions, and takes one line of answers.
func (p *program) ask(ctx context.Context, open []session.Question) error {
	for _, question := range open {
		if _, known := p.unanswered[question.ID]; !known {
			p.unanswered[question.ID] = time.Now()
		}
	}
	if err := json.NewEncoder(p.Out).Encode(struct {
		Ask []session.Question `json:"ask"`
	}{open}); err != nil {
		return err
	}
	for {
		line, err := p.lines.Next(ctx)
		if err != nil {
			return err
		}
		if line == "" {
			continue
		}
		replies, lineErr := p.parse(line)
		if err := p.Tell(replies...); isMisunderstood(err) { // those before a bad one count
			lineErr = err
		} else if err != nil {
			return err
		}
		if lineErr != nil {
			return console.BadReply(p.lines.Number, lineErr)
		}
		return nil
	}
}

func isMisunderstood(err error) bool {
	_, is := errors.AsType[session.ReplyError](err)
	return is
}

func (p *program) parse(line string) (replies []session.Reply, err error) {
	var message struct {
		Answers []struct {
			ID     int              `json:"id"`
			Answer *json.RawMessage `json:"answer"`
		} `json:"answers"`
	}
	if err := json.Unmarshal([]byte(line), &message); err != nil || len(message.Answers) == 0 {
		return nil, fmt.Errorf(`%.80q is not of the form {"answers":[{"id":1,"answer":...}]}`, line)
	}
	for _, given := range message.Answers {
		since, ok := p.unanswered[given.ID]
		if !ok {
			return replies, fmt.Errorf("no open question has id %d", given.ID)
		}
		if given.Answer == nil {
			return replies, fmt.Errorf("no answer for id %d", given.ID)
		}
		delete(p.unanswered, given.ID)
		replies = append(replies, session.Reply{ID: given.ID, JSON: *given.Answer, Took: time.Since(since)})
	}
	return replies, nil
}
