// Package patch works out what a commit's files are once some patches are applied.
// It does that in an index of its own, so a patch that does not apply changes no checkout.
package patch

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sonde/sonde/internal/gitrepo"
	"github.com/sonde/sonde/internal/lazy"
)

// Patch is what "git apply" reads, with the name by which the user knows it.
type Patch struct {
	Name string
	Diff []byte
}

// savedWithCRLF matches a line that git itself never ends so, whatever the files' own lines do.
var savedWithCRLF = lazy.Regexp(`(?m)^(diff --git |\+\+\+ ).*\r$`)

// text returns the patch as git wrote it, before an editor changed its line ends or dropped the last.
func (p Patch) text() string {
	text := string(p.Diff)
	if savedWithCRLF().MatchString(text) {
		text = strings.ReplaceAll(text, "\r\n", "\n")
	}
	return strings.TrimSuffix(text, "\n") + "\n"
}

// command returns the start of the git command that reads the patch. Under diff.noprefix, git writes
// the same name on both sides, and would then take its first folder for a prefix.
func (p Patch) command() []string {
	for line := range strings.Lines(p.text()) {
		names, isHeader := strings.CutPrefix(strings.TrimSuffix(line, "\n"), "diff --git ")
		if half := len(names) / 2; isHeader && half > 0 && names[:half] == names[half+1:] {
			return []string{"apply", "--whitespace=nowarn", "-p0"}
		}
	}
	return []string{"apply", "--whitespace=nowarn"}
}

// Sum returns a checksum of some patches, or "" for none.
func Sum(patches []Patch) string {
	if len(patches) == 0 {
		return ""
	}
	sum := sha256.New()
	for _, p := range patches {
		fmt.Fprintf(sum, "%d %s", len(p.Diff), p.Diff)
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:8])
}

// Check returns an error if git cannot read a patch.
func Check(r gitrepo.Repo, p Patch) error {
	if bytes.HasPrefix(p.Diff, []byte("\xff\xfe")) {
		return fmt.Errorf("%s is in UTF-16, as PowerShell's > writes it; write it with git diff --output=FILE", p.Name)
	}
	call := gitrepo.Call{Args: append(p.command(), "--numstat"), Input: p.text(), Shielded: true}
	if _, err := r.Run(context.Background(), call); err != nil {
		return fmt.Errorf("%s is no patch; write one with git diff or git format-patch (%w)", p.Name, err)
	}
	return nil
}

// Misfit is the error of a patch that a commit neither takes nor has.
type Misfit struct {
	// Name is the patch's, and Complaint is git's.
	Name, Complaint string
}

// Error says which patch it is.
func (m *Misfit) Error() string { return m.Name + " does not apply" }

// Apply returns a commit with the files of another and some patches, in turn: that very
// commit if it has them all. No ref leads to a new one. Scratch is a folder to work in.
func Apply(r gitrepo.Repo, scratch, commit string, patches []Patch) (patched string, err error) {
	folder, err := os.MkdirTemp(scratch, "patching-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(folder)
	in := index{r, filepath.Join(folder, "index")}
	original, err := r.Finish("rev-parse", commit+"^{tree}")
	tree := original
	for i := 0; i < len(patches) && err == nil; i++ {
		tree, err = in.apply(commit, tree, patches[i])
	}
	if err != nil || tree == original {
		return commit, err
	}
	// Unlike commit-tree, this needs no name of the user's, signs nothing, and gives one hash every time.
	const nobody = "sonde <sonde@invalid> 0 +0000"
	object := fmt.Sprintf("tree %s\nparent %s\nauthor %s\ncommitter %[3]s\n\nsonde: with --apply\n", tree, commit, nobody)
	return in.git(object, "hash-object", "-t", "commit", "-w", "--stdin")
}

// index is a repository with an index that is not its own.
type index struct {
	repo gitrepo.Repo
	path string
}

func (in index) git(input string, args ...string) (string, error) {
	call := gitrepo.Call{Args: args, Input: input, Index: in.path, Setting: "core.splitIndex=false", Shielded: true, NoHooks: true}
	return in.repo.Run(context.Background(), call)
}

// try applies a patch to a tree, in the index. It returns git's complaint if that fails.
func (in index) try(tree string, p Patch, flags ...string) (complaint string, err error) {
	if _, err := in.git("", "read-tree", tree); err != nil {
		return "", err
	}
	if _, err := in.git(p.text(), slices.Concat(p.command(), []string{"--cached"}, flags)...); err != nil {
		return err.Error(), nil
	}
	return "", nil
}

// apply returns a tree, made from that of a commit, with one more patch.
func (in index) apply(commit, tree string, p Patch) (string, error) {
	// A merge copes with changes nearby, and with a commit that has part of the patch.
	complaint, err := in.try(tree, p, "--3way")
	if err == nil && complaint != "" {
		complaint, err = in.try(tree, p)
	}
	switch {
	case err != nil:
		return "", err
	case complaint == "":
		return in.git("", "write-tree")
	case in.has(tree, p) || in.inherits(commit, p):
		return tree, nil
	}
	return "", &Misfit{p.Name, complaint}
}

func (in index) has(tree string, p Patch) bool {
	complaint, err := in.try(tree, p, "--reverse", "--check")
	return err == nil && complaint == ""
}

// source matches how git format-patch and git show name the commit that a patch is of.
var source = lazy.Regexp(`(?m)^(?:From|commit) ([0-9a-f]{40,64})\b`)

// inherits reports whether a patch came from a commit's own history, whatever has been done to its lines since.
func (in index) inherits(commit string, p Patch) bool {
	var from string
	for _, match := range source().FindAllSubmatch(p.Diff, -1) {
		if from = string(match[1]); !in.isAncestor(from, commit) {
			return false
		}
	}
	// "git show -R" names a commit too, but one that lacks the patch.
	return from != "" && in.has(from, p)
}

func (in index) isAncestor(older, newer string) bool {
	_, err := in.repo.Finish("merge-base", "--is-ancestor", older, newer)
	return err == nil
}
