package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/graphfile"
	"github.com/sonde/sonde/internal/gitrepo"
	"github.com/sonde/sonde/internal/runner"
)

// cutSettings are the settings of a search for a cut. What flags name in files
// is kept here itself, so that a journal needs no other file.
type cutSettings struct {
	Good       []string          `json:"good,omitempty"`
	Bad        []string          `json:"bad,omitempty"`
	Untestable []string          `json:"untestable,omitempty"`
	Known      []cut.Observation `json:"known,omitempty"`
	Weights    []cut.Weight      `json:"weights,omitempty"`
	Origins    allOrSome         `json:"origins,omitempty"`
	NoVerify   bool              `json:"no_verify,omitempty"`
	// Verify says that the ends are tested: a command answers, and may check them.
	Verify bool      `json:"verify,omitempty"`
	Flaky  bool      `json:"flaky,omitempty"`
	Noise  cut.Noise `json:"noise,omitzero"`
	Arity  int       `json:"arity,omitempty"`
	Shape  cut.Shape `json:"shape,omitempty"`

	knownFile, weightsFile, skipFile string
}

func (s *settings) bindCut(flags *pflag.FlagSet) {
	c := &s.Cut
	flags.StringArrayVar(&c.Good, "good", c.Good, "a `vertex` known to be good; may be repeated")
	flags.StringArrayVar(&c.Bad, "bad", c.Bad, "a `vertex` known to be bad; may be repeated")
	flags.StringArrayVar(&c.Untestable, "skip", c.Untestable, "a `vertex` that cannot be tested; may be repeated")
	flags.StringVar(&c.skipFile, "skip-file", "", "a `FILE` that lists what cannot be tested, one a line")
	flags.StringVar(&c.knownFile, "known", "", "a table `FILE` of earlier results: vertex, verdict")
	flags.StringVar(&c.weightsFile, "weights", "", "a table `FILE` of how suspect and how dear to test each vertex is: vertex, prior, cost")
	flags.Var(&c.Origins, "origins", "how many origins to find")
	flags.BoolVar(&c.NoVerify, "no-verify", c.NoVerify, "trust --good and --bad without running the command on them")
	flags.BoolVar(&c.Flaky, "flaky", c.Flaky, "the test sometimes errs: weigh its verdicts, and repeat it where that helps")
	flags.Float64Var(&c.Noise.Confidence, "confidence", c.Noise.Confidence, "with --flaky, stop when right with probability `P` (default 0.95)")
	flags.Var(rate{&c.Noise.MissRate}, "miss-rate", "with --flaky, how often a bad vertex passes (default: learnt)")
	flags.Var(rate{&c.Noise.FalseRate}, "false-rate", "with --flaky, how often a good vertex fails (default: learnt)")
	bindShape(flags, &c.Shape)
	flags.Var((*pattern)(&s.Command.FailsWith), "fails-with", "count a failure as a skip unless its output matches `REGEXP`")
	policies := []runner.Policy{runner.CountBad, runner.CountSkip, runner.Stop}
	flags.Var(oneOf[runner.Policy]{&s.Command.OnTimeout, policies}, "on-timeout", "what a test that times out counts as (default stop)")
	flags.Var(oneOf[runner.Policy]{&s.Command.OnCrash, policies}, "on-crash", "what a test that dies of a signal, or exits above 127, counts as (default stop)")
}

// complete works out what follows from the flags, once they are all known.
func (c *cutSettings) complete(s *search) error {
	switch {
	case s.problem.File == nil:
		return nil
	case !c.Flaky && c.Noise != cut.Noise{}:
		return errors.New("--confidence, --miss-rate and --false-rate go with --flaky")
	case c.Flaky && s.kind == kindContexts, c.Shape == cut.Window && (c.Flaky || s.kind == kindContexts):
		return errors.New("choose one of --flaky, --contexts and --shape window")
	case s.settings.Checkout == gitrepo.InPlace && s.settings.Jobs > 1:
		return errors.New("--in-place has one checkout, so it cannot run several --jobs")
	}
	byCommand := s.who.byCommand(s.settings)
	c.Verify = !c.NoVerify && len(c.Good)+len(c.Bad) > 0 && byCommand
	if byCommand {
		if err := checkPlaceholders(s.settings.Command.Args, s.problem.Fields); err != nil {
			return err
		}
	}
	if err := c.lookUp(s.site()); err != nil {
		return err
	}
	return c.readFiles(s)
}

