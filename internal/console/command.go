package console

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/pflag"
)

// Command is one of sonde's commands.
type Command struct {
	// Group is the word before its name, such as "cut", or is empty.
	Group string
	// Use is its name and arguments, as its help shows them.
	Use, Short, Long, Example string
	// Args names the arguments. One in brackets is optional, and one that ends in
	// "..." may be repeated. If the last is "--", a command may follow that mark.
	Args []string
	// FirstArgByFlag, if not nil, reports whether a flag stands in for the first argument.
	FirstArgByFlag func() bool
	// Check, if not nil, finds what else is wrong with the arguments.
	Check func(args Args) error
	Run   func(ctx context.Context, args Args) error

	flags *pflag.FlagSet
}

// Args are the arguments that a command was given.
type Args struct {
	Words []string
	// Command is what follows "--".
	Command []string
}

// Flags returns the set in which to declare the command's flags.
func (c *Command) Flags() *pflag.FlagSet {
	if c.flags == nil {
		c.flags = pflag.NewFlagSet("", pflag.ContinueOnError)
	}
	return c.flags
}

// Parse checks what is left of a command line without its flags. Dash is the
// number of words before "--", or -1.
func (c *Command) Parse(words []string, dash int) (Args, error) {
	args, names, hint := Args{Words: words}, c.Args, ""
	if c.FirstArgByFlag != nil && c.FirstArgByFlag() {
		names = names[1:]
	}
	if last := len(names) - 1; last >= 0 && names[last] == "--" {
		names, hint = names[:last], "; a command to run goes after --"
		if dash == len(words) {
			return args, errors.New("no command after --")
		} else if dash >= 0 {
			args = Args{words[:dash:dash], words[dash:]}
		}
	}
	repeats := len(names) > 0 && strings.HasSuffix(names[len(names)-1], "...")
	switch given := len(args.Words); {
	case given > len(names) && !repeats:
		return args, fmt.Errorf("unexpected argument %q%s", words[len(names)], hint)
	case given < len(names) && names[given][0] != '[':
		return args, fmt.Errorf("missing %s", strings.TrimSuffix(names[given], "..."))
	case c.Check != nil:
		return args, c.Check(args)
	}
	return args, nil
}

// InGroup puts commands in a group.
func InGroup(group string, commands ...*Command) []*Command {
	for _, c := range commands {
		c.Group = group
	}
	return commands
}
