package measure

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"github.com/sonde/sonde/command"
	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/internal/console"
	"github.com/sonde/sonde/internal/numbers"
	"github.com/sonde/sonde/internal/schema"
)

// Flags names those that go with --measure.
const Flags = "pick smallest-change worse warmup"

// The defaults of --smallest-change and --confidence.
const defaultSmallest, defaultConfidence = "2%", 0.95

// mostWarmups is far more than any cache needs.
const mostWarmups = 1000

// BindNew declares the flags that say what is measured, which only a new search takes.
func BindNew(flags *pflag.FlagSet, m *schema.Measure) {
	flags.Var(console.OneOf(&m.What, schema.MeasureTime, schema.MeasureMemory, schema.MeasureOutput), "measure",
		"find where a number changes: the command's time, its peak memory, or the last number that it prints")
	flags.Var(console.Pattern(&m.Pick), "pick",
		"with --measure output, read the line or benchmark that `REGEXP` matches, or the number in its group")
}

// Bind declares the flags that resume can change.
func Bind(flags *pflag.FlagSet, m *schema.Measure) {
	flags.StringVar(&m.Smallest, "smallest-change", m.Smallest,
		"with --measure, the least `change` that matters: a percentage, or an amount (default 2%)")
	flags.Var(console.OneOf(&m.Worse, cut.Higher, cut.Lower), "worse",
		"with --measure, the direction of the fault (default: higher for time and memory, else as the ends show)")
	flags.IntVar(&m.Warmups, "warmup", m.Warmups, "with --measure, first run `N` times unmeasured, after each checkout or setup")
}

// Check refuses the flags that do not go with --measure.
func (s *Search) Check() error {
	m, test := s.Measure, s.Settings.Command
	if m.Warmups < 0 || m.Warmups > mostWarmups {
		return console.Refuse("--warmup must be from 0 to %d", mostWarmups)
	}
	if _, err := s.sought(); err != nil {
		return err
	}
	return s.RefuseIdle(
		console.Idle("pick", m.What != schema.MeasureOutput, "goes with --measure output"),
		s.NeedsCommand("pick warmup"),
		console.Idle("known bisect-log", true, "does not go with --measure, which needs numbers; enter earlier ones with 'sonde tell'"),
		console.Idle("strategy", s.ChoseStrategy(), "does not go with --measure, which has a strategy of its own"),
		console.Idle("no-verify", true, "does not go with --measure, which runs the ends to learn their levels"),
		console.Idle("fails-with", true, "does not go with --measure, where any failure is a skip"),
		console.Idle("on-crash", test.OnCrash != string(command.CountSkip), "can only be skip with --measure: a crash gives no number"),
		console.Idle("on-timeout", test.OnTimeout == string(command.CountBad), "cannot be bad with --measure: such a run gives no number"),
	)
}

// sought returns what the settings tell the learner.
func (s *Search) sought() (sought cut.Measure, err error) {
	m := s.Measure
	sought = cut.Measure{Confidence: cmp.Or(s.Confidence, defaultConfidence), Worse: cut.Direction(m.Worse)}
	if m.What != schema.MeasureOutput {
		sought.Worse = cmp.Or(sought.Worse, cut.Higher)
	}
	smallest, err := numbers.Parse(cmp.Or(m.Smallest, defaultSmallest))
	amount, converts := smallest.In(ownUnit(m.What))
	switch {
	case err != nil || smallest.Value <= 0:
		return sought, fmt.Errorf("--smallest-change: %.40q is not a positive percentage or amount, such as 2%% or 0.5", m.Smallest)
	case smallest.Unit == "%":
		sought.SmallestShare = smallest.Value / 100
	case converts:
		sought.SmallestAmount = amount
	case m.What == schema.MeasureOutput:
		return sought, fmt.Errorf("--smallest-change: write %q as a percentage, or as a plain number in the unit of the output", m.Smallest)
	default: // a plain 2 is more likely a slip for 2% than two seconds
		return sought, fmt.Errorf("--smallest-change: write %q as a percentage, or with a unit of %s", m.Smallest, m.What)
	}
	return sought, nil
}

// ownUnit returns the unit of what sonde measures itself, or "" for an output.
func ownUnit(what string) string {
	switch what {
	case schema.MeasureTime:
		return numbers.Seconds
	case schema.MeasureMemory:
		return numbers.Bytes
	}
	return ""
}

// smallest writes the least change that matters.
func (s *Search) smallest(unit string) string {
	sought, _ := s.sought() // the learner has been built from it
	if sought.SmallestAmount > 0 {
		return numbers.Number{Value: sought.SmallestAmount, Unit: unit}.String()
	}
	return strings.ReplaceAll(cmp.Or(s.Measure.Smallest, defaultSmallest), " ", "")
}
