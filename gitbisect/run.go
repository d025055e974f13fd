// Package gitbisect finds the commit that broke something, as "sonde git" does.
//
// Start with [Run], which does the whole search with a command. For another
// learner, or a person who answers, [Open] reads a range as a graph, and
// [History.Checkouts] gives the places in which its commits are tested.
//
// It drives the git program, so the user's configuration applies. Worktrees go
// under $XDG_STATE_HOME/sonde, by default ~/.local/state/sonde.
package gitbisect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/sonde/sonde/command"
	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/gitsearch"
	"github.com/sonde/sonde/internal/schema"
	"github.com/sonde/sonde/internal/script"
	"github.com/sonde/sonde/internal/store"
	"github.com/sonde/sonde/journal"
)

// Options are the settings of [Run]. Only Command is needed.
type Options struct {
	// Range selects the commits. Without a good one, Run goes back in growing steps to find
	// one. It sets MayLackGood and Resuming, and Notify if that is nil.
	Range Range
	// Command tests a commit, and exits as for "git bisect run". Its Dir defaults to the Range's.
	Command command.Command
	// Jobs is how many tests run at once; 0 means 1.
	Jobs int
	// Journal, if set, is the file that keeps the search, with the tests' logs in a
	// folder beside it. If it exists, the search resumes; it must be of the same
	// commits and command. The sonde program reads and resumes it too.
	Journal string
	// Budget, if positive, stops the search after that many tests, earlier runs included.
	Budget int
	// Skip holds revisions and ranges that cannot be tested.
	Skip []string
	// The likeliest commits are tested first: by what they change, and by what they have in common
	// with the command, its output and Hints. NoPriors takes all to be equally likely instead.
	Hints    []string
	NoPriors bool
	// AllOrigins goes on after the first culprit. A search for a window always does.
	AllOrigins bool
	// Flaky, if set, says that the test sometimes errs, so that its verdicts are
	// weighed and repeated. Its zero value learns how often.
	Flaky *cut.Noise
	// Mode, Carry, NoCarry and Apply are as in [CheckoutOptions].
	Mode    Mode
	Carry   []string
	NoCarry bool
	Apply   []Patch
	// Notify, if set, is told each verdict and whatever else a user should know, one
	// line at a time.
	Notify func(line string)
}

// Result is what [Run] has found.
type Result struct {
	// Status is Complete only if the search reached its end. It is Contradiction
	// if, for one, an end did not test as was said; Conflict then says how.
	cut.Result
	// Commits describes the vertices of the origins, up to 100 of each. The first
	// is the culprit, unless its origin is a list of Suspects.
	Commits []Commit `json:"commits,omitempty"`
	// Submodule is set if the culprit only moves one, and the search has gone on inside that.
	Submodule *Submodule `json:"submodule,omitempty"`
	// Answers holds every test, with the path of its log.
	Answers []inquiry.Fact[cut.Question, cut.Verdict] `json:"answers"`
	Carried
}

// Submodule is what a search has found in one.
type Submodule struct {
	Path string `json:"path"`
	// Origins and Commits are as in [Result].
	Origins []cut.Origin `json:"origins"`
	Commits []Commit     `json:"commits,omitempty"`
}

// mostDescribed is how many commits of one origin a result describes.
const mostDescribed = 100

// Run searches a range with a command. It tests the ends too, and leaves the
// user's checkout as it was and no worktree behind, also if ctx ends.
//
// If the search is cut short, by ctx or by a test without a verdict, the result so
// far comes with the error. Without a journal, logs go to a temporary folder that is kept.
func Run(ctx context.Context, options Options) (result Result, err error) {
	b, err := newBisection(ctx, options)
	if err != nil {
		return Result{}, err
	}
	defer b.journal.close()
	checkouts, err := b.history.Checkouts(b.checkoutOptions())
	if err != nil {
		return Result{}, err
	}
	defer func() { err = errors.Join(err, checkouts.Close()) }()
	return b.run(ctx, checkouts)
}

// bisection is one call of Run.
type bisection struct {
	Options
	history  *History
	settings settings
	journal  *journalFile
	// steps is nil unless no good commit was given.
	steps   []schema.Step
	learner gitsearch.Learner
	// search is the learner, unless that is of a window.
	search *gitsearch.Search
}

// newBisection does all that can refuse a search before anything is checked out.
func newBisection(ctx context.Context, options Options) (_ *bisection, err error) {
	b := &bisection{Options: options}
	b.Notify = oneAtATime(b.Notify)
	if b.Command.Dir, err = filepath.Abs(cmp.Or(b.Command.Dir, b.Range.Dir)); err != nil {
		return nil, err
	}
	if err := b.checkoutOptions().check(); err != nil {
		return nil, err
	}
	if b.Range.Notify == nil {
		b.Range.Notify = b.Notify
	}
	_, err = os.Stat(b.Journal)
	b.Range.Resuming, b.Range.MayLackGood = err == nil, b.Flaky == nil && b.Mode != InPlace
	if b.history, err = Open(ctx, b.Range); err != nil {
		return nil, err
	}
	if h := b.history; h.LacksGood() {
		if b.steps, h.Graph, err = gitsearch.ReadSteps(ctx, h.repo(), h.Bad[0]); err != nil {
			return nil, err
		}
	}
	if b.Journal != "" {
		b.history.MoveTo(b.history.Dir)
	}
	if err := b.Command.Check(); err != nil {
		return nil, err
	}
	if err := b.settle(ctx); err != nil {
		return nil, err
	}
	if err := b.newLearner(); err != nil {
		return nil, err
	}
	if b.journal, err = openJournal(b.Journal, b.problem(), &b.settings); err != nil || b.journal == nil {
		return b, err
	}
	if err := b.newLearner(); err != nil { // with what the journal has kept
		b.journal.close()
		return nil, fmt.Errorf("%s: %w", b.Journal, err)
	}
	return b, nil
}

