package command

import (
	"errors"
	"os"
)

func (*child) startForMemory() error {
	return errors.New("peak memory cannot be measured on Windows; have the command print it, and use --measure output")
}

func peakOf(*os.ProcessState) int64 { return 0 }
