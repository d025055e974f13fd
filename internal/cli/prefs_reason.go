package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/netfile"
)

// onNet completes a command whose first argument is a net file. Whatever the
// library refuses of such a net is bad input.
func (a *app) onNet(command *cobra.Command, act func(ctx context.Context, net *cpnet.Net, args []string) (report, error)) *cobra.Command {
	command.RunE = func(command *cobra.Command, args []string) error {
		net, err := netfile.Read(args[0])
		if err != nil {
			return err
		}
		result, err := act(command.Context(), net, args)
		if result == nil || command.Context().Err() != nil {
			return errors.Join(badInput(err), command.Context().Err())
		}
		return errors.Join(a.show(result), err)
	}
	return command
}

func needPreferences(net *cpnet.Net, path string) error {
	if len(net.Statements()) == 0 {
		return fmt.Errorf("%s states no preferences; learn them with 'sonde prefs learn'", path)
	}
	return nil
}

type bestReport struct {
	Best cpnet.Assignment `json:"best"`
}

func (r bestReport) print(p *printer) { p.line("%s", r.Best) }

func (a *app) prefsBestCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "best NET", Short: "Print the best outcome of a net that is not forbidden",
		Example: "  sonde prefs best mine.yaml\n  sonde prefs best mine.yaml --given main=fish", Args: expect("NET"),
	}
	given := command.Flags().StringArray("given", nil, "fix some attributes, as in `main=fish,wine=red`")
	return a.onNet(command, func(_ context.Context, net *cpnet.Net, args []string) (report, error) {
		var fixed cpnet.Assignment
		for _, text := range *given {
			some, err := net.ParseAssignment(text)
			if err != nil {
				return nil, fmt.Errorf("--given: %w", err)
			}
			fixed = append(fixed, some...)
		}
		best, err := net.Best(fixed)
		if err = errors.Join(err, needPreferences(net, args[0])); err != nil {
			return nil, err
		}
		if audit, err := net.Audit(); err == nil && !audit.Complete {
			a.say("the net is incomplete; where it states nothing, the value listed first is taken")
		}
		return bestReport{best}, nil
	})
}

// compareReport is a comparison of two outcomes, called by names.
type compareReport struct {
	cpnet.Comparison
	net   *cpnet.Net
	names [2]string
}

func (r compareReport) print(p *printer) {
	better, worse := r.names[0], r.names[1]
	switch r.Verdict {
	case cpnet.Equal:
		p.line("They are the same in every attribute.")
	case cpnet.Incomparable:
		p.line("Neither is better: no series of single improvements leads from one to the other.")
	case cpnet.Unknown:
		p.line("Unknown: the search was cut short.")
	case cpnet.SecondBetter:
		better, worse = worse, better
		fallthrough
	default:
		p.line("%s is better than %s.", better, worse)
		printFlips(p, r.net, r.Flips)
	}
}

// printFlips explains each step of a series of improving flips.
func printFlips(p *printer, net *cpnet.Net, flips []cpnet.Assignment) {
	p.line("From %s:", flips[0])
	for step := 1; step < len(flips); step++ {
		for attribute, now := range flips[step] {
			before := flips[step-1][attribute]
			if before == now {
				continue
			}
			var when cpnet.Assignment
			for _, parent := range net.Parents(attribute) {
				when = append(when, flips[step][parent])
			}
			reason := "always"
			if when != nil {
				reason = "with " + when.String()
			}
			p.line("  %d. change %s from %s to %s, which you prefer %s", step, now.Attribute, before.Value, now.Value, reason)
		}
	}
}

func compare(ctx context.Context, timeout time.Duration, net *cpnet.Net, sides [2]cpnet.Assignment, names [2]string) (report, error) {
	if timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, timeout)
		defer cancel()
	}
	comparison, err := net.Compare(ctx, sides[0], sides[1])
	if err != nil {
		return nil, err
	}
	return compareReport{comparison, net, names}, nil
}

