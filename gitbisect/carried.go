package gitbisect

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sonde/sonde/internal/checkout/carry"
	"github.com/sonde/sonde/internal/filetree"
)

// Carried says what worktrees get of the user's checkout, and what they lack.
type Carried struct {
	Paths []string     `json:"carried,omitempty"`
	Left  []LeftBehind `json:"left_behind,omitempty"`
}

// LeftBehind is a file or folder that worktrees do not get.
type LeftBehind struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// Summary returns a line on what was carried and one on what was not, or fewer.
func (c Carried) Summary() (lines []string) {
	if len(c.Paths) > 0 {
		lines = append(lines, "Worktrees get their own copies of "+filetree.SomeOf(c.Paths)+".")
	}
	byReason := map[string][]string{}
	for _, left := range c.Left {
		byReason[left.Reason] = append(byReason[left.Reason], left.Path)
	}
	var groups []string
	for _, reason := range slices.Sorted(maps.Keys(byReason)) {
		groups = append(groups, fmt.Sprintf("%s (%s)", filetree.SomeOf(byReason[reason]), reason))
	}
	if groups != nil {
		lines = append(lines, "Left behind: "+strings.Join(groups, "; ")+". If the test needs one, add --carry PATH.")
	}
	return lines
}

// Carried returns what worktrees get of the user's checkout. That is decided by
// the first call, or else at the first checkout.
func (c *Checkouts) Carried() (Carried, error) { return c.carried() }

func (c *Checkouts) chooseCarried() (Carried, error) {
	carrier := c.workspace.Carrier()
	if carrier == nil {
		return Carried{}, nil
	}
	paths, others, err := carrier.Choose(carry.Options{Paths: c.options.Carry, None: c.options.NoCarry}, slices.Concat(c.scripts, c.built))
	if args := c.options.Command.Args; err == nil && len(args) > 0 {
		carrier.SayRepointed(append([]string{c.options.Command.Setup}, args...))
	}
	carried := Carried{Paths: paths}
	for _, left := range others {
		carried.Left = append(carried.Left, LeftBehind(left))
	}
	return carried, err
}
