package cli

import (
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"
)

func TestEveryCommandHasExamplesThatParse(t *testing.T) {
	for queue := []*cobra.Command{Commands()}; len(queue) > 0; queue = queue[1:] {
		command := queue[0]
		queue = append(queue, command.Commands()...)
		if command.Example == "" && !command.Hidden {
			t.Errorf("%s has no example", command.CommandPath())
		}
		for line := range strings.Lines(command.Example) {
			_, arguments, _ := strings.Cut(line, "sonde ")
			arguments, _, _ = strings.Cut(arguments, " < ")
			words, err := shellquote.Split(arguments)
			if err != nil {
				t.Fatal(err)
			}
			meant, rest, _ := Commands().Find(words)
			if err = meant.ParseFlags(rest); err == nil {
				err = meant.ValidateArgs(meant.Flags().Args())
			}
			if err != nil {
				t.Errorf("%s: %v", line, err)
			}
		}
	}
}
