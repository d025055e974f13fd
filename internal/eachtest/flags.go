package eachtest

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/sonde/sonde/internal/console"
	"github.com/sonde/sonde/internal/suitefile"
)

// BindNew declares --each-test, which only a new search takes.
func BindNew(flags *pflag.FlagSet, chosen *bool) {
	flags.BoolVar(chosen, "each-test", false, "read each test's result (JUnit XML, go test -json or TAP), and find each one's culprit")
}

// Bind declares --results, which resume can change.
func Bind(flags *pflag.FlagSet, patterns *[]string) {
	flags.StringArrayVar(patterns, "results", *patterns,
		"with --each-test, read the files that a run writes and `GLOB` matches, not its output; may be repeated")
}

// Check refuses the flags that do not go with --each-test.
func (s *Search) Check() error {
	err := s.RefuseIdle(
		console.Idle("stdio manual", true, "does not go with --each-test, which reads the results of a command"),
		console.Idle("flaky", s.Flaky, "does not go with --each-test, which takes results to be reliable; search for a flaky test alone"),
		console.Idle("contexts", s.Contexts, "2 does not go with --each-test, which takes results to be the same in every run"),
		console.Idle("shape", s.Window, "window does not go with --each-test, which takes a broken test to stay broken"),
		console.Idle("find-fix", s.Options.Fix, "does not go with --each-test, which finds where tests broke"),
		console.Idle("no-verify", true, "does not go with --each-test, which runs the ends to learn which tests broke"),
		console.Idle("origins", s.Options.Origins != 1, "does not go with --each-test, which finds one culprit for each test"),
		console.Idle("cover simulate epsilon", true, "does not go with --each-test, whose plan is only its worst case"),
		console.Idle("known bisect-log fails-with", true, "does not go with --each-test: it judges the whole suite, and not each test"),
	)
	switch {
	case err != nil:
		return err
	case !s.ByCommand() && !s.Planning:
		return console.Refuse("--each-test reads the results of a command; give one after --")
	}
	for _, pattern := range s.Results {
		if err := suitefile.CheckPattern(pattern); err != nil {
			return console.Refuse("--results %q: %w", pattern, err)
		}
	}
	return s.checkJobs()
}

// checkJobs refuses patterns that would let one job read another's files.
func (s *Search) checkJobs() error {
	site, canSeparate := s.Site.(Separate)
	apart := canSeparate && site.HasFolderPerJob()
	for _, pattern := range s.patterns() {
		// With a wildcard beside it, "v1" would match the files of "v10".
		vague := slices.ContainsFunc([]string{"*{}", "{}*", "?{}", "{}?"},
			func(pair string) bool { return strings.Contains(pattern, pair) })
		if s.Settings.Jobs > 1 && !(apart && filepath.IsLocal(pattern)) && (vague || !strings.Contains(pattern, "{}")) {
			return console.Refuse("--results %q would match the files of all %d jobs; have each run write its own, "+
				"and put {} for the vertex in the pattern, as in 'results/{}/*.xml'", pattern, s.Settings.Jobs)
		}
	}
	return nil
}

// patterns returns those of --results. One that leads into the command's folder
// is made relative, since that folder is another in each worktree.
func (s *Search) patterns() []string {
	patterns := slices.Clone(s.Results)
	for i, pattern := range patterns {
		if inside, err := filepath.Rel(s.Settings.Command.Dir, pattern); filepath.IsAbs(pattern) && err == nil && filepath.IsLocal(inside) {
			patterns[i] = inside
		}
	}
	return patterns
}
