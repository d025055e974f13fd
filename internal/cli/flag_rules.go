package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sonde/sonde/internal/gitrepo"
)

// This file refuses a flag that could have no effect. A flag that asks for what
// happens anyway, such as --no-verify without ends, is taken.

// idleFlags are flags that have no effect in some circumstance.
type idleFlags struct {
	names []string
	when  bool
	// why completes a sentence that starts with the flag.
	why string
}

// refuseIdle returns an error for the first flag that was given, and is idle.
func (a *app) refuseIdle(rules ...idleFlags) error {
	for _, rule := range rules {
		for _, name := range rule.names {
			if rule.when && a.given.Changed(name) {
				return badInput(fmt.Errorf("--%s %s", strings.Replace(name, jobsAlias, "jobs", 1), rule.why))
			}
		}
	}
	return nil
}

func flagsNamed(names string) []string { return strings.Fields(names) }

// checkFlags holds the flags that were given to the mode of the search.
func (s *search) checkFlags() error {
	t, c, p := s.settings, s.settings.Cut, s.settings.Prefs
	// A plan takes the flags of the search, with or without its command.
	runsNothing := !s.who.byCommand(t) && !s.planning
	contexts, chosenStrategy := s.kind == kindContexts, t.Strategy != "auto"
	err := s.refuseIdle(
		idleFlags{flagsNamed("listen"), !s.who.web, "goes with --web"},
		idleFlags{flagsNamed("timeout launcher on-timeout on-crash fails-with"), runsNothing, "is for a command after --, and none answers here"},
		idleFlags{flagsNamed("on-timeout"), t.Command.Timeout == 0, "goes with --timeout"},
		idleFlags{flagsNamed("on-timeout on-crash fails-with"), contexts, "does not go with --contexts 2, whose command prints its verdicts"},
		idleFlags{flagsNamed("in-place carry"), contexts, "does not go with --contexts 2, which checks nothing out"},
		idleFlags{flagsNamed("in-place carry"), s.who.stdio, "does not go with --stdio, which checks nothing out"},
		idleFlags{flagsNamed("strategy"), chosenStrategy && c.Flaky, "does not go with --flaky, which has a strategy of its own"},
		idleFlags{flagsNamed("no-verify"), c.Flaky && c.NoVerify, "does not go with --flaky, which tests the ends to learn how often the test errs"},
		idleFlags{flagsNamed("strategy weights"), chosenStrategy && (c.weightsFile != "" || len(c.Weights) > 0),
			"has no effect here: only --strategy auto follows --weights"},
		idleFlags{flagsNamed("parents"), p.Goal == goalBest, "does not go with --goal best, which needs no bound"},
		idleFlags{flagsNamed("catalogue"), p.Goal == goalBest && t.Catalogue != "", "does not go with --goal best, which learns no net to rank by"},
		idleFlags{flagsNamed("max-wrong"), p.Goal == goalBest, "does not go with --goal best, which decides by votes of its own"},
		idleFlags{flagsNamed("strategy"), chosenStrategy && p.Goal == goalBest, "does not go with --goal best, which has a strategy of its own"},
		idleFlags{flagsNamed("goal tolerate check max-wrong allow-cycles strategy"), s.kind == kindReview && (p != prefsSettings{Parents: p.Parents, Goal: p.Goal} ||
			chosenStrategy || p.Goal == goalBest), "does not go with --review"},
		idleFlags{flagsNamed("jobs " + jobsAlias), s.problem.Spec != nil && t.Jobs > 1, "does not go with an interview, in which each question rests on the last answer"},
		idleFlags{flagsNamed("stdio manual web budget cost seed strategy jobs " + jobsAlias), s.kind == kindPredict,
			"does not apply to predictions, which follow standard input"},
	)
	switch {
	case err != nil:
		return err
	case s.kind == kindPredict && len(s.who.command) > 0:
		return badInput(errors.New("predictions follow standard input, and run no command"))
	case s.who.stdio && t.Checkout == gitrepo.InPlace:
		return badInput(errors.New("this search is --in-place, and --stdio checks nothing out"))
	case contexts && s.who.byCommand(t):
		return badInput(checkPanelPlaceholders(t.Command.Args, s.problem.Fields))
	}
	return nil
}

// runFlags are the flags that say how a search is run, and do not change its plan.
var runFlags = flagsNamed("web listen journal no-journal report output catalogue launcher timeout on-timeout on-crash fails-with " +
	"in-place no-checkout carry no-carry")

// sayIdleInPlan names the flags that a plan takes only so that one command line
// serves to plan and to search.
func (a *app) sayIdleInPlan(others ...string) {
	var idle []string
	for _, name := range slices.Concat(runFlags, others) {
		if a.given.Changed(name) {
			idle = append(idle, "--"+name)
		}
	}
	if len(idle) > 0 {
		a.say("a plan runs nothing and writes no file, so it is the same without %s", strings.Join(idle, ", "))
	}
}
