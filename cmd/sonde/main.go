// Command sonde finds where a fault enters a graph, and learns a person's
// conditional preferences, in few questions. Run "sonde help" for its manual.
package main

import (
	"os"

	"github.com/sonde/sonde/internal/cli"
)

func main() { os.Exit(cli.Main()) }
