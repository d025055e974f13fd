package cli

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/elicit"
	"github.com/sonde/sonde/inquiry"
)

// prefsReport is the result of an interview.
type prefsReport struct {
	elicit.Result
	Sentences []string `json:"sentences"`
	// Notes hold warnings and, after a contradiction, the ways out.
	Notes []string `json:"notes,omitempty"`
	// Ranked is the top of the catalogue, if one was given.
	Ranked *rankReport `json:"ranked,omitempty"`

	facts    []prefsFact
	bestOnly bool
}

func (i interview) findings(facts []prefsFact, onPage bool) *prefsReport {
	settings := i.search.settings.Prefs
	r := &prefsReport{Result: i.result(), facts: facts, bestOnly: settings.Goal == goalBest}
	r.Sentences = append([]string{}, r.Net.Sentences()...)
	if len(r.Sentences) > 0 && r.Conflict == nil && !onPage {
		var err error
		if r.Ranked, err = i.ranked(r.Net, 10); err != nil {
			r.Notes = append(r.Notes, "The catalogue cannot be ranked: "+err.Error())
		}
	}
	deeper := i.search.hint("resume", "--parents", strconv.Itoa(settings.Parents+1))
	switch {
	case r.Conflict != nil && r.Conflict.Kind == elicit.TooManyParents:
		r.Notes = append(r.Notes, "If they are right, go on from them: "+deeper)
	case r.Conflict != nil && r.Conflict.Kind == elicit.Cycle:
		r.Notes = append(r.Notes, "If they are right, go on from them: "+i.search.hint("resume", "--allow-cycles", "--goal", string(goalNet)))
	case r.Check != nil && len(r.Check.Missed) > 0:
		r.Notes = append(r.Notes, "Unless those were slips, something depends on more than was allowed. To go on from them: "+deeper)
	case !r.bestOnly && (slices.ContainsFunc(facts, isUnsure) || settings.Tolerate != ""):
		r.Notes = append(r.Notes, guarantee(r.Tolerance, settings))
	}
	if r.Status == inquiry.Complete && !r.bestOnly && settings.Tolerate == "" && len(facts) > 0 && i.search.path != "" {
		r.Notes = append(r.Notes, "One slip can change the net. If a sentence is not how you think, take the answer back with 'sonde undo NUMBER', "+
			"or have each checked: "+i.search.hint("resume", "--tolerate", string(wrongAnswers)))
	}
	if r.Status == inquiry.Complete && r.Check != nil && r.Check.Asked == 0 {
		r.Notes = append(r.Notes, "The check tested nothing: there was no further question to ask, or each was answered unsure.")
	}
	if r.Conflict == nil && isInconsistent(r.Net) {
		r.Notes = append(r.Notes, "By these preferences an outcome is better than itself; 'sonde prefs check' shows how.")
	}
	if r.Conflict != nil && len(r.Conflict.Comparisons) > 0 || r.Check != nil && len(r.Check.Missed) > 0 {
		r.Notes = append(r.Notes, "If one is a slip, take it back by its number: "+i.search.hint("undo", "NUMBER"))
	}
	return r
}

func isInconsistent(net *cpnet.Net) bool {
	if net.Acyclic() {
		return false
	}
	audit, err := net.Audit()
	return err == nil && audit.Flips != nil
}

// guarantee says whether Theorem 6 of the CP-net paper covers an interview.
func guarantee(tolerance elicit.Tolerance, settings prefsSettings) string {
	switch {
	case tolerance.WrongAnswers > 0:
		return fmt.Sprintf("Wrong answers are sure to be mended, up to %d among the neighbours of any one question (Theorem 6).", tolerance.WrongAnswers)
	case settings.Tolerate != "":
		return fmt.Sprintf("Each question is decided by the best of three. With fewer than %d attributes that is not sure to mend a wrong answer (Theorem 6).", 2*settings.Parents+4)
	case tolerance.UnsureAnswers > 0:
		return fmt.Sprintf("Unsure answers are sure to be mended, up to %d among the neighbours of any one question (Theorem 6).", tolerance.UnsureAnswers)
	}
	return fmt.Sprintf("If you are unsure, a few similar questions are tried. With fewer than %d attributes that is not sure to settle it (Theorem 6); what stays open is marked unknown.",
		2*settings.Parents+3)
}

func (r *prefsReport) print(p *printer) {
	if conflict := r.Conflict; conflict != nil {
		p.line("The answers contradict each other: %s.", conflict.Message)
		r.printComparisons(p, conflict.Comparisons)
	} else {
		r.printFindings(p)
	}
	if r.Ranked != nil {
		p.line("")
		r.Ranked.print(p)
		p.line("")
	}
	for _, note := range r.Notes {
		p.line("%s", note)
	}
}

func (r *prefsReport) printComparisons(p *printer, comparisons []elicit.Comparison) {
	var rows [][]string
	for _, comparison := range comparisons {
		source := "the spec"
		if comparison.Number > 0 {
			source = strconv.Itoa(r.facts[comparison.Number-1].ID)
		}
		rows = append(rows, []string{source, comparison.String()})
	}
	p.table(rows)
}

func (r *prefsReport) printFindings(p *printer) {
	whole, spent := r.Status == inquiry.Complete, count(r.Questions, "question")
	if r.WorstCase > 0 && r.Status == inquiry.Complete {
		allowing := ""
		if slices.ContainsFunc(r.facts, isUnsure) {
			allowing = ", allowing for unsure answers"
		}
		spent += fmt.Sprintf(" (promised: at most %d%s)", r.WorstCase, allowing)
	}
	switch {
	case whole:
		p.line("Learnt in %s.\n", spent)
	case r.Check != nil && len(r.Check.Missed) > 0:
		p.line("The net failed its check. After %s:\n", spent)
	default:
		p.line("Not finished. After %s:\n", spent)
	}
	if !r.bestOnly && len(r.Sentences) > 0 {
		printSentences(p, r.Net)
		p.line("")
	}
	if len(r.Best) == len(r.Net.Attributes()) && whole {
		p.line("Best: %s", r.Best)
	} else if len(r.Best) > 0 {
		p.line("Best as far as is known: %s", r.Best)
	}
	printGaps(p, r.Unknown)
	if r.bestOnly && len(r.Unverified) > 0 {
		p.line("Unverified, so another value may be better: %s", someOf(r.Unverified, 12))
	} else {
		printUnverified(p, r.Unverified)
	}
	if r.Check != nil {
		p.line("The net predicted %d of %s.", r.Check.Predicted, count(r.Check.Asked, "further answer"))
		r.printComparisons(p, r.Check.Missed)
	}
	if whole {
		p.line("The result is %s.", r.Condition)
	}
}

func printSentences(p *printer, net *cpnet.Net) {
	for _, sentence := range net.Sentences() {
		p.line("  %s.", sentence)
	}
}

func printUnverified(p *printer, names []string) {
	if len(names) > 0 {
		p.line("Unverified, so it may yet depend on more than is shown: %s", someOf(names, 12))
	}
}

func printGaps(p *printer, unknown []elicit.Gap) {
	var gaps []string
	for _, gap := range unknown {
		text := gap.Attribute
		if len(gap.When) > 0 {
			text += fmt.Sprintf(" (with %s)", gap.When)
		}
		gaps = append(gaps, text)
	}
	if len(gaps) > 0 {
		p.line("Unknown, wholly or in part: %s", someOf(gaps, 12))
	}
}

func isUnsure(fact prefsFact) bool { return fact.Answer == elicit.Unsure }