func (b *bisection) problem() schema.GitProblem {
	h := b.history
	git := &schema.Git{Dir: h.Dir, Bases: h.Bases, StandIns: h.StandIns, Paths: h.Paths, Fix: h.Fix, Steps: b.steps}
	return schema.GitProblem{Graph: schema.GraphOf(h.Graph), Git: git}
}

func oneAtATime(notify func(string)) func(string) {
	var turn sync.Mutex
	return func(line string) {
		if turn.Lock(); notify != nil {
			notify(line)
		}
		turn.Unlock()
	}
}

func (b *bisection) checkoutOptions() CheckoutOptions {
	return CheckoutOptions{
		Mode: b.Mode, Jobs: b.Jobs, Command: b.Command, Carry: b.settings.Carry.Paths, NoCarry: b.NoCarry,
		Apply: b.Apply, Journal: b.Journal, Notify: b.Notify,
	}
}

// settle works out the settings, as a journal keeps them.
func (b *bisection) settle(ctx context.Context) error {
	switch {
	case b.Jobs < 0 || b.Budget < 0 || b.Command.Timeout < 0:
		return errors.New("jobs, budget and timeout cannot be negative")
	case b.Range.Window && b.Flaky != nil:
		return errors.New("a search for a window needs a reliable test")
	case len(b.Hints) > 0 && (b.NoPriors || b.Range.Window):
		return errors.New("hints need priors, which a search for a window has none of")
	case b.Mode != Worktrees && (b.NoCarry || len(b.Carry) > 0):
		return fmt.Errorf("only worktrees are given files, and %s uses none", b.Mode)
	}
	h, s := b.history, &b.settings
	s.Settings = schema.DefaultSettings()
	s.Jobs, s.Budget, s.Source = max(1, b.Jobs), b.Budget, h.Source
	s.Command, s.Patches = schema.CommandOf(b.Command), recordOfPatches(b.Apply)
	s.ScriptSum = s.Command.ScriptSum()
	s.Identity, s.Checkout, s.Carry.None = h.Identity, string(b.Mode), b.NoCarry
	s.Cut = schema.Cut{Good: h.Good, Bad: h.Bad, Verify: true, Priors: !b.NoPriors && !b.Range.Window}
	s.Readings = schema.Readings{FirstParent: b.Range.FirstParent, Hints: schema.Hints{Stated: gitsearch.Stated(b.Hints)}}
	if b.Range.Window {
		s.Cut.Shape = string(cut.Window)
	} else if !b.AllOrigins {
		s.Cut.Origins = 1
	}
	if noise := b.Flaky; noise != nil {
		s.Cut.Flaky, s.Cut.Noise = true, schema.Noise{Confidence: noise.Confidence, MissRate: noise.MissRate, FalseRate: noise.FalseRate}
	}
	for _, seen := range h.Known {
		s.Cut.Known = append(s.Cut.Known, schema.KnownOf(seen))
	}
	for _, revisions := range b.Skip {
		expand := h.Expand
		if b.steps != nil {
			expand = h.repo().Expand
		}
		hashes, err := expand(ctx, revisions)
		if err != nil {
			return err
		}
		s.Cut.Untestable = append(s.Cut.Untestable, hashes...)
	}
	for _, path := range b.Carry {
		path, err := h.CarryPath(script.Path(h.Dir, path))
		if err != nil {
			return err
		}
		s.Carry.Paths = append(s.Carry.Paths, path)
	}
	return nil
}

func (b *bisection) run(ctx context.Context, checkouts *Checkouts) (Result, error) {
	carried, err := checkouts.Carried()
	if err != nil {
		return Result{}, err
	}
	for _, line := range carried.Summary() {
		b.Notify(line)
	}
	b.settings.Carry.Outcome = recordOfCarried(carried)
	options := inquiry.Options[cut.Question, cut.Verdict]{Jobs: b.Jobs, Budget: b.Budget}
	options.Changed = func(f fact, _ bool) { b.follow(ctx, f) }
	var logs string
	if b.journal != nil {
		if logs, err = store.Logs(b.Journal); err != nil {
			return Result{}, err
		}
		if err = b.journal.record(b.settings); err != nil {
			return Result{}, err
		}
		options.Journal, options.History = journal.For[cut.Question, cut.Verdict](b.journal.writer), b.journal.earlier
	}
	search, err := inquiry.New(b.learner, options)
	if err != nil {
		return Result{}, fmt.Errorf("%s: %w", b.Journal, err)
	}
	if b.search != nil {
		if err := b.search.Advance(ctx, nil); err != nil {
			return Result{}, err
		}
	}
	task := command.TestVertices(vertexSite{checkouts, b.search}, b.goodEnd(search.Facts()))
	pool := command.NewPool(b.Command, command.Options{Jobs: b.Jobs, Logs: logs, Notify: b.Notify}, task)
	defer pool.Close()
	err = search.Run(ctx, pool)

	result := Result{Result: b.learner.Result(), Answers: slices.Clone(search.Facts()), Carried: carried}
	result.Commits, result.Submodule = b.describeAll(result.Origins), b.submodule()
	return result, err
}

// goodEnd returns a commit at which the command should pass, if one is known.
func (b *bisection) goodEnd(facts []fact) string {
	if len(b.history.Good) > 0 {
		return b.history.Good[0]
	}
	if at := slices.IndexFunc(facts, func(f fact) bool { return f.Answer == cut.Good }); at >= 0 {
		return facts[at].Question.Vertex
	}
	return ""
}
