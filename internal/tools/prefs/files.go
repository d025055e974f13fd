package prefs

import (
	"context"
	"fmt"
	"io"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/internal/console"
	"github.com/sonde/sonde/internal/nets"
	"github.com/sonde/sonde/netfile"
)

func bindNetOutput(cmd *console.Command) *console.Output[netfile.Format] {
	return console.BindOutput(cmd.Flags(), netfile.YAML, netfile.JSON, netfile.XML)
}

func writeNet(c *console.Console, out *console.Output[netfile.Format], net *cpnet.Net, inputs ...string) error {
	if err := nets.CheckPath(out.Path); err != nil {
		return err
	}
	return out.Write(c, func(w io.Writer, format netfile.Format) error { return netfile.Encode(w, net, format) }, inputs...)
}

func convertCommand(c *console.Console) *console.Command {
	cmd := &console.Command{
		Use: "convert NET", Short: "Write a net as YAML, JSON, or the XML of GenCPnet and CRISNER",
		Example: "  sonde prefs convert cpnet.xml -o cpnet.yaml", Args: []string{"NET"},
	}
	out := bindNetOutput(cmd)
	cmd.Run = func(ctx context.Context, given console.Args) error {
		args := given.Words
		net, err := nets.Read(c, args[0])
		if err != nil {
			return err
		}
		if err := nets.CheckLoss(out.Path, net, nets.IsWhole(net)); err != nil {
			return console.Refuse("%w, which a net that is not whole does not replace; write to another file", err)
		}
		return writeNet(c, out, net, args[0])
	}
	return cmd
}

func randomCommand(c *console.Console) *console.Command {
	cmd := &console.Command{
		Use: "random", Short: "Make a random complete acyclic net",
		Example: "  sonde prefs random --attributes 6 --values 3 --parents 2 --seed 7",
	}
	class, out := nets.BindClass(cmd.Flags()), bindNetOutput(cmd)
	seed := cmd.Flags().Uint64("seed", 0, "the same `N` gives the same net")
	cmd.Run = func(context.Context, console.Args) error {
		if min(class.Attributes, class.Values) < 1 || class.Attributes > cpnet.MaxAttributes || class.Values > cpnet.MaxValues {
			return console.Refuse("a net has 1 to %d attributes, of 1 to %d values", cpnet.MaxAttributes, cpnet.MaxValues)
		}
		attributes := make([]cpnet.Attribute, class.Attributes)
		for i := range attributes {
			attributes[i].Name = fmt.Sprint("x", i+1)
			for value := range class.Values {
				attributes[i].Values = append(attributes[i].Values, fmt.Sprint("v", value+1))
			}
		}
		net, err := cpnet.Random(attributes, class.Parents, *seed)
		if err != nil {
			return console.BadInput(err)
		}
		return writeNet(c, out, net)
	}
	return cmd
}
