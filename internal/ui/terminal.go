package ui

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/sonde/sonde/internal/console"
	"github.com/sonde/sonde/internal/naming"
	"github.com/sonde/sonde/internal/phrase"
	"github.com/sonde/sonde/internal/session"
	"github.com/sonde/sonde/internal/view"
)

var (
	undo = view.Choice{Key: 'u', Word: "undo"}
	quit = view.Choice{Key: 'q', Word: "quit"}
)

// person takes one key an answer from a terminal, or one line an answer from anything else.
type person struct {
	*session.Session
	in       *bufio.Reader
	terminal *os.File // nil if the input is not one
	line     int      // how many have been read
}

func newPerson(s *session.Session, in io.Reader) *person {
	p := &person{Session: s, in: bufio.NewReader(in)}
	if file, ok := in.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		p.terminal = file
	}
	return p
}

// openTerminal returns the keyboard, whatever standard input is.
func openTerminal() (*os.File, error) {
	if runtime.GOOS == "windows" {
		return os.OpenFile("CONIN$", os.O_RDWR, 0)
	}
	return os.Open("/dev/tty")
}

// ask puts the first open question.
func (p *person) ask(ctx context.Context, open []session.Question) error {
	posed, err := open[0].Present()
	if err != nil {
		return err
	}
	for _, other := range open[1:] {
		fmt.Fprintf(p.Log, "\nalso open, if you can start on it: %s", naming.Printable(other.Name))
	}
	start := time.Now()
	var words []string
	for _, step := range posed.Steps {
		fmt.Fprintf(p.Log, "\n%s\n", step.Text)
		chosen, err := p.choose(ctx, slices.Concat(step.Choices, []view.Choice{undo, quit}), step.Typed)
		switch {
		case err != nil:
			return err
		case chosen == quit:
			return io.EOF
		case chosen == undo && (len(words) > 0 || len(p.Answers()) == 0):
			return nil // the question starts again
		case chosen == undo:
			return p.Undo("")
		}
		if chosen.Prompt != "" {
			fmt.Fprint(p.Log, chosen.Prompt)
			if chosen.Word, err = console.Interruptible(ctx, p.readLine); err != nil {
				return err
			}
		}
		words = append(words, chosen.Word)
	}
	switch err := p.Tell(session.Reply{ID: open[0].ID, Words: strings.Join(words, ","), Took: time.Since(start)}); {
	case !isMisunderstood(err):
		return err
	case p.terminal == nil:
		return console.BadReply(p.line, err)
	default:
		p.Say("%s", err)
		return nil
	}
}

// choose reads one of some choices. If free names what else may be typed, it reads a line, and any other text is the word chosen.
func (p *person) choose(ctx context.Context, choices []view.Choice, free string) (chosen view.Choice, err error) {
	read := p.readLine
	defer func() { // after the terminal is restored
		if free == "" || p.terminal == nil || err != nil {
			fmt.Fprintln(p.Log, phrase.Escape(chosen.Word))
		}
	}()
	if free != "" {
		fmt.Fprintf(p.Log, "a %s, or  ", free)
	} else if p.terminal != nil {
		saved, err := term.MakeRaw(int(p.terminal.Fd()))
		if err != nil {
			return chosen, err
		}
		defer term.Restore(int(p.terminal.Fd()), saved)
		read = p.readKey
	}
	var words []string
	for _, choice := range choices {
		words = append(words, choice.Word)
		if choice.Word == string(choice.Key) {
			fmt.Fprintf(p.Log, "[%c]  ", choice.Key)
		} else {
			fmt.Fprintf(p.Log, "[%c] %s  ", choice.Key, choice.Word)
		}
	}
	fmt.Fprint(p.Log, "> ")
	for {
		typed, err := console.Interruptible(ctx, read)
		if err != nil {
			return chosen, err
		}
		for _, choice := range choices {
			if strings.EqualFold(typed, string(choice.Key)) || strings.EqualFold(typed, choice.Word) {
				return choice, nil
			}
		}
		if free != "" && typed != "" {
			return view.Choice{Word: typed}, nil
		}
		// Passing over a line would pair each later one with the wrong question.
		if p.terminal == nil && typed != "" {
			return chosen, console.BadReply(p.line, fmt.Errorf("%.40q is not one of the answers: %s", typed, strings.Join(words, ", ")))
		}
	}
}

func (p *person) readLine() (string, error) {
	line, err := p.in.ReadString('\n')
	p.line++
	if line != "" {
		err = nil
	}
	return console.TrimLine(line), err
}

func (p *person) readKey() (string, error) {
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
