package gitrepo

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Carry says which files of the user's checkout each worktree gets a copy of. By
// default those are the untracked and ignored ones that a test may need.
type Carry struct {
	// Paths, from the top of the checkout, are carried whatever they are, and
	// replace the commit's own files.
	Paths []string `json:"paths,omitempty"`
	// None leaves all else behind.
	None bool `json:"none,omitempty"`
}

func (c Carry) equal(other Carry) bool {
	return c.None == other.None && slices.Equal(c.Paths, other.Paths)
}

// carryLimit is how many bytes a worktree gets by default.
const carryLimit = 2 << 30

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
		lines = append(lines, "Worktrees get their own copies of "+someOf(c.Paths)+".")
	}
	byReason := map[string][]string{}
	for _, left := range c.Left {
		byReason[left.Reason] = append(byReason[left.Reason], left.Path)
	}
	var groups []string
	for _, reason := range slices.Sorted(maps.Keys(byReason)) {
		groups = append(groups, fmt.Sprintf("%s (%s)", someOf(byReason[reason]), reason))
	}
	if groups != nil {
		lines = append(lines, "Left behind: "+strings.Join(groups, "; ")+". If the test needs one, add --carry PATH.")
	}
	return lines
}

// CarryPath returns a path of the checkout as Carry wants it.
func (r Repo) CarryPath(given string) (string, error) {
	absolute, err := filepath.Abs(given)
	if err != nil {
		return "", err
	}
	name, ok := inside(r.Dir, resolveFolders(absolute))
	switch {
	case !ok || !r.isCheckout():
		return "", fmt.Errorf("%s is not in the checkout %s", given, r.Dir)
	case name == "." || slices.Contains(strings.Split(name, "/"), ".git"):
		return "", fmt.Errorf("%s cannot be carried; name a file or folder inside the checkout", given)
	case !exists(absolute):
		return "", fmt.Errorf("there is no file or folder %s", given)
	}
	return name, nil
}

// input is a file, or a folder with all in it, that worktrees get.
type input struct {
	Path  string
	Files []file
	Size  int64
	// Module is the path of the submodule that it lies in, if any.
	Module string
	// Ignored says that the user's checkout ignores it, and Named that Carry.Paths has it.
	Ignored, Named bool
	// Output says that it is a build's, and so the tests' to change.
	Output bool
	// Repointed holds the text files that name the user's checkout. Their copies name the worktree.
	Repointed pathSet
}

func (in *input) add(f file) { in.Files, in.Size = append(in.Files, f), in.Size+f.Size }

// withinLimit keeps as many inputs as fit, the smallest first.
func withinLimit(all []input, limit int64) (kept, over []input) {
	slices.SortStableFunc(all, func(a, b input) int { return cmp.Compare(a.Size, b.Size) })
	for _, in := range all {
		if limit -= in.Size; limit >= 0 {
			kept = append(kept, in)
		} else {
			over = append(over, in)
		}
	}
	return kept, over
}

// inputs is all that a search carries.
type inputs struct {
	All  []input
	Left []LeftBehind
	// Alias is as Repo.alias returned when they were chosen.
	Alias string
}

const inputsName = "inputs"

// Survey decides what worktrees get. It must be called before Checkout, if they
// are to get anything. A search that waits keeps to what it first decided.
func (w *Workspace) Survey(scripts []Script) (Carried, error) {
	r, stored := w.ledger.Repo, filepath.Join(w.folder, inputsName)
	if w.ledger.Mode != Worktrees || !r.isCheckout() {
		return Carried{}, nil
	}
	var err error
	if w.inputs, err = readGob[inputs](stored); err != nil {
		s := &surveyor{top: r, carry: w.options.Carry, passed: w.spared(r), limit: carryLimit, alias: r.alias()}
		for _, script := range scripts {
			s.passed[script.Path] = true
		}
		if w.inputs, err = s.survey(); err != nil {
			return Carried{}, err
		}
		err = errors.Join(w.holdStill(), writeGob(stored, w.inputs))
	}
	carried := Carried{Left: w.inputs.Left}
	for _, in := range w.inputs.All {
		carried.Paths = append(carried.Paths, in.Path)
	}
	slices.Sort(carried.Paths)
	return carried, err
}

