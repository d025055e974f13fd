package cli

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/draw"
	"github.com/sonde/sonde/internal/web"
)

// illustrator is a subject that has more to show than its questions' text.
type illustrator[Q inquiry.Question] interface {
	// illustrate adds to a view, which has a card for each open question.
	illustrate(view *web.View, open []inquiry.Asked[Q])
}

// view returns the search as a page shows it. With nothing open, it is over.
func (s *session[Q, A]) view(open []inquiry.Asked[Q]) (web.View, error) {
	view := web.View{
		Title: "Where does the fault enter?", Progress: s.inquiry.Progress(),
		Watching: s.who.byCommand(s.settings), Over: len(open) == 0, Logs: s.logs,
	}
	for _, fact := range s.inquiry.Facts() {
		view.History = append(view.History, web.Entry{
			ID: fact.ID, Text: s.subject.describe(fact.Question, fact.Answer), Time: fact.Time.Format(time.DateTime),
			Seconds: fact.Seconds, HasLog: fact.Log != "" && s.logs != "",
		})
	}
	for _, asked := range open {
		card := web.Card{ID: asked.ID}
		if !view.Watching {
			steps, err := s.subject.Steps(asked.Question)
			if err != nil {
				return view, err
			}
			for _, step := range steps {
				shown := web.Step{Text: step.Text}
				for _, choice := range step.Choices {
					shown.Choices = append(shown.Choices, web.Choice{Key: string(choice.Key), Word: choice.Word, Prompt: choice.Prompt})
				}
				card.Steps = append(card.Steps, shown)
			}
		}
		view.Cards = append(view.Cards, card)
	}
	if view.Over {
		var text printer
		// A page may be passed on, so it names no folder of this machine.
		facts := slices.Clone(s.inquiry.Facts())
		for i := range facts {
			facts[i].Log = ""
		}
		s.subject.report(facts, runReport[Q]{Progress: view.Progress}).print(&text)
		view.Summary = text.String()
	}
	if subject, ok := s.subject.(illustrator[Q]); ok {
		subject.illustrate(&view, open)
	}
	return view, nil
}

// browser is the inquiry.Answerer of --web.
type browser[Q inquiry.Question, A any] struct {
	*session[Q, A]
	server *web.Server
	// command answers instead of the page, if it is not nil.
	command inquiry.Answerer[Q, A]
	stopped bool
}

// lingerTime is how long a search that is over waits once no page is open.
const lingerTime = 10 * time.Second

// browse runs the search with a page. Once it is over the page stays, for an
// undo or a download, until it is finished with or closed.
func (s *session[Q, A]) browse(ctx context.Context, command inquiry.Answerer[Q, A]) error {
	server, err := web.Listen(s.who.listen)
	if err != nil {
		return err
	}
	defer server.Close()
	s.say("open %s", server.URL)
	b := &browser[Q, A]{session: s, server: server, command: command}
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
			if b.stopped = action.Kind == "finish"; b.stopped {
				return nil, inquiry.ErrStop
			}
			if action.Kind == "undo" && b.command == nil && len(b.inquiry.Facts()) > 0 {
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
	case action.Kind == "answer" && at >= 0:
		fact.ID, fact.Question = action.ID, open[at].Question
	case action.Kind == "tell" && b.command == nil:
		fact.Question, err = b.subject.named(action.Vertex)
	default:
		err = errors.New("that cannot be done now")
	}
	if err == nil {
		fact.Answer, err = b.subject.ParseAnswer(fact.Question, action.Answer)
	}
	return fact, err
}

// writeReport writes the search as one page, if --report asks for it.
func (s *session[Q, A]) writeReport() error {
	if s.settings.Report == "" {
		return nil
	}
	view, err := s.view(nil)
	if err != nil {
		return err
	}
	report := web.Report{View: view}
	if view.Search != nil {
		report.Picture = view.Search.Picture()
	} else if subject, ok := s.subject.(interface{ picture() *draw.Picture }); ok {
		report.Picture = subject.picture()
	}
	// Telling the facts again leaves the learner as it was.
	s.subject.Reset()
	note := func() {
		progress := s.subject.Progress()
		report.Undecided = append(report.Undecided, progress.Total-progress.Decided)
	}
	note()
	for _, fact := range s.inquiry.Facts() {
		if err := s.subject.Tell(fact.Question, fact.Answer); err != nil {
			return err
		}
		note()
	}
	var page strings.Builder
	if err := report.Write(&page); err != nil {
		return err
	}
	return s.writeOut(s.settings.Report, page.String(), s.path)
}
