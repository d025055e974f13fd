package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/graphfile"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/prompt"
	"github.com/sonde/sonde/internal/textio"
)

func (a *app) cutPredictCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "predict GRAPH", Short: "Predict each vertex of a stream, with a bound on the mistakes",
		Long: `Predict each vertex of a stream, and learn from the truth.

Standard input has a line for each vertex. A name alone gets a prediction, and the
next line may then be its truth, good or bad. "NAME good" does both at once. Each
prediction is a line: the vertex, the verdict, and "proven" or "guess".`,
		Example: "  sonde cut predict sewer.inp --journal stream.jsonl < samples.txt",
	}
	s, graph := &search{app: a, kind: kindPredict, settings: defaultSettings()}, bindGraphFlags(command)
	bindShape(command.Flags(), &s.settings.Cut.Shape)
	s.who.bindNewJournal(command.Flags())
	command.Args = graph.expect()
	command.RunE = func(command *cobra.Command, args []string) (err error) {
		if len(args) > 0 && args[0] == "-" {
			return badInput(errors.New("standard input is for the stream, so read the graph from a file"))
		}
		if s.problem.File, _, err = graph.read(a, args); err != nil {
			return err
		}
		if err := s.settle(graph.path); err != nil {
			return err
		}
		return s.start(command.Context())
	}
	return command
}

// predictSubject is the subject of `sonde cut predict`.
type predictSubject struct {
	*cut.Predictor
	vertexWords
	predictions []predicted
}

type predicted struct {
	Vertex string `json:"vertex"`
	cut.Prediction
}

func newPredictSession(s *search) (session, error) {
	predictor, err := cut.NewPredictor(s.problem.Graph, s.settings.Cut.Shape)
	if err != nil {
		return nil, badInput(err)
	}
	return newSession(s, &predictSubject{Predictor: predictor, vertexWords: vertexWords{s, s.site()}, predictions: []predicted{}})
}

func (*predictSubject) news() []string { return nil }
func (*predictSubject) leave() error   { return nil }

// feed takes the facts from standard input, in place of asking.
func (s *predictSubject) feed(ctx context.Context, in *inquiry.Inquiry[cut.Question, cut.Verdict]) error {
	s.search.say("at most %s in all; %d so far", count(s.MistakeBound(), "mistake"), s.Mistakes())
	lines, waiting := prompt.NewLines(s.search.in), ""
	for number := 1; s.Conflict() == nil; number++ {
		line, err := lines.Next(ctx)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		vertex, truth := s.split(line, waiting)
		if line == "" || number == 1 && !s.isName(vertex) && strings.HasPrefix(textio.Heading(line), "vertex") {
			continue
		}
		if vertex != waiting || truth == "" {
			if err := s.foretell(vertex); err != nil {
				return &textio.Error{File: "standard input", Line: number, Cause: err}
			}
		}
		if waiting = vertex; truth != "" {
			if err := in.Tell(cutFact{Question: cut.Question{Vertex: vertex}, Answer: truth}); err != nil {
				return err
			}
			waiting = ""
		}
	}
	return nil
}

// split reads a line as a vertex, a truth about the one that waits, or both.
func (s *predictSubject) split(line, waiting string) (vertex string, truth cut.Verdict) {
	if truth, ok := graphfile.ParseVerdict(line); ok && waiting != "" {
		return waiting, truth
	}
	at := strings.LastIndexAny(line, "\t ,;")
	if truth, ok := graphfile.ParseVerdict(line[at+1:]); ok && at > 0 && !s.isName(line) {
		return strings.TrimRight(line[:at], "\t ,;"), truth
	}
	return line, ""
}

func (s *predictSubject) foretell(vertex string) error {
	prediction, err := s.Predict(vertex)
	if err != nil {
		return err
	}
	if s.search.json {
		s.predictions = append(s.predictions, predicted{vertex, prediction})
		return nil
	}
	basis := "guess"
	if prediction.Proven {
		basis = "proven"
	}
	_, err = fmt.Fprintf(s.search.out, "%s\t%s\t%s\n", defuse(vertex), prediction.Verdict, basis)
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
	runReport[cut.Question]
}

func (s *predictSubject) report(facts []cutFact, about runReport[cut.Question]) report {
	return predictReport{about.Progress.Status, len(facts), s.Mistakes(), s.MistakeBound(), s.predictions, s.Conflict(), about}
}

func (r predictReport) print(p *printer) {
	if r.Conflict != nil {
		p.line("# The labels contradict each other: %s. Take one back with 'sonde undo VERTEX'.", r.Conflict)
		return
	}
	p.line("# %s in %s (promised: at most %d)", count(r.Mistakes, "mistake"), count(r.Labels, "label"), r.MistakeBound)
}