// surveyor sorts the files of the user's checkout into those to carry and those to leave.
type surveyor struct {
	top   Repo
	carry Carry
	// passed holds what is neither: the search's own files and scripts.
	passed pathSet
	limit  int64
	alias  string

	named, ignored pathSet
	modules        []string
	found          inputs
}

func (s *surveyor) leave(name, reason string) {
	s.found.Left = append(s.found.Left, LeftBehind{name, reason})
}

func (s *surveyor) survey() (inputs, error) {
	s.named, s.ignored = pathSet{}, pathSet{}
	for _, name := range s.carry.Paths {
		s.named[name] = true
	}
	if err := s.surveyCheckout(""); err != nil {
		return inputs{}, err
	}
	kept, over := withinLimit(s.found.All, s.limit)
	for _, in := range over {
		s.leave(in.Path, tooLarge)
	}
	for _, name := range slices.Sorted(maps.Keys(s.named)) {
		if s.named.covers(path.Dir(name)) {
			continue
		}
		in := input{Path: name, Named: true, Ignored: s.ignored.covers(name)}
		for _, module := range s.modules {
			if strings.HasPrefix(name, module+"/") {
				in.Module = module
			}
		}
		in.Output = in.Ignored && outputFolder.MatchString(path.Base(name))
		if s.gather(&in); len(in.Files) == 0 {
			return inputs{}, fmt.Errorf("cannot carry %s: it has gone, or cannot be copied", name)
		}
		kept = append(kept, in)
	}
	slices.SortFunc(s.found.Left, func(a, b LeftBehind) int { return cmp.Compare(a.Path, b.Path) })
	return inputs{kept, s.found.Left, s.alias}, nil
}

func (s *surveyor) surveyCheckout(module string) error {
	r := Repo{s.top.path(module)}
	status, err := r.status(true)
	index, indexErr := r.index()
	if err := errors.Join(err, indexErr); err != nil {
		return err
	}
	sources := sourcesOf(index)
	for _, name := range status.ignored {
		s.ignored[path.Join(module, name)] = true
	}
	for _, c := range status.changed {
		switch name := path.Join(module, c.path); {
		case c.code[0] == 'A' || c.code == " A": // no commit has it yet
			status.untracked = append(status.untracked, c.path)
		case !s.named.covers(name) && !s.passed[name]:
			s.leave(name, uncommitted)
		}
	}
	for _, name := range slices.Concat(status.untracked, status.ignored) {
		in := input{Path: path.Join(module, name), Module: module}
		if in.Ignored = s.ignored[in.Path]; s.named.covers(in.Path) || s.passed.covers(in.Path) || isOwnOutput(s.top.path(in.Path)) {
			continue
		}
		reason := notAsked
		if !s.carry.None {
			reason = s.consider(&in, sources)
		}
		if reason != "" {
			s.leave(in.Path, reason)
		} else if len(in.Files) > 0 {
			s.found.All = append(s.found.All, in)
		}
	}
	for _, name := range index.submodules() {
		if (Repo{r.path(name)}).isCheckout() {
			s.modules = append(s.modules, path.Join(module, name))
			if err := s.surveyCheckout(path.Join(module, name)); err != nil {
				return err
			}
		}
	}
	return nil
}

// consider lists an input's files, or returns why it is better left behind.
func (s *surveyor) consider(in *input, sources sources) (reason string) {
	if isDependency(s.top.path(in.Path)) {
		return s.gather(in)
	}
	if isOutput(s.top.path(in.Path), in.Ignored) {
		return buildOutput
	}
	if reason = s.gather(in); reason == "" && in.Ignored && sources.made(in) {
		return buildOutput
	}
	return reason
}

