package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/netfile"
)

// readNet reads a net to reason with, and warns if some of it is unverified.
func (a *app) readNet(path string) (*cpnet.Net, error) {
	net, err := netfile.Read(path)
	if err == nil && len(net.Unverified()) > 0 {
		a.say("warning: %s is unverified for %s, which may be incomplete or depend on more than is shown", path, someOf(net.Unverified(), 12))
	}
	return net, err
}

func bindNetOutput(command *cobra.Command) *output[netfile.Format] {
	return bindOutput(command, netfile.YAML, netfile.JSON, netfile.XML)
}

func (a *app) writeNet(out *output[netfile.Format], net *cpnet.Net, inputs ...string) error {
	return out.write(a, func(w io.Writer, format netfile.Format) error { return netfile.Encode(w, net, format) }, inputs...)
}

func (a *app) prefsConvertCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "convert NET", Short: "Write a net as YAML, JSON, or the XML of GenCPnet and CRISNER",
		Example: "  sonde prefs convert cpnet.xml -o cpnet.yaml", Args: expect("NET"),
	}
	out := bindNetOutput(command)
	command.RunE = func(_ *cobra.Command, args []string) error {
		net, err := a.readNet(args[0])
		if err != nil {
			return err
		}
		if err := checkLoss(out.path, net, isWhole(net)); err != nil {
			return badInput(fmt.Errorf("%w, which a net that is not whole does not replace; write to another file", err))
		}
		return a.writeNet(out, net, args[0])
	}
	return command
}

// netClass is the flags that describe a class of nets.
type netClass struct{ attributes, values, parents int }

func bindNetClass(command *cobra.Command) *netClass {
	s := &netClass{}
	command.Flags().IntVar(&s.attributes, "attributes", 4, "the number `N` of attributes")
	command.Flags().IntVar(&s.values, "values", 2, "the number `M` of values of each")
	command.Flags().IntVar(&s.parents, "parents", 1, "an attribute depends on at most `K` others")
	return s
}

func (a *app) prefsRandomCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "random", Short: "Make a random complete acyclic net",
		Example: "  sonde prefs random --attributes 6 --values 3 --parents 2 --seed 7", Args: expect(),
	}
	class, out := bindNetClass(command), bindNetOutput(command)
	seed := command.Flags().Uint64("seed", 0, "the same `N` gives the same net")
	command.RunE = func(*cobra.Command, []string) error {
		if min(class.attributes, class.values) < 1 || class.attributes > cpnet.MaxAttributes || class.values > cpnet.MaxValues {
			return badInput(fmt.Errorf("a net has 1 to %d attributes, of 1 to %d values", cpnet.MaxAttributes, cpnet.MaxValues))
		}
		attributes := make([]cpnet.Attribute, class.attributes)
		for i := range attributes {
			attributes[i].Name = fmt.Sprint("x", i+1)
			for value := range class.values {
				attributes[i].Values = append(attributes[i].Values, fmt.Sprint("v", value+1))
			}
		}
		net, err := cpnet.Random(attributes, class.parents, *seed)
		if err != nil {
			return badInput(err)
		}
		return a.writeNet(out, net)
	}
	return command
}
