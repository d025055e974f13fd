package web

import (
	"context"
	"errors"
	"io"
	"slices"
	"time"

	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/console"
	"github.com/sonde/sonde/internal/session"
)

// lingerTime is how long a search that is over waits once no page is open.
const lingerTime = 10 * time.Second

// browser is a session with a page.
type browser struct {
	*session.Session
	server *server
}

// Serve runs a session with a page, which answers or, if a command does, watches.
// Once the search is over the page stays, for an undo or a download, until it is
// finished with or closed.
func Serve(ctx context.Context, s *session.Session) error {
	server, err := listen(s.Who.Listen)
	if err != nil {
		return err
	}
	defer server.close()
	s.Say("open %s", server.url)
	b := browser{s, server}
	defer b.publish(nil) // the last action waits for this
	if s.Unattended() {
		if err := s.Run(ctx, b.publish); err != nil {
			return err
		}
	}
	for {
		var open []session.Question
		if !s.Unattended() { // what a command that has paused leaves open is nobody's to answer
			open = s.Open()
		}
		if len(open) == 0 {
			b.sayHowToLeave()
		} else if err := ctx.Err(); err != nil {
			return err
		}
		if err := b.publish(open); err != nil {
			return err
		}
		if err := b.await(ctx, open); errors.Is(err, io.EOF) || len(open) == 0 && errors.Is(err, context.Canceled) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

func (b browser) sayHowToLeave() {
	state := "done"
	if b.Progress().Status == inquiry.Stopped {
		state = "stopped"
	}
	b.Say("%s; press Finish on the page, close it, or press Ctrl-C", state)
}

func (b browser) publish(open []session.Question) error {
	state, err := stateOf(b.Session, open)
	b.server.publish(state)
	return err
}

// await waits for an action that can be taken, and takes it. It returns io.EOF once the page is done with.
func (b browser) await(ctx context.Context, open []session.Question) error {
	shown := time.Now()
	for lastSeen, tick := shown, time.Tick(250*time.Millisecond); ; {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case now := <-tick:
			if len(open) > 0 || b.server.watched() {
				lastSeen = now
			} else if now.Sub(lastSeen) > lingerTime {
				return io.EOF
			}
		case action := <-b.server.actions:
			err := b.take(action, open, time.Since(shown))
			if !console.IsBadInput(err) {
				return err
			}
			action.refused <- err
		}
	}
}

func (b browser) take(a action, open []session.Question, took time.Duration) error {
	switch {
	case a.Kind == finish:
		return io.EOF
	case b.Unattended():
	case a.Kind == undo:
		return b.Undo("")
	case a.Kind == tell:
		return b.Tell(session.Reply{Name: a.Vertex, Words: a.Answer, Took: took})
	case a.Kind == answer && slices.ContainsFunc(open, func(q session.Question) bool { return q.ID == a.ID }):
		return b.Tell(session.Reply{ID: a.ID, Words: a.Answer, Took: took})
	}
	return console.Refuse("that cannot be done now")
}
