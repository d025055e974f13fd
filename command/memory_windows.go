package command

import "errors"

func (*child) startForMemory() error {
	return errors.New("peak memory cannot be measured on Windows; have the command print it, and use --measure output")
}

// awaitExit leaves that to Wait.
func (*child) awaitExit() {}
