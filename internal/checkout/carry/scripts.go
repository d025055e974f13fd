package carry

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/sonde/sonde/internal/filetree"
	"github.com/sonde/sonde/internal/gitrepo"
)

// Script is a file of the user's checkout that a test command runs. It is
// copied into each checkout rather than run where it is, because scripts often
// find the code to test from their own path.
type Script struct {
	filetree.File
	content []byte
}

// Scripts takes the scripts at some positions of a command typed in dir. Those
// inside the checkout are read, and get relative paths in the arguments that it
// returns; those outside get absolute ones.
func Scripts(r gitrepo.Repo, args []string, positions []int, dir string) (rewritten []string, scripts []Script, err error) {
	rewritten = slices.Clone(args)
	for _, i := range positions {
		path := args[i]
		if !filepath.IsAbs(path) {
			path = filepath.Join(dir, path)
		}
		resolved := filetree.ResolveFolders(path)
		name, ok := filetree.Inside(r.Dir, resolved)
		if !ok || !r.IsCheckout() || strings.HasPrefix(name, ".git/") {
			rewritten[i] = path
			continue
		}
		from := dir
		if _, ok := filetree.Inside(r.Dir, dir); !ok {
			from = r.Dir // where a command typed outside runs
		}
		if relative, err := filepath.Rel(from, resolved); err == nil && (filepath.IsAbs(args[i]) || resolved != path || from != dir) {
			rewritten[i] = "." + string(filepath.Separator) + relative
		}
		read, err := readScript(r, name)
		if err != nil {
			return nil, nil, err
		}
		scripts = append(scripts, read...)
	}
	return rewritten, scripts, nil
}

// readScript returns a script and, if it is a link within the checkout, what it leads to.
func readScript(r gitrepo.Repo, name string) ([]Script, error) {
	real, err := filepath.EvalSymlinks(r.Path(name))
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(real)
	if err != nil {
		return nil, err
	}
	content, err := os.ReadFile(real)
	script := Script{filetree.File{Path: name, Mode: info.Mode().Perm(), Modified: time.Now()}, content}
	target, ok := filetree.Inside(r.Dir, real)
	if err != nil || !ok || target == name || strings.HasPrefix(target, ".git/") {
		return []Script{script}, err
	}
	link, err := filepath.Rel(filepath.Dir(r.Path(name)), real)
	script.Path = target
	return []Script{script, {File: filetree.File{Path: name, Mode: os.ModeSymlink, Link: link}}}, err
}

// IsProgram reports whether the script is no text, and not tracked: most likely a build of the user's own commit.
func (s Script) IsProgram(r gitrepo.Repo) bool {
	if !slices.Contains(s.content, 0) {
		return false
	}
	_, err := r.Finish("ls-files", "--error-unmatch", "--", ":(literal)"+s.Path)
	return err != nil
}

// IsIgnored reports whether the user's checkout ignores the script, as it would one that a build writes.
func (s Script) IsIgnored(r gitrepo.Repo) bool {
	_, err := r.Finish("check-ignore", "--quiet", "--", s.Path)
	return err == nil
}

// Digest returns what [filetree.DigestAt] gives for the script once it is installed.
func (s Script) Digest() string { return filetree.Digest(s.Link, s.content) }

// Install puts the script into a checkout, over whatever the commit or a test has put there.
func (s Script) Install(top string) error {
	now, _ := filetree.Describe(top, s.Path)
	if filetree.DigestAt(top, s.Path) == s.Digest() && (s.IsLink() || now.Mode == s.Mode) {
		return nil
	}
	if err := filetree.ClearPath(top, s.Path, func(name string) error { return filetree.RemoveAll(filepath.Join(top, name)) }); err != nil {
		return err
	}
	if s.IsLink() {
		return os.Symlink(s.Link, filepath.Join(top, s.Path))
	}
	s.Modified = time.Now()
	return s.Write(filepath.Join(top, s.Path), bytes.NewReader(s.content))
}

// InstallScript puts a script into a worktree, naming that where it names the user's
// checkout. One that begins with "cd /path/to/checkout" would test their files at every commit.
func (c *Carrier) InstallScript(top string, script Script) error {
	if !slices.Contains(script.content, 0) {
		script.content = repointCheckout(c.Repo, script.content, c.inputs.Alias, top)
	}
	return script.Install(top)
}
