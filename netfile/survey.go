package netfile

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/elicit"
	"github.com/sonde/sonde/internal/textio"
)

var surveyHeadings = []string{"question", "with", "choose", "a", "b", "answer", "note"}

const hypotheticalNote = "hypothetical"

// IsBlankSurvey reports whether the file at path is a survey, of any spec, to
// which nobody has added anything.
func IsBlankSurvey(path string) bool {
	file, err := textio.Open(path)
	if err != nil {
		return false
	}
	table, err := file.Table("a", "b")
	if err != nil || !slices.Equal(table.Header.Cells, surveyHeadings) {
		return false
	}
	added := slices.Index(surveyHeadings, "answer")
	return !slices.ContainsFunc(table.Rows, func(row textio.Row) bool {
		rest := strings.Join(row.Cells[min(added, len(row.Cells)):], "")
		return rest != "" && rest != hypotheticalNote
	})
}

// EncodeSurvey writes questions as CSV, with an empty column for the answers.
func EncodeSurvey(w io.Writer, questions []elicit.Question) error {
	rows := [][]string{surveyHeadings}
	for i, question := range questions {
		attribute := question.Attribute()
		at := slices.IndexFunc(question.A, func(setting cpnet.Setting) bool { return setting.Attribute == attribute })
		with, note := slices.Delete(slices.Clone(question.A), at, at+1), ""
		if question.Hypothetical {
			note = hypotheticalNote
		}
		rows = append(rows, []string{strconv.Itoa(i + 1), with.String(), attribute, question.A[at].Value, question.B[at].Value, "", note})
	}
	return textio.WriteCSV(w, rows)
}

// ReadAnswers reads a survey that has been filled in, or any table with the
// columns a, b and answer in which a and b are whole outcomes. Each column whose
// heading starts with "answer" is one person's. An answer is a, b, same, unsure
// or the value preferred; an empty one, or one marked missing as by NA, is Unsure.
// Its Number is its line.
func ReadAnswers(path string, spec *cpnet.Net) ([]elicit.Comparison, error) {
	file, err := textio.Open(path)
	if err != nil {
		return nil, err
	}
	table, err := file.Table("a", "b")
	if err != nil {
		return nil, err
	}
	var people []int
	for column, heading := range table.Header.Cells {
		if strings.HasPrefix(textio.Heading(heading), "answer") {
			people = append(people, column)
		}
	}
	if people == nil {
		return nil, file.Errorf(table.Header.Line, `no column is headed "answer"`)
	}
	var answers []elicit.Comparison
	for _, row := range table.Rows {
		cell := func(heading string) string { return textio.Unguarded(row.Cell(table.Header.Named(heading))) }
		question, err := questionIn(cell, spec)
		if err != nil {
			return nil, file.Errorf(row.Line, "%w", err)
		}
		for _, column := range people {
			answer, err := answerIn(textio.Unguarded(row.Cell(column)), cell("a"), cell("b"))
			if err != nil {
				return nil, file.Errorf(row.Line, "%w", err)
			}
			answers = append(answers, elicit.Comparison{Number: row.Line, Question: question, Answer: answer})
		}
	}
	return answers, nil
}

func questionIn(cell func(heading string) string, spec *cpnet.Net) (elicit.Question, error) {
	var sides [2]cpnet.Assignment
	for i, heading := range []string{"a", "b"} {
		text := cell(heading)
		if cell("choose") != "" {
			text = strings.TrimPrefix(cell("with")+","+cell("choose")+"="+text, ",")
		}
		var err error
		if sides[i], err = spec.ParseAssignment(text); err == nil {
			_, err = spec.Outcome(sides[i])
		}
		if err != nil {
			return elicit.Question{}, err
		}
	}
	differences := 0
	for i := range sides[0] {
		if sides[0][i] != sides[1][i] {
			differences++
		}
	}
	if differences != 1 {
		return elicit.Question{}, fmt.Errorf("a and b must differ in one attribute, not %d", differences)
	}
	return elicit.Question{A: sides[0], B: sides[1]}, nil
}

// missing holds what people, spreadsheets and statistics programs write for no answer.
var missing = []string{
	"", "?", "-", "–", "—", ".", "na", "n/a", "n.a.", "#n/a", "#na", "<na>", "nan", "null", `\n`, "missing", "skip", "skipped",
}

func answerIn(text, a, b string) (elicit.Answer, error) {
	switch answer := elicit.Answer(strings.ToLower(text)); {
	case text == "A" && b == "A", text == "B" && a == "B":
		return "", fmt.Errorf("%q may be the value or the column; use a or b, in lower case, for the column", text)
	case slices.Contains([]elicit.Answer{elicit.A, elicit.B, elicit.Same, elicit.Unsure}, answer):
		return answer, nil
	case strings.EqualFold(text, a):
		return elicit.A, nil
	case strings.EqualFold(text, b):
		return elicit.B, nil
	case slices.Contains(missing, string(answer)):
		return elicit.Unsure, nil
	}
	return "", fmt.Errorf("%q is not an answer; use a, b, same or unsure", text)
}
