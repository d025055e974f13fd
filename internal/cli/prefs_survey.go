package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/elicit"
	"github.com/sonde/sonde/netfile"
)

func bindParents(command *cobra.Command) *int {
	return command.Flags().Int("parents", 1, "an attribute depends on at most `K` others")
}

func (a *app) prefsSurveyCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "survey SPEC", Short: "Write a fixed questionnaire as CSV, for 'sonde prefs fit' to read once filled in",
		Example: "  sonde prefs survey menu.yaml -o survey.csv", Args: expect("SPEC"),
	}
	parents := bindParents(command)
	seed := command.Flags().Uint64("seed", 0, "`N` decides which value of each question comes first")
	path := command.Flags().StringP("output", "o", "", "write to `FILE` instead of standard output")
	command.RunE = func(_ *cobra.Command, args []string) error {
		spec, err := netfile.Read(args[0])
		if err != nil {
			return err
		}
		questions, err := elicit.Survey(spec, *parents, *seed)
		if err != nil {
			return badInput(err)
		}
		if *path != "-" && isFilledIn(*path, spec) {
			return badInput(fmt.Errorf("%s has been filled in; write to another file", *path))
		}
		var text strings.Builder
		if a.json {
			err = writeJSON(&text, struct {
				Questions []elicit.Question `json:"questions"`
			}{questions})
		} else {
			err = netfile.EncodeSurvey(&text, questions)
		}
		a.say("%s; answer each with a, b, same or unsure", count(len(questions), "question"))
		return errors.Join(err, a.writeOut(*path, text.String(), args[0]))
	}
	return command
}

func isAnswered(comparison elicit.Comparison) bool { return comparison.Answer != elicit.Unsure }

func isFilledIn(path string, spec *cpnet.Net) bool {
	answers, _ := netfile.ReadAnswers(path, spec) // usually there is no such file
	return slices.ContainsFunc(answers, isAnswered)
}

// netFitReport is a fitted net, with the rows that disagree.
type netFitReport struct {
	elicit.Fitted
	Disagreements []disagreement `json:"disagreements"`
}

type disagreement struct {
	File string `json:"file"`
	Line int    `json:"line"`
	elicit.Comparison
}

func (r netFitReport) print(p *printer) {
	p.line("The net agrees with %d of %s.\n", r.Answers-len(r.Disagreements), count(r.Answers, "answer"))
	printSentences(p, r.Net)
	printGaps(p, r.Unknown)
	if !r.Optimal {
		p.line("A spec this large is not searched exhaustively, so another net may fit better.")
	}
	if len(r.Disagreements) > 0 {
		p.line("\nThese answers disagree:")
	}
	for _, d := range r.Disagreements {
		p.line("  %s:%d: %s", d.File, d.Line, d.Comparison)
	}
}

func (a *app) prefsFitCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "fit SPEC ANSWERS...", Short: "Find the net that best fits filled-in comparisons",
		Long: `Find the acyclic net that goes against the fewest answers, and list those.

Each ANSWERS file is a filled-in survey. For several people, give several files, or
several columns whose headings start with "answer".`,
		Example: "  sonde prefs fit menu.yaml survey.csv -o ours.yaml", Args: cobra.MinimumNArgs(2),
	}
	parents := bindParents(command)
	path := command.Flags().StringP("output", "o", "", "write the net to `FILE`")
	return a.onNet(command, func(_ context.Context, spec *cpnet.Net, args []string) (report, error) {
		if _, err := checkOutput(*path, args...); err != nil {
			return nil, err
		}
		var answers []elicit.Comparison
		var sources []disagreement
		for _, file := range args[1:] {
			read, err := netfile.ReadAnswers(file, spec)
			if err != nil {
				return nil, err
			}
			for _, answer := range read {
				line := answer.Number
				answer.Number = len(answers) + 1
				answers, sources = append(answers, answer), append(sources, disagreement{file, line, answer})
			}
		}
		if !slices.ContainsFunc(answers, isAnswered) {
			return nil, fmt.Errorf("%s holds no answers; fill in its answer column", args[1])
		}
		fitted, err := elicit.Fit(spec, answers, *parents)
		if err != nil {
			return nil, err
		}
		if open := len(answers) - fitted.Answers; open > 0 {
			a.say("%d of the answers are empty or unsure", open)
		}
		result := netFitReport{fitted, []disagreement{}}
		for _, comparison := range fitted.Disagreements {
			result.Disagreements = append(result.Disagreements, sources[comparison.Number-1])
		}
		return result, a.saveNet(*path, fitted.Net)
	})
}
