// Package checkouttest opens workspaces in small repositories, for tests.
package checkouttest

import (
	"testing"

	"github.com/sonde/sonde/internal/checkout"
	"github.com/sonde/sonde/internal/gittest"
)

// Fixture is a repository and a folder for workspaces, side by side.
type Fixture struct {
	*gittest.Fixture
	Parent string
}

// New runs a shell script in a new repository.
func New(t *testing.T, script string) *Fixture {
	f := gittest.New(t, script)
	return &Fixture{f, f.Path("../worktrees")}
}

// Open returns a workspace for the commits of the branch main.
func (f *Fixture) Open(options checkout.Options) *checkout.Workspace {
	f.Helper()
	options.Say, options.Commits = f.Say, f.Commits()
	w, err := checkout.Open(f.Repo, f.Parent, options)
	f.Check(err)
	if carrier := w.Carrier(); carrier != nil {
		_, _, err = carrier.Choose(options.Carry, nil)
		f.Check(err)
	}
	return w
}

// Sweep cleans up, and checks how many workspaces needed it.
func (f *Fixture) Sweep(want int) {
	f.Helper()
	swept, err := checkout.Sweep(f.Repo, f.Parent, f.Say)
	if f.Check(err); swept != want {
		f.Fatalf("swept %d workspaces, want %d", swept, want)
	}
}
