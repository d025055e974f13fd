// Package prefs is the commands about preferences that ask nothing.
package prefs

import (
	"github.com/sonde/sonde/internal/console"
	"github.com/sonde/sonde/internal/session"
)

// Commands returns the commands.
func Commands(e *session.Engine) []*console.Command {
	c := e.Console
	return console.InGroup("prefs",
		initCommand(c), surveyCommand(c), fitCommand(c), showCommand(c), bestCommand(c), compareCommand(c), checkCommand(c),
		rankCommand(c), drawCommand(c), teachCommand(c), convertCommand(c), randomCommand(c))
}