// lookUp replaces what the user typed by the vertices that it means.
func (c *cutSettings) lookUp(place site) (err error) {
	for _, ends := range [][]string{c.Good, c.Bad} {
		for i := range ends {
			if ends[i], err = place.lookUp(ends[i]); err != nil {
				return err
			}
		}
	}
	var untestable []string
	for _, name := range c.Untestable {
		vertices, err := place.expand(name)
		if err != nil {
			return err
		}
		untestable = append(untestable, vertices...)
	}
	c.Untestable = untestable
	return nil
}

func (c *cutSettings) readFiles(s *search) error {
	lookUp := s.site().inTable
	if c.skipFile != "" {
		vertices, err := graphfile.ReadNames(c.skipFile, lookUp)
		if err != nil {
			return err
		}
		c.Untestable = append(c.Untestable, vertices...)
	}
	if c.knownFile != "" {
		labels, notes, err := graphfile.ReadLabels(c.knownFile, lookUp)
		if err != nil {
			return err
		}
		s.sayNotes(notes)
		c.addKnown(labels)
	}
	if c.weightsFile != "" {
		weights, notes, err := graphfile.ReadWeights(c.weightsFile, lookUp)
		if err != nil {
			return err
		}
		s.sayNotes(notes)
		c.Weights = weights
	}
	return nil
}

func (s *search) cutOptions() cut.Options {
	c := s.settings.Cut
	options := cut.Options{
		Good: c.Good, Bad: c.Bad, Verify: c.Verify, Known: c.Known, Untestable: slices.Concat(s.problem.Untestable, c.Untestable), Weights: c.Weights,
		Origins: int(c.Origins), Strategy: cut.Strategy(s.settings.Strategy), Jobs: s.settings.Jobs, Seed: s.settings.Seed, Carried: s.settings.Carried,
	}
	if git := s.problem.Git; git != nil {
		options.Presumed, options.Fix = git.presumed(), git.Fix
	}
	return options
}

// contextsFlags are the flags that choose a search with hidden contexts.
type contextsFlags struct {
	flags           *pflag.FlagSet
	contexts, arity int
}

func bindContexts(flags *pflag.FlagSet) *contextsFlags {
	f := &contextsFlags{flags: flags}
	flags.IntVar(&f.contexts, "contexts", 1, "2 if the fault depends on something unseen that can change between runs")
	flags.IntVar(&f.arity, "arity", 3, "with --contexts 2, ask about up to `M` vertices of one run at a time")
	return f
}

// apply sets the search's kind.
func (f *contextsFlags) apply(s *search) error {
	switch {
	case f.contexts > 2:
		return badInput(fmt.Errorf("%d contexts are not supported: they need at least %d vertices a question, and no efficient method is known; use --contexts 2",
			f.contexts, 2*f.contexts-1))
	case f.contexts < 1:
		return badInput(errors.New("--contexts must be 1 or 2"))
	case f.contexts == 2:
		if s.kind, s.settings.Cut.Arity = kindContexts, f.arity; !f.flags.Changed("origins") {
			s.settings.Cut.Origins = 0
		}
	case f.flags.Changed("arity"):
		return badInput(errors.New("--arity goes with --contexts 2"))
	default:
		s.kind = kindCut
	}
	return nil
}

// addKnown takes in a file of results. One that is given again, as on resuming,
// is no further evidence; with a reliable test, it corrects what it said before.
func (c *cutSettings) addKnown(labels []graphfile.Label) {
	named := map[string]bool{}
	for _, label := range labels {
		named[label.Vertex] = true
	}
	if !c.Flaky {
		c.Known = slices.DeleteFunc(c.Known, func(known cut.Observation) bool { return named[known.Vertex] })
	}
	earlier := map[cut.Observation]int{}
	for _, known := range c.Known {
		earlier[known]++
	}
	for _, label := range labels {
		if earlier[label.Observation]--; earlier[label.Observation] < 0 {
			c.Known = append(c.Known, label.Observation)
		}
	}
}
