package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sonde/sonde/internal/gitrepo"
	"github.com/sonde/sonde/internal/runner"
)

// settings are the choices that a journal keeps, and that resume can change.
type settings struct {
	Budget  int            `json:"budget,omitempty"`
	Cost    price          `json:"cost,omitzero"`
	Command runner.Command `json:"command,omitzero"`
	// ScriptSum tells whether the command's script has been edited, and Former
	// holds the commands that answered before this one.
	ScriptSum string          `json:"script_sum,omitempty"`
	Former    []formerCommand `json:"former_commands,omitempty"`
	// Source is what the user named to search: a file without its folder, or a range.
	Source string `json:"source,omitempty"`
	// Repository is where the problem's repository has moved to, if it has.
	Repository string `json:"repository,omitempty"`
	// Checkout says where commits are tested.
	Checkout gitrepo.Mode `json:"checkout,omitempty"`
	// Carry says which of the user's own files worktrees get.
	Carry carrySettings `json:"carry,omitzero"`
	// Manual says that the questions were last handed out for later.
	Manual bool `json:"manual,omitempty"`
	// Output is the file to write the result to.
	Output string `json:"output,omitempty"`
	// Report is the page to write at the end, and Catalogue the table to rank then.
	Report    string `json:"report,omitempty"`
	Catalogue string `json:"catalogue,omitempty"`
	learning
	// Carried counts the answers that were given before learning last changed.
	Carried int `json:"carried,omitempty"`
}

// learning holds the settings that decide which questions are asked.
type learning struct {
	Jobs     int           `json:"jobs,omitempty"`
	Seed     uint64        `json:"seed,omitempty"`
	Strategy string        `json:"strategy,omitempty"`
	Cut      cutSettings   `json:"cut,omitzero"`
	Prefs    prefsSettings `json:"prefs,omitzero"`
}

// equal compares what a journal would keep.
func (l learning) equal(other learning) bool {
	mine, _ := json.Marshal(l) // what cannot be marshalled is reported when the journal is written
	theirs, _ := json.Marshal(other)
	return bytes.Equal(mine, theirs)
}

// clone copies what a journal would keep.
func (s *settings) clone() (*settings, error) {
	encoded, err := json.Marshal(s)
	if err != nil {
		return nil, err
	}
	copied := defaultSettings()
	return copied, json.Unmarshal(encoded, copied)
}

func defaultSettings() *settings { return &settings{learning: learning{Jobs: 1, Strategy: "auto"}} }

// jobsAlias is the long name of -s, which means --jobs.
const jobsAlias = "jobs-s"

// bind declares the flags of every search. Like each bind method, it takes its
// defaults from the value that it fills.
func (s *settings) bind(flags *pflag.FlagSet, strategies string) {
	flags.IntVar(&s.Budget, "budget", s.Budget, "stop with a partial result after `N` answers in all (default: no limit)")
	flags.Var(&s.Cost, "cost", "what one answer takes: a time such as 20m, or a number")
	flags.IntVarP(&s.Jobs, "jobs", "j", s.Jobs, "keep up to `N` questions open at once")
	// A flag has one short form, so the papers' letter needs a flag of its own.
	flags.VarPF(flags.Lookup("jobs").Value, jobsAlias, "s", "").Hidden = true
	flags.Uint64Var(&s.Seed, "seed", s.Seed, "`N` decides between equally good questions")
	flags.StringVar(&s.Strategy, "strategy", s.Strategy, "how to choose questions: `"+strategies+"`")
	flags.DurationVar(&s.Command.Timeout, "timeout", s.Command.Timeout, "end a command, and all that it started, after this `time`")
	bindReport(flags, &s.Report)
	flags.Var((*words)(&s.Command.Launcher), "launcher", "run each command through this prefix, such as 'srun -p short'")
}

func bindReport(flags *pflag.FlagSet, path *string) {
	flags.StringVar(path, "report", *path, "also write the result as one HTML page, to `FILE`")
}

// answering holds the flags that say, for one run only, who answers and where
// the journal is.
type answering struct {
	stdio, manual, web bool
	listen             string
	journal            string
	noJournal          bool
	command            []string
}

func (w *answering) bind(command *cobra.Command, newSearch bool) {
	flags := command.Flags()
	flags.BoolVar(&w.stdio, "stdio", false, "exchange questions and answers as JSON lines on standard output and input")
	flags.BoolVar(&w.manual, "manual", false, "print the questions and exit; answer later with 'sonde tell'")
	flags.BoolVar(&w.web, "web", false, "answer in the browser or, with a command, watch there")
	flags.StringVar(&w.listen, "listen", "127.0.0.1:0", "with --web, the `address` to serve on")
	if !newSearch {
		bindJournal(flags, &w.journal)
		return
	}
	w.bindNewJournal(flags)
}

func (w *answering) bindNewJournal(flags *pflag.FlagSet) {
	flags.StringVar(&w.journal, "journal", "", "keep the search in `FILE`, and resume it if it exists (default: a new file in the state folder)")
	flags.BoolVar(&w.noJournal, "no-journal", false, "keep no journal")
}

func bindJournal(flags *pflag.FlagSet, path *string) {
	flags.StringVar(path, "journal", "", "the search's journal `FILE` (default: the latest that belongs where you are)")
}

// apply checks the flags against each other, and notes in s who answers.
func (w *answering) apply(s *settings) (err error) {
	ways := slices.DeleteFunc([]bool{w.stdio, w.manual, len(w.command) > 0}, func(chosen bool) bool { return !chosen })
	switch {
	case len(ways) > 1:
		return errors.New("choose one of a command, --stdio and --manual")
	case w.web && (w.stdio || w.manual):
		return errors.New("--web does not go with --stdio or --manual")
	case w.noJournal && w.journal != "":
		return errors.New("choose one of --journal and --no-journal")
	case w.noJournal && w.manual:
		return errors.New("--manual needs a journal to take the answers later")
	case s.Budget < 0:
		return errors.New("--budget cannot be negative")
	case s.Jobs < 1:
		return errors.New("--jobs must be at least 1")
	case s.Command.Timeout < 0:
		return errors.New("--timeout cannot be negative")
	}
	s.Manual = w.manual
	if len(w.command) > 0 {
		s.Command.Args = w.command
		s.Command.Dir, err = os.Getwd()
	}
	if w.byCommand(s) {
		s.ScriptSum = s.Command.ScriptSum()
	}
	return err
}

// byCommand reports whether a command answers in this run.
func (w *answering) byCommand(s *settings) bool {
	return len(s.Command.Args) > 0 && !w.stdio && !w.manual
}

// bindKind declares the flags that only some kinds of search have.
func (s *settings) bindKind(flags *pflag.FlagSet, kind kind) {
	switch kind {
	case kindCut, kindContexts:
		s.bindCut(flags)
	case kindPredict:
	case kindShortlist:
		flags.StringVarP(&s.Output, "output", "o", s.Output, "write the acceptable rows to `FILE`, as CSV")
	default:
		s.bindPrefs(flags)
		flags.StringVarP(&s.Output, "output", "o", s.Output, "write the net to `FILE`: as JSON or XML if its name ends so, and otherwise as YAML")
	}
}
