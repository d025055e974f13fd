// Package cuts is the commands about graphs and their cuts that ask nothing.
package cuts

import (
	"github.com/sonde/sonde/internal/console"
	"github.com/sonde/sonde/internal/session"
)

// Commands returns the commands.
func Commands(e *session.Engine) []*console.Command {
	return console.InGroup("cut", fitCommand(e.Console), teachCommand(e), drawCommand(e), convertCommand(e.Console))
}
