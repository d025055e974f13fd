package prefs

import (
	"context"
	"errors"
	"fmt"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/internal/console"
	"github.com/sonde/sonde/internal/draw"
	"github.com/sonde/sonde/internal/nets"
)

func drawCommand(c *console.Console) *console.Command {
	cmd := &console.Command{
		Use: "draw NET [A B]", Short: "Draw a net with its tables, or all its outcomes in order",
		Long: "Draw a net with its tables. With --outcomes, draw a small net's outcomes from worst to\n" +
			"best instead. With two outcomes A and B, also mark the proof that one is better.",
		Example: "  sonde prefs draw mine.yaml -o mine.svg\n" +
			"  sonde prefs draw mine.yaml main=fish,wine=red main=steak,wine=none -o why.svg",
		Args: []string{"NET", "[A]", "[B]"},
	}
	out := console.BindOutput(cmd.Flags(), draw.SVG, draw.DOT, draw.Mermaid)
	outcomes := cmd.Flags().Bool("outcomes", false, "draw the induced preference graph")
	cmd.Run = func(ctx context.Context, given console.Args) error {
		args := given.Words
		net, err := nets.Read(c, args[0])
		if err != nil {
			return err
		}
		if nets.At(out.Path) != nil && !console.SameFile(out.Path, args[0]) {
			return console.Refuse("%s holds a net; write the picture to another file", out.Path)
		}
		if err := nets.NeedPreferences(net, args[0]); err != nil && *outcomes && console.HoldsData(out.Path) {
			return console.Refuse("%s is kept as it is, since %w", out.Path, err)
		}
		if len(args) == 1 && !*outcomes {
			return out.Write(c, draw.Net(net).Write, args[0])
		}
		if len(args) == 2 {
			return console.Refuse("missing B, the second outcome")
		}
		var comparison cpnet.Dominance
		if len(args) > 1 {
			nets.SayDecisiveTies(c, net)
			first, firstErr := net.ParseAssignment(args[1])
			second, secondErr := net.ParseAssignment(args[2])
			if err = errors.Join(firstErr, secondErr); err == nil {
				comparison, err = net.Compare(ctx, first, second)
			}
			if err == nil && len(comparison.Flips) == 0 {
				err = fmt.Errorf("there is no proof to mark: the outcomes are %s", comparison.Verdict)
			}
		}
		picture, drawErr := draw.Outcomes(net, comparison.Flips)
		if err = errors.Join(err, drawErr); err != nil {
			return console.BadInput(err)
		}
		return out.Write(c, picture.Write, args[0])
	}
	return cmd
}
