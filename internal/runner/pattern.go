package runner

import (
	"fmt"
	"os"
	"strings"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/internal/failure"
)

// otherFailure ends the log of a test that failed, but not as Command.FailsWith
// says. It tells such a skip from one that the test asked for.
const otherFailure = "\n[sonde: this failure is not the one that --fails-with describes]\n"

// ReadLog returns what a test printed, and whether its failure was ever taken
// for another than the one being looked for.
func ReadLog(path string) (output string, other bool, err error) {
	data, err := os.ReadFile(path)
	output, other = strings.CutSuffix(string(data), otherFailure)
	return output, other, err
}

// Judge returns the verdict on a test with a log, under the command's present
// FailsWith. Earlier is its verdict so far, perhaps under another pattern.
func (c Command) Judge(earlier cut.Verdict, log string) (cut.Verdict, error) {
	if earlier == cut.Good || earlier == cut.Bad && c.FailsWith == "" {
		return earlier, nil
	}
	output, other, err := ReadLog(log)
	if err != nil || earlier == cut.Skip && !other {
		return earlier, err
	}
	pattern, err := failure.Pattern(c.FailsWith)
	switch {
	case err != nil:
		return earlier, err
	case pattern.MatchString(failure.Plain(output)):
		return cut.Bad, nil
	case other:
		return cut.Skip, nil
	}
	file, err := os.OpenFile(log, os.O_WRONLY|os.O_APPEND, 0)
	if err == nil {
		defer file.Close()
		_, err = file.WriteString(otherFailure)
	}
	if err != nil {
		return earlier, fmt.Errorf("cannot keep the test's output: %w", err)
	}
	return cut.Skip, nil
}
