package cli

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/netfile"
)

// compareReport is a comparison of two outcomes, called by names.
type compareReport struct {
	cpnet.Dominance
	net   *cpnet.Net
	sides [2]cpnet.Assignment
	names [2]string
}

func (r compareReport) print(p *printer) {
	better, worse := r.names[0], r.names[1]
	switch r.Verdict {
	case cpnet.Equal:
		p.line("They are the same in every attribute.")
	case cpnet.Incomparable:
		p.line("Neither is better: no series of single improvements leads from one to the other.")
		r.printTradeOff(p)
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

// printTradeOff says, of each difference, which outcome would gain by taking the
// other's value.
func (r compareReport) printTradeOff(p *printer) {
	first, _ := r.net.Outcome(r.sides[0]) // both have been compared
	second, _ := r.net.Outcome(r.sides[1])
	rows := [][]string{{"", r.names[0], r.names[1], ""}}
	for i, attribute := range r.net.Attributes() {
		if first[i] == second[i] {
			continue
		}
		row := []string{attribute.Name, attribute.Values[first[i]], attribute.Values[second[i]], "neither would gain by a swap"}
		switch forFirst, forSecond := r.net.Improves(second, i, first[i]), r.net.Improves(first, i, second[i]); {
		case forFirst && forSecond:
			row[3] = "each would be better with the other's"
		case forFirst:
			row[3] = "favours the first"
		case forSecond:
			row[3] = "favours the second"
		}
		rows = append(rows, row)
	}
	p.table(rows)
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
	return compareReport{comparison, net, sides, names}, nil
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
		if _, err := strconv.Atoi(args[1]); err == nil {
			return nil, errors.New("an outcome is written as in main=fish,wine=red; to compare two lines of a catalogue, use 'sonde prefs rank --explain'")
		}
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
