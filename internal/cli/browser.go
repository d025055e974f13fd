package cli

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/web"
)

// browser is the inquiry.Answerer of --web.
type browser[Q inquiry.Question, A any] struct {
	*sessionOf[Q, A]
	server *web.Server
	// command answers instead of the page, if it is not nil.
	command inquiry.Answerer[Q, A]
	stopped bool
}

// lingerTime is how long a search that is over waits once no page is open.
const lingerTime = 10 * time.Second

// browse runs the search with a page. Once it is over the page stays, for an
// undo or a download, until it is finished with or closed.
func (s *sessionOf[Q, A]) browse(ctx context.Context, command inquiry.Answerer[Q, A]) error {
	server, err := web.Listen(s.who.listen)
	if err != nil {
		return err
	}
	defer server.Close()
	s.say("open %s", server.URL)
	b := &browser[Q, A]{sessionOf: s, server: server, command: command}
	defer b.publish(nil) // the last action waits for this
	for !b.stopped {
		if err := s.inquiry.Run(ctx, b); err != nil || b.stopped {
			return err
		}
		s.say("done; press Finish on the page, close it, or press Ctrl-C")
		facts, err := b.Answer(ctx, nil)
		switch {
		case errors.Is(err, inquiry.ErrUndo):
			err = s.inquiry.Undo(0)
		case errors.Is(err, inquiry.ErrStop), errors.Is(err, context.Canceled):
			return nil
		case err == nil:
			err = s.inquiry.Tell(facts[0])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (b *browser[Q, A]) publish(open []inquiry.Asked[Q]) error {
	view, err := b.view(open)
	b.server.Publish(view)
	return err
}

// Answer shows the open questions, and waits for an action that can be taken.
func (b *browser[Q, A]) Answer(ctx context.Context, open []inquiry.Asked[Q]) ([]inquiry.Fact[Q, A], error) {
	if err := b.publish(open); err != nil {
		return nil, err
	}
	if b.command != nil && len(open) > 0 {
		return b.command.Answer(ctx, open)
	}
	shown := time.Now()
	for lastSeen, tick := shown, time.Tick(250*time.Millisecond); ; {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case now := <-tick:
			if len(open) > 0 || b.server.Watched() {
				lastSeen = now
			} else if now.Sub(lastSeen) > lingerTime {
				return nil, inquiry.ErrStop
			}
		case action := <-b.server.Actions():
			if b.stopped = action.Kind == web.Finish; b.stopped {
				return nil, inquiry.ErrStop
			}
			if action.Kind == web.Undo && b.command == nil && len(b.inquiry.Facts()) > 0 {
				return nil, inquiry.ErrUndo
			}
			fact, err := b.factOf(action, open)
			if fact.Seconds = time.Since(shown).Round(time.Millisecond).Seconds(); err == nil {
				return []inquiry.Fact[Q, A]{fact}, nil
			}
			action.Refuse(err)
		}
	}
}

func (b *browser[Q, A]) factOf(action web.Action, open []inquiry.Asked[Q]) (fact inquiry.Fact[Q, A], err error) {
	at := slices.IndexFunc(open, func(asked inquiry.Asked[Q]) bool { return asked.ID == action.ID })
	switch {
	case action.Kind == web.Answer && at >= 0:
		fact.ID, fact.Question = action.ID, open[at].Question
	case action.Kind == web.Tell && b.command == nil:
		fact.Question, err = b.subject.named(action.Vertex)
	default:
		err = errors.New("that cannot be done now")
	}
	if err == nil {
		fact.Answer, err = b.subject.ParseAnswer(fact.Question, action.Answer)
	}
	return fact, err
}
