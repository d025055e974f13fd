package graph

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/graphfile"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/console"
	"github.com/sonde/sonde/internal/cutsearch"
	"github.com/sonde/sonde/internal/phrase"
	"github.com/sonde/sonde/internal/session"
	"github.com/sonde/sonde/internal/textio"
	"github.com/sonde/sonde/internal/view"
)

// stream is the words of `sonde cut predict`, and its reader of standard input.
type stream struct {
	cutsearch.VertexWords
	console     *console.Console
	predictor   *cut.Predictor
	predictions []predicted
}

type predicted struct {
	Vertex string `json:"vertex"`
	cut.Prediction
}

func (p *problem) predictSession() (*session.Session, error) {
	predictor, err := cut.NewPredictor(p.File.Graph, cut.Shape(p.Cut.Shape))
	if err != nil {
		return nil, console.BadInput(err)
	}
	words := &stream{cutsearch.VertexWords{Search: p.Search}, p.Console, predictor, []predicted{}}
	subject := p.Subject(predictor, words)
	subject.Feed = words.feed
	return session.New(p.run, subject)
}

func (s *stream) feed(ctx context.Context, in *inquiry.Inquiry[cut.Question, cut.Verdict]) error {
	s.console.Say("at most %s in all; %d so far", phrase.Count(s.predictor.MistakeBound(), "mistake"), s.predictor.Mistakes())
	lines, waiting := console.NewLines(s.console.In), ""
	for s.predictor.Conflict() == nil {
		line, err := lines.Next(ctx)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		vertex, truth := s.split(line, waiting)
		if line == "" || lines.Number == 1 && !s.IsName(vertex) && strings.HasPrefix(textio.Heading(line), "vertex") {
			continue
		}
		if vertex != waiting || truth == "" {
			if err := s.predict(vertex); err != nil {
				return &textio.Error{File: "standard input", Line: lines.Number, Cause: err}
			}
		}
		waiting = vertex
		if truth != "" {
			if err := in.Tell(cutsearch.Fact{Question: cut.Question{Vertex: vertex}, Answer: truth}); err != nil {
				return err
			}
			waiting = ""
		}
	}
	return nil
}

// split reads a line as a vertex, a truth about the one that waits, or both.
func (s *stream) split(line, waiting string) (vertex string, truth cut.Verdict) {
	if truth, ok := graphfile.ParseVerdict(line); ok && waiting != "" {
		return waiting, truth
	}
	at := strings.LastIndexAny(line, "\t ,;")
	if truth, ok := graphfile.ParseVerdict(line[at+1:]); ok && at > 0 && !s.IsName(line) {
		return strings.TrimRight(line[:at], "\t ,;"), truth
	}
	return line, ""
}

func (s *stream) predict(vertex string) error {
	prediction, err := s.predictor.Predict(vertex)
	if err != nil {
		return err
	}
	if s.console.JSON {
		s.predictions = append(s.predictions, predicted{vertex, prediction})
		return nil
	}
	basis := "guess"
	if prediction.Proven {
		basis = "proven"
	}
	_, err = fmt.Fprintf(s.console.Out, "%s\t%s\t%s\n", phrase.Escape(vertex), prediction.Verdict, basis)
	return err
}

type predictReport struct {
	Status       inquiry.Status `json:"status"`
	Labels       int            `json:"labels"`
	Mistakes     int            `json:"mistakes"`
	MistakeBound int            `json:"mistake_bound"`
	// Predictions holds those of this run.
	Predictions []predicted   `json:"predictions"`
	Conflict    *cut.Conflict `json:"conflict,omitempty"`
	session.Run
}

func (s *stream) Report(run session.Run, facts []cutsearch.Fact) view.Report {
	p := s.predictor
	return predictReport{run.Progress.Status, len(facts), p.Mistakes(), p.MistakeBound(), s.predictions, p.Conflict(), run}
}

func (r predictReport) Describe(d *view.Doc) {
	if r.Conflict != nil {
		d.Headline("# The labels contradict each other: %s. Take one back with 'sonde undo VERTEX'.", r.Conflict)
		return
	}
	d.Headline("# %s in %s (promised: at most %d)", phrase.Count(r.Mistakes, "mistake"), phrase.Count(r.Labels, "label"), r.MistakeBound)
}
