// Package schema is what a journal of version 1 holds of a search, beside its
// questions and answers: the problem, on the first line, and the settings.
//
// These types exist only to be written and read, and contain no type of another
// package, so no change elsewhere can alter the format. A JSON name must never
// change, and a new field must mean the old behaviour when it is absent. What only
// one kind of search keeps is declared likewise, in that kind's record.go.
package schema

import (
	"time"

	"github.com/sonde/sonde/command"
)

// The names under which journals keep the kinds of search for a cut. A search of
// commits has the same names, and a Git in its problem.
const (
	KindCut      = "cut"
	KindContexts = "contexts"
	KindEachTest = "each-test"
	KindMeasure  = "measure"
)

// IsCut reports whether a journal's kind is one of those.
func IsCut(kind string) bool {
	return kind == KindCut || kind == KindContexts || kind == KindEachTest || kind == KindMeasure
}

// Settings are the settings of every search. A journal's line holds them in one
// object with those of the search's kind.
type Settings struct {
	Budget  int     `json:"budget,omitempty"`
	Cost    Cost    `json:"cost,omitzero"`
	Command Command `json:"command,omitzero"`
	// ScriptSum tells whether the command's script has been edited, and Former
	// holds the commands that answered before this one.
	ScriptSum string          `json:"script_sum,omitempty"`
	Former    []FormerCommand `json:"former_commands,omitempty"`
	// Patches are applied to each commit before its setup. PreparedSince is when they or the setup last changed, if ever.
	Patches       []Patch   `json:"patches,omitempty"`
	PreparedSince time.Time `json:"prepared_since,omitzero"`
	// Source is what the user named to search: a file without its folder, or a range.
	Source string `json:"source,omitempty"`
	// Manual says that the questions were last handed out for later.
	Manual bool `json:"manual,omitempty"`
	// Output is the file to write the result to, and Report the page.
	Output string `json:"output,omitempty"`
	Report string `json:"report,omitempty"`
	Choosing
	// Carried counts the answers that were given before the settings that choose
	// the questions last changed.
	Carried int `json:"carried,omitempty"`
}

// Choosing holds the settings of every search that decide which questions are asked.
type Choosing struct {
	Jobs     int    `json:"jobs,omitempty"`
	Seed     uint64 `json:"seed,omitempty"`
	Strategy string `json:"strategy,omitempty"`
}

// AutoStrategy is the strategy of a search that names none.
const AutoStrategy = "auto"

// DefaultSettings returns what absent fields mean.
func DefaultSettings() Settings { return Settings{Choosing: Choosing{Jobs: 1, Strategy: AutoStrategy}} }

// Cost is what one answer takes, in time or in units.
type Cost struct {
	Each float64 `json:"each"`
	// Unit is "seconds" for a time, and otherwise empty.
	Unit string `json:"unit,omitempty"`
}

// Command is the command that answers.
type Command struct {
	Args     []string      `json:"args,omitempty"`
	Dir      string        `json:"dir,omitempty"`
	Launcher []string      `json:"launcher,omitempty"`
	Timeout  time.Duration `json:"timeout_ns,omitempty"`
	// OnTimeout and OnCrash are "bad", "skip", "stop" or empty.
	OnTimeout string `json:"on_timeout,omitempty"`
	OnCrash   string `json:"on_crash,omitempty"`
	FailsWith string `json:"fails_with,omitempty"`
	Setup     string `json:"setup,omitempty"`
}

// CommandOf returns the record of a command.
func CommandOf(c command.Command) Command {
	return Command{c.Args, c.Dir, c.Launcher, c.Timeout, string(c.OnTimeout), string(c.OnCrash), c.FailsWith, c.Setup}
}

// Build returns the command that a record describes.
func (c Command) Build() command.Command {
	return command.Command{
		Args: c.Args, Setup: c.Setup, Dir: c.Dir, Launcher: c.Launcher, Timeout: c.Timeout,
		OnTimeout: command.Policy(c.OnTimeout), OnCrash: command.Policy(c.OnCrash), FailsWith: c.FailsWith,
	}
}

// FormerCommand is a command that answered until the user replaced it, or edited its script.
type FormerCommand struct {
	Args      []string  `json:"args"`
	ScriptSum string    `json:"script_sum,omitempty"`
	Until     time.Time `json:"until"`
	Preparation
}
