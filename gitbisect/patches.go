package gitbisect

import (
	"errors"
	"fmt"

	"github.com/sonde/sonde/command"
	"github.com/sonde/sonde/internal/checkout/patch"
	"github.com/sonde/sonde/internal/schema"
)

// Patch is a change that commits need in order to be tested, such as a fix to the build.
type Patch struct {
	// Name is what messages call it.
	Name string
	// Diff is what "git apply" reads, with paths from the top of the repository.
	Diff []byte
}

func (o CheckoutOptions) patches() (patches []patch.Patch) {
	for _, p := range o.Apply {
		patches = append(patches, patch.Patch(p))
	}
	return patches
}

func recordOfPatches(patches []Patch) (record []schema.Patch) {
	for _, p := range patches {
		record = append(record, schema.Patch{Name: p.Name, Diff: p.Diff})
	}
	return record
}

// checkPatches refuses patches that could not be applied anywhere.
func (h *History) checkPatches(o CheckoutOptions) error {
	if len(o.Apply) > 0 && o.Mode != Worktrees {
		return fmt.Errorf("patches are applied only in worktrees, and %s uses none", o.Mode)
	}
	for _, p := range o.patches() {
		if err := patch.Check(h.repo(), p); err != nil {
			return err
		}
	}
	return nil
}

// CheckPatches returns a [command.SkipError] if a patch does not apply to a commit, as
// Prepare and Present would. It checks nothing out.
func (c *Checkouts) CheckPatches(commit string) error {
	_, err := c.workspace.Patched(commit)
	if misfit, ok := errors.AsType[*patch.Misfit](err); ok {
		return &command.SkipError{Reason: misfit.Error(), Detail: misfit.Complaint}
	}
	return err
}
