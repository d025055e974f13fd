package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sonde/sonde/cpnet"
)

// onNet completes a command whose first argument is a net file. Whatever the
// library refuses of such a net is bad input.
func (a *app) onNet(command *cobra.Command, act netAction) *cobra.Command {
	return a.onRead(a.readNet, command, act)
}

type netAction func(ctx context.Context, net *cpnet.Net, args []string) (report, error)

// onRead is onNet with a way to read the file.
func (a *app) onRead(read func(path string) (*cpnet.Net, error), command *cobra.Command, act netAction) *cobra.Command {
	command.RunE = func(command *cobra.Command, args []string) error {
		net, err := read(args[0])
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

type showReport struct {
	Sentences  []string `json:"sentences"`
	Unverified []string `json:"unverified,omitempty"`
}

func (r showReport) print(p *printer) {
	for _, sentence := range r.Sentences {
		p.line("%s.", sentence)
	}
}

func (a *app) prefsShowCommand() *cobra.Command {
	return a.onNet(&cobra.Command{
		Use: "show NET", Short: "Print a net's preferences as sentences", Example: "  sonde prefs show mine.yaml", Args: expect("NET"),
	}, func(_ context.Context, net *cpnet.Net, args []string) (report, error) {
		if err := needPreferences(net, args[0]); err != nil {
			return nil, err
		}
		return showReport{append([]string{}, net.Sentences()...), net.Unverified()}, nil
	})
}

type bestReport struct {
	Best cpnet.Assignment `json:"best"`
	// Unverified names the attributes that are unverified or incomplete.
	Unverified []string `json:"unverified,omitempty"`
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
		r := bestReport{best, net.Unverified()}
		if audit, err := net.Audit(); err == nil && !audit.Complete {
			a.say("the net is incomplete; where it states nothing, the value listed first is taken")
			for _, gap := range audit.Incomplete {
				if !slices.Contains(r.Unverified, gap.Attribute) {
					r.Unverified = append(r.Unverified, gap.Attribute)
				}
			}
		}
		return r, nil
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
			p.line("  the values of %s are not all compared", gap.Attribute)
		} else {
			p.line("  the values of %s are not all compared in %s, such as %s", gap.Attribute, count(gap.Contexts, "context"), gap.When)
		}
	}
	if len(r.Unverified) > 0 {
		p.line("verified: no\n  %s may depend on more than is shown", someOf(r.Unverified, 12))
	}
	if p.line("acyclic: %s", yesNo(r.Acyclic)); !r.Acyclic {
		p.line("  %s depends on %s", r.Cycle[0], strings.Join(append(r.Cycle[1:], r.Cycle[0]), ", which depends on "))
	}
	if p.line("idle parents (named in a condition, but changing nothing): %s", yesNo(len(r.Idle) > 0)); len(r.Idle) > 0 {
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
		a.sayDecisiveTies(net)
		if audit.Flips != nil {
			err = errContradiction
		}
		return checkReport{audit, net}, err
	})
}
