package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/graphfile"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/catalogue"
	"github.com/sonde/sonde/internal/prompt"
	"github.com/sonde/sonde/journal"
)

func (a *app) prefsShortlistCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "shortlist NET CATALOGUE [-- COMMAND ARG...]", Short: "Sort a catalogue into acceptable and not, from a few answers",
		Long: `Sort a catalogue into acceptable and not, by asking "would you accept this one?".

Whatever is better than an acceptable option is acceptable too, and whatever is
worse than a refused one is refused, so few questions settle many rows. This is a
search for a cut: to a command or a program, an option is a vertex named by its
outcome, and "good" means acceptable.

` + exitHelp,
		Example: "  sonde prefs shortlist mine.yaml cars.csv --plan\n  sonde prefs shortlist mine.yaml cars.csv -o shortlist.csv",
		Args:    expect("NET", "CATALOGUE", "--"),
	}
	s := &search{app: a, kind: kindShortlist, settings: defaultSettings()}
	s.settings.bind(command.Flags(), "auto|chains|edges")
	s.settings.bindKind(command.Flags(), kindShortlist)
	s.who.bind(command, true)
	plan := command.Flags().Bool("plan", false, "say how many questions it can take, and ask none")
	command.RunE = func(command *cobra.Command, args []string) (err error) {
		args, s.who.command = splitAtDash(command, args)
		if _, s.problem.Catalogue, err = a.readNetAndCatalogue(args); err != nil {
			return err
		}
		s.problem.File = &graphfile.File{}
		if s.problem.Graph, err = s.problem.Catalogue.Graph(); err != nil {
			return badInput(err)
		}
		if s.problem.Graph.Len() == 0 {
			return badInput(errors.New("no row of the catalogue is an outcome of the net"))
		}
		s.planning = *plan
		if err := s.settle(args...); err != nil {
			return err
		}
		if *plan {
			return s.planShortlist()
		}
		s.keepJournalsOrder()
		return s.start(command.Context())
	}
	return command
}

// keepJournalsOrder takes the problem of an existing journal, if that has the same rows
// and outcomes and its order of them still holds. It may have proved less than can be.
func (s *search) keepJournalsOrder() {
	if !holdsData(s.who.journal) {
		return
	}
	var stored problem
	contents, err := journal.Read(s.who.journal)
	if err != nil || contents == nil || json.Unmarshal(contents.Problem, &stored) != nil {
		return // opening it will say what is wrong
	}
	if stored.File != nil && stored.Graph != nil && stored.Catalogue != nil &&
		s.problem.Catalogue.Implies(s.problem.Graph, stored.Catalogue, stored.Graph) {
		s.problem = stored
	}
}

type shortlistPlanReport struct {
	cut.Plan
	costing
	Rows int `json:"rows"`

	settings *settings
}

func (s *search) planShortlist() error {
	s.sayIdleInPlan("stdio", "manual", "seed")
	learner, err := s.cutLearner(s.cutOptions())
	if err != nil {
		return err
	}
	plan := learner.Plan()
	return s.show(shortlistPlanReport{plan, s.settings.costing(*plan.WorstCase), len(s.problem.Catalogue.Rows), s.settings})
}

func (r shortlistPlanReport) print(p *printer) {
	p.line("Questions to sort %s, of %s:", count(r.Rows, "row"), count(r.Vertices, "distinct outcome"))
	printBounds(p, r.settings, r.costing, *r.WorstCase, r.LowerBound)
}

// shortlistSubject is a search for a cut in which good means acceptable.
type shortlistSubject struct {
	*cutSubject
	catalogue *catalogue.Catalogue
}

func newShortlistSession(s *search) (session, error) {
	learner, err := s.cutLearner(s.cutOptions())
	if err != nil {
		return nil, err
	}
	return newSession(s, &shortlistSubject{&cutSubject{cutLearner: learner, vertexWords: vertexWords{s, s.site()}}, s.problem.Catalogue})
}

func (*shortlistSubject) noun() string   { return "question" }
func (*shortlistSubject) news() []string { return nil }

func (s *shortlistSubject) Steps(question cut.Question) ([]prompt.Step, error) {
	v, _ := s.search.problem.Graph.Index(question.Vertex)
	alike := slices.DeleteFunc(slices.Clone(s.catalogue.Rows), func(row catalogue.Row) bool { return row.Vertex() != v })
	var text printer
	text.line("Would you accept this one?\n  %s", question.Vertex)
	if len(alike) > 0 {
		var cells []string
		for i, cell := range alike[0].Cells {
			if cell != "" {
				cells = append(cells, s.catalogue.Header[i]+": "+cell)
			}
		}
		text.line("  %s, such as line %d (%s)", count(len(alike), "row"), alike[0].Line, someOf(cells, 12))
		if spans := s.catalogue.Spans(alike); spans != nil {
			text.line("  Your answer counts for all of them: %s", strings.Join(spans, ", "))
		}
	}
	return []prompt.Step{{Text: strings.TrimSuffix(text.String(), "\n"), Choices: []prompt.Choice{
		{Key: 'y', Word: "yes"}, {Key: 'n', Word: "no"}, {Key: 's', Word: "skip"},
	}}}, nil
}

var acceptance = map[cut.Verdict]string{cut.Good: "yes", cut.Bad: "no", cut.Skip: "skip"}

func (s *shortlistSubject) ParseAnswer(question cut.Question, word string) (cut.Verdict, error) {
	for verdict, said := range acceptance {
		if strings.EqualFold(word, said) {
			return verdict, nil
		}
	}
	return s.cutSubject.ParseAnswer(question, word)
}

func (*shortlistSubject) describe(question cut.Question, verdict cut.Verdict) string {
	return fmt.Sprintf("%-4s %s", acceptance[verdict], question.Vertex)
}

func (s *shortlistSubject) save() error {
	r := s.sorted()
	if s.search.settings.Output == "" || r.Status == inquiry.Contradiction {
		return nil
	}
	if reason := r.whyKeepFile(); reason != "" {
		s.search.say("kept %s as it is, since %s", s.search.settings.Output, reason)
		return nil
	}
	return s.search.writeCSV(s.search.settings.Output, r.cells())
}
