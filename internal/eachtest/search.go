// Package eachtest is --each-test: the search for the culprit of each failing test of a
// suite. It has the flags, the runs, the words, the plan and the result, for any graph.
package eachtest

import (
	"github.com/sonde/sonde/command"
	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/console"
	"github.com/sonde/sonde/internal/culprits"
	"github.com/sonde/sonde/internal/session"
	"github.com/sonde/sonde/internal/suite"
	"github.com/sonde/sonde/internal/view"
)

// Search is a search for a cut, as --each-test needs to know it.
type Search struct {
	*session.Search
	Graph   *dag.Graph
	Options cut.Options
	Site    Site
	Names   session.Names[cut.Question]
	// Results holds the patterns of --results. Without any, the command prints its results.
	Results []string
	// Flaky, Contexts and Window say that the user has asked for a search of that sort as well.
	Flaky, Contexts, Window bool
}

// Site is what a vertex is to the user, and where it is run.
type Site interface {
	command.Site
	// Title returns a vertex as the user knows it.
	Title(vertex string) string
}

// Separate is a Site at which jobs need not share a folder.
type Separate interface {
	// HasFolderPerJob reports whether each job runs in a folder of its own.
	HasFolderPerJob() bool
}

// fact is a run with its results.
type fact = inquiry.Fact[cut.Question, suite.Run]

func (s *Search) learner() (*culprits.Search, error) {
	learner, err := culprits.New(s.Graph, s.Options)
	if err != nil {
		return nil, console.Refuse("--each-test: %w", err)
	}
	return learner, nil
}

// Session returns the session of the search. Site is what has to be set up, and
// complete adds a kind's own part to a result; either may be nil.
func (s *Search) Session(site session.Site, complete func(*Report) view.Report) (*session.Session, error) {
	learner, err := s.learner()
	if err != nil {
		return nil, err
	}
	w := &words{search: s, learner: learner, complete: complete}
	_, good := learner.Ends()
	return session.New(s.Search, session.Subject[cut.Question, suite.Run]{
		Learner: learner, Words: w, Noun: "run", Names: s.Names, IsSkip: suite.Run.IsSkip, News: w.news, Revise: w.begin,
		Task:   func([]fact) command.Task[cut.Question, suite.Run] { return s.task(good[0]) },
		Extras: session.Extras{Site: site, Illustrate: w.illustrate},
	})
}
