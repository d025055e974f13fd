package prompt

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/naming"
)

// Choice is one answer that a person can give.
type Choice struct {
	Key rune
	// Word names the answer, here and for `sonde tell`.
	Word string
	// Prompt, if set, asks for a line of text, which stands in for the word.
	Prompt string
}

// Step is one keypress's worth of a question. Most questions have one.
type Step struct {
	Text    string
	Choices []Choice
}

// Form says how a kind of question is put to a person.
type Form[Q inquiry.Question, A any] interface {
	// Steps returns what to show for a question.
	Steps(question Q) ([]Step, error)
	// ParseAnswer turns the words chosen, joined by commas, into an answer.
	ParseAnswer(question Q, words string) (A, error)
}

var (
	undo = Choice{Key: 'u', Word: "undo"}
	quit = Choice{Key: 'q', Word: "quit"}
)

// Person is an inquiry.Answerer that takes one key an answer from a terminal,
// or one line an answer from anything else.
type Person[Q inquiry.Question, A any] struct {
	form     Form[Q, A]
	in       *bufio.Reader
	terminal *os.File // nil if the input is not one
	out      io.Writer
	line     int // how many have been read
}

// NewPerson returns an answerer that shows questions on out.
func NewPerson[Q inquiry.Question, A any](form Form[Q, A], in io.Reader, out io.Writer) *Person[Q, A] {
	p := &Person[Q, A]{form: form, in: bufio.NewReader(in), out: out}
	if file, ok := in.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		p.terminal = file
	}
	return p
}

// Answer puts the first open question. The end of the input stops the search.
func (p *Person[Q, A]) Answer(ctx context.Context, open []inquiry.Asked[Q]) ([]inquiry.Fact[Q, A], error) {
	asked := open[0]
	steps, err := p.form.Steps(asked.Question)
	if err != nil {
		return nil, err
	}
	for _, other := range open[1:] {
		fmt.Fprintf(p.out, "\nalso open, if you can start on it: %s", naming.Printable(other.Question.String()))
	}
	start := time.Now()
	var words []string
	for _, step := range steps {
		fmt.Fprintf(p.out, "\n%s\n", step.Text)
		chosen, err := p.choose(ctx, slices.Concat(step.Choices, []Choice{undo, quit}))
		switch {
		case err != nil:
			return nil, err
		case chosen == quit:
			return nil, inquiry.ErrStop
		case chosen == undo && len(words) > 0:
			return p.Answer(ctx, open)
		case chosen == undo:
			return nil, inquiry.ErrUndo
		}
		if chosen.Prompt != "" {
			fmt.Fprint(p.out, chosen.Prompt)
			if chosen.Word, err = p.read(ctx, p.readLine); err != nil {
				return nil, err
			}
		}
		words = append(words, chosen.Word)
	}
	answer, err := p.form.ParseAnswer(asked.Question, strings.Join(words, ","))
	if err != nil && p.terminal != nil {
		fmt.Fprintln(p.out, err)
		return p.Answer(ctx, open)
	}
	if err != nil {
		return nil, badReply(p.line, err)
	}
	return []inquiry.Fact[Q, A]{{ID: asked.ID, Question: asked.Question, Answer: answer, Seconds: secondsSince(start)}}, nil
}

func (p *Person[Q, A]) choose(ctx context.Context, choices []Choice) (chosen Choice, err error) {
	read := p.readLine
	defer func() { fmt.Fprintln(p.out, chosen.Word) }() // after the terminal is restored
	if p.terminal != nil {
		saved, err := term.MakeRaw(int(p.terminal.Fd()))
		if err != nil {
			return Choice{}, err
		}
		defer term.Restore(int(p.terminal.Fd()), saved)
		read = p.readKey
	}
	for _, choice := range choices {
		if choice.Word == string(choice.Key) {
			fmt.Fprintf(p.out, "[%c]  ", choice.Key)
		} else {
			fmt.Fprintf(p.out, "[%c] %s  ", choice.Key, choice.Word)
		}
	}
	fmt.Fprint(p.out, "> ")
	for {
		typed, err := p.read(ctx, read)
		if err != nil {
			return Choice{}, err
		}
		for _, choice := range choices {
			if strings.EqualFold(typed, string(choice.Key)) || strings.EqualFold(typed, choice.Word) {
				return choice, nil
			}
		}
		// Passing over a line would pair each later one with the wrong question.
		if p.terminal == nil && typed != "" {
			var words []string
			for _, choice := range choices {
				words = append(words, choice.Word)
			}
			return Choice{}, badReply(p.line, fmt.Errorf("%.40q is not one of the answers: %s", typed, strings.Join(words, ", ")))
		}
	}
}

// read stops the search at the end of the input.
func (p *Person[Q, A]) read(ctx context.Context, read func() (string, error)) (string, error) {
	typed, err := interruptible(ctx, read)
	if errors.Is(err, io.EOF) {
		err = inquiry.ErrStop
	}
	return typed, err
}

func (p *Person[Q, A]) readLine() (string, error) {
	line, err := p.in.ReadString('\n')
	if p.line++; line != "" {
		err = nil
	}
	return trimLine(line), err
}

func (p *Person[Q, A]) readKey() (string, error) {
	const controlC, controlD, escape = 3, 4, 27
	key, _, err := p.in.ReadRune()
	switch key {
	case controlC:
		return "", context.Canceled
	case controlD:
		return "", io.EOF
	case escape:
		// An arrow key ends in a letter, which must not count as an answer.
		_, err = p.in.Discard(p.in.Buffered())
		return "", err
	}
	return string(key), err
}
