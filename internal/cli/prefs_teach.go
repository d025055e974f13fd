package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/theory"
)

type lessonReport struct {
	theory.Lesson
	Size       int      `json:"size"`
	Unverified []string `json:"unverified,omitempty"`
}

func (r lessonReport) print(p *printer) {
	p.line("No other complete acyclic net with at most %s an attribute agrees with %s:", count(r.Parents, "parent"), count(r.Size, "comparison"))
	var rows [][]string
	for _, example := range r.Examples {
		rows = append(rows, []string{example.Better.String(), ">", example.Worse.String()})
	}
	if p.table(rows); r.Smallest {
		p.line("No fewer will do.")
	}
}

func (a *app) prefsTeachCommand() *cobra.Command {
	command := &cobra.Command{Use: "teach NET", Short: "List a few comparisons that pin a net down", Example: "  sonde prefs teach mine.yaml", Args: expect("NET")}
	parents := command.Flags().Int("parents", -1, "among the nets with at most `K` parents an attribute; -1 is any number if that class is small, else as many as this net has")
	return a.onNet(command, func(_ context.Context, net *cpnet.Net, _ []string) (report, error) {
		lesson, err := theory.Teach(net.Feasible(), *parents)
		if err != nil {
			return nil, err
		}
		return lessonReport{lesson, len(lesson.Examples), net.Unverified()}, nil
	})
}
