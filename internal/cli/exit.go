package cli

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/sonde/sonde/command"
	"github.com/sonde/sonde/internal/console"
)

// The exit statuses, as console.ExitHelp describes them.
const (
	exitFailed        = 1
	exitBadInput      = 2
	exitPartial       = 3
	exitContradiction = 4
	exitInterrupted   = 130
)

// exitStatus prints an error and returns the status that it means.
func exitStatus(c *console.Console, err error) int {
	switch {
	case err == nil:
		return 0
	case errors.Is(err, console.ErrPartial):
		return exitPartial
	case errors.Is(err, console.ErrContradiction):
		return exitContradiction
	case errors.Is(err, context.Canceled):
		c.Say("sonde: interrupted")
		return exitInterrupted
	}
	c.Say("sonde: %s", err)
	switch {
	case errors.Is(err, command.ErrNoVerdict):
		return exitPartial
	case console.IsBadInput(err):
		return exitBadInput
	}
	return exitFailed
}

// exitIfBusy ends an interrupted process that is reading or computing, and so
// has nothing to clean up and will not look at its context.
func exitIfBusy() {
	for idle := 0; idle < 3; idle++ {
		time.Sleep(100 * time.Millisecond)
		if console.CleaningUp() {
			idle = 0
		}
	}
	os.Exit(exitInterrupted)
}
