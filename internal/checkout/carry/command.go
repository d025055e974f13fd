package carry

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sonde/sonde/internal/filetree"
	"github.com/sonde/sonde/internal/naming"
	"github.com/sonde/sonde/internal/script"
)

// This file deals with a command that leads back to the user's checkout, or to what was left there.

// Repoint returns a command's arguments as they must be in a worktree, and the
// variables to replace there. One that names the user's checkout would test their
// files at every commit. Paths that a worktree lacks stay as they are.
func (c *Carrier) Repoint(top string, args []string) (repointed, variables []string) {
	for _, arg := range args {
		repointed = append(repointed, c.repointText(arg, top))
	}
	for _, variable := range testVariables() {
		if now := c.repointText(variable, top); now != variable {
			variables = append(variables, now)
		}
	}
	return repointed, variables
}

// testVariables returns the environment, without what says where the user is or keeps their settings.
func testVariables() []string {
	return slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains([]string{"HOME", "PWD", "OLDPWD", "TMPDIR", "_"}, name) ||
			strings.HasPrefix(name, "XDG_") || strings.HasPrefix(name, "GIT_") || strings.HasPrefix(name, "DIRENV_")
	})
}

func mentions(text, path string) bool { return len(Repoint([]byte(text), path, "")) != len(text) }

// byRealPath returns a text with the checkout's own path in place of its alias, and whether it names either.
func (c *Carrier) byRealPath(text string) (real string, names bool) {
	real = string(repointCheckout(c.Repo, []byte(text), c.inputs.Alias, c.Repo.Dir))
	return real, mentions(real, c.Repo.Dir)
}

// needsQuotes reports whether a text may be a shell's line, in which a worktree's path would not be one word.
func (c *Carrier) needsQuotes(text string) bool {
	const special = " \t\n'\"\\$`&|;<>()*?"
	return strings.ContainsAny(c.Folder, special) && !strings.ContainsAny(c.Repo.Dir, special) && strings.ContainsAny(text, special)
}

func (c *Carrier) repointText(text, top string) string {
	real, names := c.byRealPath(text)
	if !names || c.needsQuotes(real) {
		return text
	}
	result, stay := Repoint([]byte(real), c.Repo.Dir, top), c.Spared(c.Repo)
	stay[".git"] = true
	for _, left := range c.absent() {
		stay[left.Path] = true
	}
	for name := range stay {
		result = Repoint(result, filepath.Join(top, name), c.Repo.Path(name))
	}
	return string(result)
}

// absent returns what was left behind, but for edited files, of which a worktree has the commit's version.
func (c *Carrier) absent() []LeftBehind {
	return slices.DeleteFunc(slices.Clone(c.inputs.Left), func(left LeftBehind) bool { return left.Reason == uncommitted })
}

// SayRepointed tells the user what Repoint does with a command, and what it cannot do.
func (c *Carrier) SayRepointed(args []string) {
	var repointed []string
	check := func(what, text string) {
		real, names := c.byRealPath(text)
		if !names {
			return
		}
		if c.needsQuotes(real) {
			c.Say("warning: %s names your checkout, so it tests your files and not the commit; use a relative path, or --in-place", what)
			return
		}
		if c.repointText(real, c.Folder) != real && !slices.Contains(repointed, what) {
			repointed = append(repointed, what)
		}
		for _, left := range c.absent() {
			if mentions(real, c.Repo.Path(left.Path)) {
				c.Say("warning: %s names %s in your checkout, so every commit is tested with that one: it %s",
					what, naming.Printable(left.Path), left.advice())
			}
		}
	}
	for _, arg := range args {
		check("the command", arg)
	}
	for _, variable := range testVariables() {
		name, _, _ := strings.Cut(variable, "=")
		check("$"+naming.Printable(name), variable)
	}
	if repointed != nil {
		c.Say("paths into your checkout, in %s, are pointed at each test's worktree; what a test writes there is not kept",
			filetree.SomeOf(repointed))
	}
}

func (l LeftBehind) advice() string {
	return fmt.Sprintf("was left behind (%s); search with --in-place, or add --carry %s", l.Reason, naming.Printable(l.Path))
}

// CheckProgram returns an error if a command cannot start in a folder of a worktree,
// because its program, or the interpreter that that names, was left behind.
func (c *Carrier) CheckProgram(top, dir string, args []string) error {
	at := script.Program(args, dir)
	if at < 0 || filepath.Base(args[at]) == args[at] {
		return nil
	}
	program := script.Path(dir, args[at])
	for _, needed := range []string{program, interpreterOf(program, dir)} {
		name, inside := filetree.Inside(top, needed)
		if !inside || filetree.Exists(needed) {
			continue
		}
		for _, left := range c.absent() {
			if (filetree.Set{left.Path: true}).Covers(name) {
				return fmt.Errorf("cannot start %q in a worktree, since %s %s", args[at], naming.Printable(left.Path), left.advice())
			}
		}
	}
	return nil
}

// interpreterOf returns the program after a script's "#!", or else the script itself.
func interpreterOf(path, dir string) string {
	file, err := os.Open(path)
	if err != nil {
		return path
	}
	defer file.Close()
	line, _, _ := bufio.NewReader(file).ReadLine()
	if rest, ok := strings.CutPrefix(string(line), "#!"); ok && strings.TrimSpace(rest) != "" {
		return script.Path(dir, strings.Fields(rest)[0])
	}
	return path
}
