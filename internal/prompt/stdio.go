// Package prompt gets answers over standard input: from a person at a terminal,
// or from a program that speaks JSON lines.
package prompt

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/sonde/sonde/inquiry"
)

// Wire is an open question as programs see it: the question's own fields, and
// its id beside them.
type Wire[Q inquiry.Question] inquiry.Asked[Q]

// MarshalJSON implements json.Marshaler.
func (w Wire[Q]) MarshalJSON() ([]byte, error) {
	fields, err := json.Marshal(w.Question)
	if err != nil {
		return nil, err
	}
	return fmt.Appendf(nil, `{"id":%d,%s`, w.ID, fields[1:]), nil
}

// Ask is the message that lists the open questions.
type Ask[Q inquiry.Question] struct {
	Questions []Wire[Q] `json:"ask"`
}

// NewAsk returns the message for some questions.
func NewAsk[Q inquiry.Question](open []inquiry.Asked[Q]) Ask[Q] {
	ask := Ask[Q]{make([]Wire[Q], len(open))}
	for i, asked := range open {
		ask.Questions[i] = Wire[Q](asked)
	}
	return ask
}

// ErrBadReply marks a line that breaks the protocol.
var ErrBadReply = errors.New("bad reply")

// Program is an inquiry.Answerer that exchanges JSON lines.
type Program[Q inquiry.Question, A any] struct {
	lines *Lines
	out   io.Writer
	// unanswered also keeps withdrawn questions: the program may have been at
	// work on one, and its answer is still a fact.
	unanswered map[int]posed[Q]
}

type posed[Q inquiry.Question] struct {
	question Q
	since    time.Time
}

// NewProgram returns an answerer that writes questions to out and reads the
// replies from in.
func NewProgram[Q inquiry.Question, A any](in io.Reader, out io.Writer) *Program[Q, A] {
	return &Program[Q, A]{lines: NewLines(in), out: out, unanswered: map[int]posed[Q]{}}
}

// Answer lists the open questions and reads one reply. The end of the input
// stops the search.
func (p *Program[Q, A]) Answer(ctx context.Context, open []inquiry.Asked[Q]) ([]inquiry.Fact[Q, A], error) {
	for _, asked := range open {
		if _, known := p.unanswered[asked.ID]; !known {
			p.unanswered[asked.ID] = posed[Q]{asked.Question, time.Now()}
		}
	}
	if err := json.NewEncoder(p.out).Encode(NewAsk(open)); err != nil {
		return nil, err
	}
	for {
		switch line, err := p.lines.Next(ctx); {
		case errors.Is(err, io.EOF):
			return nil, inquiry.ErrStop
		case err != nil:
			return nil, err
		case line != "":
			facts, err := p.parse([]byte(line))
			if err != nil {
				err = badReply(p.lines.number, err)
			}
			return facts, err
		}
	}
}

func (p *Program[Q, A]) parse(line []byte) ([]inquiry.Fact[Q, A], error) {
	var reply struct {
		Answers []struct {
			ID     int `json:"id"`
			Answer *A  `json:"answer"`
		} `json:"answers"`
	}
	if err := json.Unmarshal(line, &reply); err != nil || len(reply.Answers) == 0 {
		return nil, fmt.Errorf(`%.80q is not of the form {"answers":[{"id":1,"answer":...}]}`, line)
	}
	var facts []inquiry.Fact[Q, A]
	for _, given := range reply.Answers {
		asked, ok := p.unanswered[given.ID]
		if !ok {
			return facts, fmt.Errorf("no open question has id %d", given.ID)
		}
		if given.Answer == nil {
			return facts, fmt.Errorf("no answer for id %d", given.ID)
		}
		delete(p.unanswered, given.ID)
		facts = append(facts, inquiry.Fact[Q, A]{
			ID: given.ID, Question: asked.question, Answer: *given.Answer, Seconds: secondsSince(asked.since),
		})
	}
	return facts, nil
}

func secondsSince(start time.Time) float64 {
	return time.Since(start).Round(time.Millisecond).Seconds()
}

// interruptible gives up on a read when ctx ends. A read of standard input
// cannot itself be cancelled, so the reader must not be used again after that.
func interruptible[T any](ctx context.Context, read func() (T, error)) (T, error) {
	type result struct {
		value T
		err   error
	}
	done := make(chan result, 1)
	go func() {
		value, err := read()
		done <- result{value, err}
	}()
	select {
	case got := <-done:
		return got.value, got.err
	case <-ctx.Done():
		var zero T
		return zero, ctx.Err()
	}
}