// gather lists an input's files, and stops at any reason to leave the whole of it behind.
func (s *surveyor) gather(in *input) (reason string) {
	in.Repointed = pathSet{}
	dependencies := pathSet{}
	_ = walk(s.top.Dir, in.Path, func(f file) error {
		absolute, base, isTop := s.top.path(f.Path), path.Base(f.Path), f.Path == in.Path
		inDependency := dependencies.covers(f.Path)
		if !inDependency && f.Mode.IsDir() && isDependency(absolute) {
			dependencies[f.Path], inDependency = true, true
		}
		skip := func(why string) error {
			if isTop {
				reason = why
			} else if why != "" {
				s.leave(f.Path, why)
			}
			return fs.SkipDir
		}
		if isTop && in.Ignored && f.isLink() {
			f = s.follow(f)
		}
		switch {
		case s.passed[f.Path] && !in.Named, base == ".git" && !f.Mode.IsDir():
			return skip("")
		case f.isSpecial():
			return skip(special)
		case !isTop && !in.Named && (s.named[f.Path] || s.ignored[f.Path]): // it is an input of its own
			return skip("")
		case !isTop && !inDependency && !in.Output && base == "__pycache__":
			return skip("")
		case f.Mode.IsDir() && !in.Named && (Repo{absolute}).isCheckout() && (isTop || !inDependency):
			return skip(repository)
		case f.isLink():
			var ok bool
			if f.Link, ok = s.relink(f); !ok {
				return skip(pointsBack)
			}
		case f.Mode.IsRegular():
			switch text, mentions, err := s.inspect(f, inDependency); {
			case err != nil:
				return skip(unreadable)
			case !in.Named && mentions && isEditableInstall(base):
				reason = editable
			case !in.Named && !inDependency && (marksBuild(base, isTop) || mentions && !text && in.Ignored):
				reason = pointsBack
			case mentions && text:
				in.Repointed[f.Path] = true
			}
		}
		if in.add(f); !in.Named && in.Size > s.limit {
			reason = tooLarge
		}
		if reason != "" {
			return fs.SkipAll
		}
		return nil
	})
	return reason
}

// follow takes a link to settings kept outside the checkout for the file itself, so that tests cannot write to them.
func (s *surveyor) follow(link file) file {
	real, err := filepath.EvalSymlinks(s.top.path(link.Path))
	f, _ := describeFile("", real)
	if _, within := inside(s.top.Dir, real); err != nil || within || !f.Mode.IsRegular() || f.Mode&0o111 != 0 || f.Size > 1<<20 {
		return link
	}
	f.Path = link.Path
	return f
}

// relink returns what a copy of a link must hold to mean the same in a worktree.
func (s *surveyor) relink(f file) (link string, ok bool) {
	folder, target := filepath.Dir(s.top.path(f.Path)), f.Link
	if !filepath.IsAbs(target) {
		if filepath.IsLocal(path.Join(path.Dir(f.Path), target)) {
			return f.Link, true
		}
		target = filepath.Join(folder, target)
	}
	real, err := filepath.EvalSymlinks(target)
	if err != nil {
		real = target
	}
	for _, candidate := range []string{target, real} {
		if _, leadsIn := inside(s.top.Dir, candidate); leadsIn {
			link, err := filepath.Rel(folder, candidate)
			return link, err == nil
		}
	}
	_, holdsCheckout := inside(real, s.top.Dir)
	return target, !holdsCheckout
}

// inspect reports whether a file names the user's checkout, and whether it is text.
// Of a dependency's many files, it reads only the kinds that installers write paths into.
func (s *surveyor) inspect(f file, inDependency bool) (text, mentions bool, err error) {
	if f.Size > 4<<20 || inDependency && !isInstallerFile(f.Path) {
		opened, err := os.Open(s.top.path(f.Path))
		if err == nil {
			err = opened.Close()
		}
		return false, false, err
	}
	content, err := os.ReadFile(s.top.path(f.Path))
	return !slices.Contains(content, 0), len(s.top.repoint(content, s.alias, "")) != len(content), err
}
