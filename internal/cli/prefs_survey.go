package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/elicit"
	"github.com/sonde/sonde/internal/naming"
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
		if err := checkSurveyPath(*path, args[0], questions); err != nil {
			return err
		}
		a.sayWhatIsLeftOpen(args[0], spec)
		var text strings.Builder
		if a.json {
			err = writeJSON(&text, surveyReport{questions})
		} else {
			err = netfile.EncodeSurvey(&text, questions)
		}
		a.say("%s; answer each with a, b, same or unsure", count(len(questions), "question"))
		return errors.Join(err, a.writeOut(*path, text.String(), args[0]))
	}
	return command
}

// sayWhatIsLeftOpen names the attributes whose statements a survey does not take as known.
func (a *app) sayWhatIsLeftOpen(path string, spec *cpnet.Net) {
	open := spec.Unverified()
	audit, _ := spec.Audit() // a spec too large for that is refused later
	for _, gap := range audit.Incomplete {
		if comparedIn(spec, gap.Attribute) > 0 && !slices.Contains(open, gap.Attribute) {
			open = append(open, gap.Attribute)
		}
	}
	if len(open) > 0 {
		a.say("%s: unverified or stated only in part, and so left to the answers: %s", path, someOf(open, 12))
	}
}

func isAnswered(comparison elicit.Comparison) bool { return comparison.Answer != elicit.Unsure }

// checkSurveyPath lets a survey replace only another that is blank.
func checkSurveyPath(path, input string, questions []elicit.Question) error {
	if !holdsData(path) {
		return nil
	}
	if _, err := checkOutput(path, input); err != nil {
		return err
	}
	if !netfile.IsBlankSurvey(path) && !isBlankJSONSurvey(path) {
		return badInput(fmt.Errorf("%s has been filled in, or is no survey; write to another file", path))
	}
	if len(questions) == 0 {
		return badInput(fmt.Errorf("%s leaves nothing to ask, so %s is kept", input, path))
	}
	return nil
}

type surveyReport struct {
	Questions []elicit.Question `json:"questions"`
}

func isBlankJSONSurvey(path string) bool {
	data, err := os.ReadFile(path)
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return err == nil && decoder.Decode(&surveyReport{}) == nil && !decoder.More()
}

// netFitReport is a fitted net, with the rows that disagree.
type netFitReport struct {
	elicit.Fitted
	Disagreements []disagreement `json:"disagreements"`
	Unverified    []string       `json:"unverified"`
}

type disagreement struct {
	File string `json:"file"`
	Line int    `json:"line"`
	elicit.Comparison
}

func (r netFitReport) print(p *printer) {
	p.line("The net agrees with %d of %s.\n", r.Answers-len(r.Disagreements), count(r.Answers, "answer"))
	printSentences(p, r.Net)
	if len(r.Dependencies) > 0 {
		p.line("")
	}
	for _, evidence := range r.Dependencies {
		printEvidence(p, evidence)
	}
	printGaps(p, r.Unknown)
	printUnverified(p, r.Unverified)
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

func printEvidence(p *printer, e elicit.Evidence) {
	odds := "over a million"
	if e.Odds < elicit.StrongOdds {
		odds = strconv.FormatFloat(math.Floor(e.Odds*100)/100, 'f', -1, 64)
	} else if e.Odds <= 1e6 {
		odds = strconv.Itoa(int(e.Odds))
	}
	support := fmt.Sprintf("that explains %s, at odds of %s to 1 against slips", count(e.Explains, "more answer"), odds)
	attribute, on := naming.Printable(e.Attribute), naming.Printable(e.On)
	switch strong := e.Odds >= elicit.StrongOdds; {
	case e.Kept && strong:
		p.line("%s depends on %s: %s.", attribute, on, support)
	case e.Kept:
		p.line("%s depends on %s, but the evidence is weak: %s.", attribute, on, support)
	case strong:
		p.line("%s seems to depend on %s, which is left out as it would close a cycle: %s.", attribute, on, support)
	default:
		p.line("%s may depend on %s, which is left out as the evidence is weak: %s.", attribute, on, support)
	}
}

func (a *app) prefsFitCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "fit SPEC ANSWERS...", Short: "Find the net that best fits filled-in comparisons",
		Long: `Find the acyclic net that best explains the answers, and list those that it goes
against. Each dependency comes with its odds against being made of slips.

Each ANSWERS file is a filled-in survey. For several people, give several files, or
several columns whose headings start with "answer".`,
		Example: "  sonde prefs fit menu.yaml survey.csv -o ours.yaml", Args: cobra.MinimumNArgs(2),
	}
	parents := bindParents(command)
	path := command.Flags().StringP("output", "o", "", "write the net to `FILE`")
	return a.onRead(netfile.Read, command, func(_ context.Context, spec *cpnet.Net, args []string) (report, error) {
		a.sayWhatIsLeftOpen(args[0], spec)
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
		result := netFitReport{fitted, []disagreement{}, append([]string{}, fitted.Net.Unverified()...)}
		for _, comparison := range fitted.Disagreements {
			result.Disagreements = append(result.Disagreements, sources[comparison.Number-1])
		}
		if err := checkLoss(*path, fitted.Net, len(result.Unverified) == 0); err != nil {
			a.say("%s, and is kept, since this net is unverified; write to another file", err)
			return result, errPartial
		}
		return result, a.saveNet(*path, fitted.Net)
	})
}
