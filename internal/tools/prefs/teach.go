package prefs

import (
	"context"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/internal/console"
	"github.com/sonde/sonde/internal/phrase"
	"github.com/sonde/sonde/internal/view"
	"github.com/sonde/sonde/theory"
)

type lessonReport struct {
	theory.Lesson
	Size       int      `json:"size"`
	Unverified []string `json:"unverified,omitempty"`
}

func (r lessonReport) Describe(d *view.Doc) {
	d.Finding("No other complete acyclic net with at most %s an attribute agrees with %s:",
		phrase.Count(r.Parents, "parent"), phrase.Count(r.Size, "comparison"))
	var rows [][]string
	for _, example := range r.Examples {
		rows = append(rows, []string{example.Better.String(), ">", example.Worse.String()})
	}
	if d.Table(rows); r.Smallest {
		d.Finding("No fewer will do.")
	}
}

func teachCommand(c *console.Console) *console.Command {
	cmd := &console.Command{
		Use: "teach NET", Short: "List a few comparisons that pin a net down",
		Example: "  sonde prefs teach mine.yaml", Args: []string{"NET"},
	}
	parents := cmd.Flags().Int("parents", -1,
		"among the nets with at most `K` parents an attribute; -1 is any number if that class is small, else as many as this net has")
	return onNet(c, cmd, func(_ context.Context, net *cpnet.Net, _ []string) (view.Report, error) {
		lesson, err := theory.Teach(net.Feasible(), *parents)
		if err != nil {
			return nil, err
		}
		return lessonReport{lesson, len(lesson.Examples), net.Unverified()}, nil
	})
}