func (a *app) prefsCompareCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "compare NET (A B | QUERY)", Short: "Say whether one outcome is better than another, and why",
		Long: `Say whether one outcome is better than another, with the single improvements
that lead from the worse to the better. QUERY is an XML query of GenCPnet or
CRISNER; its BETTER outcome is A.`,
		Example: "  sonde prefs compare mine.yaml main=fish,wine=red main=steak,wine=none", Args: expect("NET", "A", "[B]"),
	}
	timeout := command.Flags().Duration("timeout", 0, "give the verdict \"unknown\" after this `time`")
	return a.onNet(command, func(ctx context.Context, net *cpnet.Net, args []string) (_ report, err error) {
		var sides [2]cpnet.Assignment
		if len(args) == 2 && strings.Contains(args[1], "=") {
			return nil, errors.New("missing B, the second outcome")
		} else if len(args) == 2 {
			sides[0], sides[1], err = netfile.ReadQuery(args[1])
		} else if sides[0], err = net.ParseAssignment(args[1]); err == nil {
			sides[1], err = net.ParseAssignment(args[2])
		}
		if err != nil {
			return nil, err
		}
		if !net.Acyclic() {
			a.say("the net is cyclic, so each outcome might be better than the other; 'sonde prefs check' tells whether any is")
		}
		return compare(ctx, *timeout, net, sides, [2]string{sides[0].String(), sides[1].String()})
	})
}

type checkReport struct {
	cpnet.Audit
	net *cpnet.Net
}

func (r checkReport) print(p *printer) {
	p.line("complete: %s", yesNo(r.Complete))
	for _, gap := range r.Incomplete {
		if len(gap.When) == 0 {
			p.line("  the values of %s are not all placed", gap.Attribute)
		} else {
			p.line("  the values of %s are not all placed in %s, such as %s", gap.Attribute, count(gap.Contexts, "context"), gap.When)
		}
	}
	if p.line("acyclic: %s", yesNo(r.Acyclic)); !r.Acyclic {
		p.line("  %s depends on %s", r.Cycle[0], strings.Join(append(r.Cycle[1:], r.Cycle[0]), ", which depends on "))
	}
	if p.line("idle parents: %s", yesNo(len(r.Idle) > 0)); len(r.Idle) > 0 {
		for _, idle := range r.Idle {
			p.line("  %s never changes with %s", idle.Attribute, strings.Join(idle.On, " or "))
		}
	}
	switch {
	case r.Consistent == nil:
		p.line("consistent: unknown; the cycles involve more than the limit of %d outcomes", cpnet.MaxConsistencyOutcomes)
	case *r.Consistent:
		p.line("consistent: yes")
	default:
		p.line("consistent: no; an outcome is better than itself.")
		printFlips(p, r.net, r.Flips)
	}
}

func yesNo(holds bool) string {
	if holds {
		return "yes"
	}
	return "no"
}

func (a *app) prefsCheckCommand() *cobra.Command {
	return a.onNet(&cobra.Command{
		Use: "check NET", Short: "Say whether a net is complete, acyclic and consistent, and which parents are idle",
		Long:    "Say whether a net is complete, acyclic and consistent, and which parents are idle.\nAn inconsistent net gives exit status 4.",
		Example: "  sonde prefs check mine.yaml", Args: expect("NET"),
	}, func(_ context.Context, net *cpnet.Net, _ []string) (report, error) {
		audit, err := net.Audit()
		if err != nil {
			return nil, err
		}
		if audit.Flips != nil {
			err = errContradiction
		}
		return checkReport{audit, net}, err
	})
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
		net, err := netfile.Read(args[0])
		if err != nil {
			return err
		}
		return a.writeNet(out, net, args[0])
	}
	return command
}

// shape is the flags that describe a class of nets.
type shape struct{ attributes, values, parents int }

func bindShape(command *cobra.Command) *shape {
	s := &shape{}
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
	shape, out := bindShape(command), bindNetOutput(command)
	seed := command.Flags().Uint64("seed", 0, "the same `N` gives the same net")
	command.RunE = func(*cobra.Command, []string) error {
		if min(shape.attributes, shape.values) < 1 || shape.attributes > cpnet.MaxAttributes || shape.values > cpnet.MaxValues {
			return badInput(fmt.Errorf("a net has 1 to %d attributes, of 1 to %d values", cpnet.MaxAttributes, cpnet.MaxValues))
		}
		attributes := make([]cpnet.Attribute, shape.attributes)
		for i := range attributes {
			attributes[i].Name = fmt.Sprint("x", i+1)
			for value := range shape.values {
				attributes[i].Values = append(attributes[i].Values, fmt.Sprint("v", value+1))
			}
		}
		net, err := cpnet.Random(attributes, shape.parents, *seed)
		if err != nil {
			return badInput(err)
		}
		return a.writeNet(out, net)
	}
	return command
}
