package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/elicit"
	"github.com/sonde/sonde/internal/catalogue"
	"github.com/sonde/sonde/internal/textio"
)

// longInterview is about as many questions as people will answer at a sitting.
const longInterview = 100

func (a *app) prefsInitCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "init CATALOGUE", Short: "Draft a spec from the columns of a CSV or xlsx file",
		Example: "  sonde prefs init cars.csv --columns class,drv,cyl,hwy -o cars.yaml", Args: expect("CATALOGUE"),
	}
	var sizes catalogue.Sizes
	out := bindNetOutput(command)
	columns := command.Flags().StringSlice("columns", nil, "the `columns` that matter to you (default: all that describe the rows)")
	command.Flags().IntVar(&sizes.Values, "max-values", 5, "keep up to `N` values of a column; more are sorted into ranges, or the rarest grouped")
	command.Flags().IntVar(&sizes.Bins, "bins", 3, "sort numbers into `N` ranges")
	command.RunE = func(_ *cobra.Command, args []string) error {
		if min(sizes.Values, sizes.Bins) < 2 || max(sizes.Values, sizes.Bins) >= cpnet.MaxValues {
			return badInput(fmt.Errorf("--max-values and --bins must be from 2 to %d", cpnet.MaxValues-1))
		}
		if err := checkDraftPath(out.path, args[0]); err != nil {
			return err
		}
		file, err := textio.Open(args[0])
		if err != nil {
			return err
		}
		attributes, err := catalogue.Draft(file, *columns, sizes)
		if err != nil {
			return err
		}
		a.sayNotes(file.Notes)
		spec, err := cpnet.New(attributes, nil)
		if err != nil {
			return file.Errorf(0, "%w; choose columns with --columns", err)
		}
		if err := a.writeNet(out, spec, args[0]); err != nil {
			return err
		}
		a.sayLength(spec)
		return nil
	}
	return command
}

// checkDraftPath lets a draft replace only another draft.
func checkDraftPath(path, input string) error {
	if !holdsData(path) {
		return nil
	}
	if _, err := checkOutput(path, input); err != nil {
		return err
	}
	switch old := netAt(path); {
	case old == nil:
		return badInput(fmt.Errorf("%s holds something other than a spec; write to another file", path))
	case len(old.Statements())+len(old.Constraints().Forbidden)+len(old.Constraints().DependsOn) > 0:
		return badInput(fmt.Errorf("%s holds preferences or constraints that a new draft would erase; write to another file", path))
	}
	return nil
}

func (a *app) sayLength(spec *cpnet.Net) {
	learner, err := elicit.New(spec, elicit.Options{Parents: 1})
	if err != nil {
		a.say("warning: %s", err)
		return
	}
	plan := learner.Plan()
	a.say("an interview takes at most %s", count(plan.WorstCase, "question"))
	if plan.WorstCase > longInterview {
		independent, _ := elicit.New(spec, elicit.Options{}) // it needs less than the one above
		a.say("warning: that is long. Choose fewer --columns or --max-values, or learn with --parents 0 (at most %d questions), --goal best or --budget",
			independent.Plan().WorstCase)
	}
}
