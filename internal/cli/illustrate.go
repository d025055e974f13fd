package cli

import (
	"fmt"
	"strings"
	"time"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/elicit"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/draw"
	"github.com/sonde/sonde/internal/web"
	"github.com/sonde/sonde/netfile"
)

// This file says what each subject adds to a page.

// mostTableRows is how much of a catalogue a page shows.
const mostTableRows = 200

func (s *search) drawing(result cut.Result) *draw.Search {
	search := &draw.Search{File: s.problem.File, Result: &result}
	if s.problem.Git != nil {
		search.Title = func(hash string) string { return fmt.Sprintf("%.8s", hash) }
	}
	return search
}

func (c *cutSubject) illustrate(view *web.View, open []inquiry.Asked[cut.Question]) {
	view.Search = c.search.drawing(c.Result())
	for i, asked := range open {
		view.Cards[i].Vertex = c.site.title(asked.Question.Vertex)
		view.Search.Next = append(view.Search.Next, asked.Question.Vertex)
	}
	for _, origin := range view.Search.Result.Origins {
		view.Findings = append(view.Findings, originTitle(origin, c.site.title))
	}
}

func (c *contextsSubject) illustrate(view *web.View, open []inquiry.Asked[cut.Panel]) {
	view.Search = c.search.drawing(c.Result())
	for i, asked := range open {
		view.Cards[i].Vertex = asked.Question.String()
		view.Search.Next = append(view.Search.Next, asked.Question.Vertices...)
	}
}

func (s *shortlistSubject) illustrate(view *web.View, _ []inquiry.Asked[cut.Question]) {
	r := s.sorted()
	view.Title, view.Findings = "Which would you accept?", []string{r.tally()}
	if view.Over && r.Conflict == nil {
		rows := r.cells()
		view.Summary, view.Table = r.tally(), rows[:min(len(rows), mostTableRows)]
		view.Download = &web.Download{Name: "shortlist.csv", Text: csvText(rows)}
	}
}

func fieldsOf(outcome cpnet.Assignment, differing string) []web.Field {
	var fields []web.Field
	for _, setting := range outcome {
		fields = append(fields, web.Field{Name: setting.Attribute, Value: setting.Value, Differs: setting.Attribute == differing})
	}
	return fields
}

// showComparison replaces a card's lines about the two outcomes by the outcomes.
func showComparison(card *web.Card, preface string, question elicit.Question) {
	attribute := question.Attribute()
	card.Sides = [][]web.Field{fieldsOf(question.A, attribute), fieldsOf(question.B, attribute)}
	if question.Hypothetical {
		preface += hypotheticalNote + "\n"
	}
	for i := range card.Steps {
		card.Steps[i].Text = fmt.Sprintf("%sWhich do you prefer? Only %s differs.", preface, attribute)
	}
}

func (s *prefsSubject) illustrate(view *web.View, open []inquiry.Asked[elicit.Question]) {
	s.showNet(view)
	for i, asked := range open {
		showComparison(&view.Cards[i], s.preface(), asked.Question)
	}
}

func (r *reviewSubject) illustrate(view *web.View, open []inquiry.Asked[elicit.Proposal]) {
	r.showNet(view)
	for i, asked := range open {
		if asked.Question.Question != nil {
			showComparison(&view.Cards[i], "", *asked.Question.Question)
		}
	}
}

func (i interview) picture() *draw.Picture { return draw.Net(i.result().Net) }

func (i interview) showNet(view *web.View) {
	result := i.result()
	view.Title = "What do you prefer?"
	for _, sentence := range result.Net.Sentences() {
		view.Findings = append(view.Findings, sentence+".")
	}
	if !view.Over || result.Status == inquiry.Contradiction {
		return
	}
	if result.Status == inquiry.Complete { // otherwise the summary has it, with the doubt
		view.Best = fieldsOf(result.Best, "")
	}
	if view.Findings == nil {
		return
	}
	var text strings.Builder
	_ = netfile.Encode(&text, result.Net, netfile.YAML) // a strings.Builder never fails
	view.Download = &web.Download{Name: "net.yaml", Text: text.String()}
	if ranked, err := i.ranked(result.Net, mostTableRows); err != nil {
		view.Summary += "The catalogue cannot be ranked: " + err.Error()
	} else if ranked != nil {
		view.Table = ranked.cells()
	}
}

// ranked returns the top of the catalogue, or nil if none was given.
func (i interview) ranked(net *cpnet.Net, top int) (*rankReport, error) {
	if i.search.settings.Catalogue == "" {
		return nil, nil
	}
	options, err := i.search.readCatalogue(net, i.search.settings.Catalogue)
	if err != nil {
		return nil, err
	}
	return topOf(options, top), nil
}

// illustrator is a subject that has more to show than its questions' text.
type illustrator[Q inquiry.Question] interface {
	// illustrate adds to a view, which has a card for each open question.
	illustrate(view *web.View, open []inquiry.Asked[Q])
}

// view returns the search as a page shows it. With nothing open, it is over.
func (s *sessionOf[Q, A]) view(open []inquiry.Asked[Q]) (web.View, error) {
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
		about := runReport[Q]{Progress: view.Progress, onPage: true}
		s.withCautions(s.subject.report(s.inquiry.Facts(), about), s.earlierAnswers()).print(&text)
		view.Summary = text.String()
	}
	if subject, ok := s.subject.(illustrator[Q]); ok {
		subject.illustrate(&view, open)
	}
	return view, nil
}
