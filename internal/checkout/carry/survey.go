package carry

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

	"github.com/sonde/sonde/internal/filetree"
	"github.com/sonde/sonde/internal/gitrepo"
)

// surveyor sorts the files of the user's checkout into those to carry and those to leave.
type surveyor struct {
	top   gitrepo.Repo
	carry Options
	// passed holds what is neither: the search's own files and scripts.
	passed filetree.Set
	limit  int64
	alias  string

	named, ignored filetree.Set
	modules        []string
	found          inputs
}

func (s *surveyor) leave(name, reason string) {
	s.found.Left = append(s.found.Left, LeftBehind{name, reason})
}

func (s *surveyor) survey() (inputs, error) {
	s.named, s.ignored = filetree.Set{}, filetree.Set{}
	for _, name := range s.carry.Paths {
		s.named[name] = true
	}
	if err := s.surveyCheckout(""); err != nil {
		return inputs{}, err
	}
	kept, over := filetree.WithinLimit(s.found.All, func(in input) int64 { return in.Size }, s.limit)
	for _, in := range over {
		s.leave(in.Path, tooLarge)
	}
	for _, name := range slices.Sorted(maps.Keys(s.named)) {
		if s.named.Covers(path.Dir(name)) {
			continue
		}
		in := input{Path: name, Named: true, Ignored: s.ignored.Covers(name)}
		for _, module := range s.modules {
			if strings.HasPrefix(name, module+"/") {
				in.Module = module
			}
		}
		in.Output = in.Ignored && outputFolder().MatchString(path.Base(name))
		if s.gather(&in); len(in.Files) == 0 {
			return inputs{}, fmt.Errorf("cannot carry %s: it has gone, or cannot be copied", name)
		}
		kept = append(kept, in)
	}
	slices.SortFunc(s.found.Left, func(a, b LeftBehind) int { return cmp.Compare(a.Path, b.Path) })
	return inputs{kept, s.found.Left, s.alias}, nil
}

func (s *surveyor) surveyCheckout(module string) error {
	r := s.top.Sub(module)
	status, err := r.Status(true)
	index, indexErr := r.Index()
	if err := errors.Join(err, indexErr); err != nil {
		return err
	}
	sources := sourcesOf(index)
	for _, name := range status.Ignored {
		s.ignored[path.Join(module, name)] = true
	}
	for _, c := range status.Changed {
		switch name := path.Join(module, c.Path); {
		case c.Code[0] == 'A' || c.Code == " A": // no commit has it yet
			status.Untracked = append(status.Untracked, c.Path)
		case !s.named.Covers(name) && !s.passed[name]:
			s.leave(name, uncommitted)
		}
	}
	for _, name := range slices.Concat(status.Untracked, status.Ignored) {
		in := input{Path: path.Join(module, name), Module: module}
		in.Ignored = s.ignored[in.Path]
		if s.named.Covers(in.Path) || s.passed.Covers(in.Path) || filetree.IsOwnOutput(s.top.Path(in.Path)) {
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
	for _, name := range index.Submodules() {
		if r.Sub(name).IsCheckout() {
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
	if IsDependency(s.top.Path(in.Path)) {
		return s.gather(in)
	}
	if IsOutput(s.top.Path(in.Path), in.Ignored) {
		return buildOutput
	}
	if reason = s.gather(in); reason == "" && in.Ignored && sources.made(in) {
		return buildOutput
	}
	return reason
}

// gather lists an input's files, and stops at any reason to leave the whole of it behind.
func (s *surveyor) gather(in *input) (reason string) {
	in.Repointed = filetree.Set{}
	dependencies := filetree.Set{}
	_ = filetree.Walk(s.top.Dir, in.Path, func(f filetree.File) error {
		absolute, base, isTop := s.top.Path(f.Path), path.Base(f.Path), f.Path == in.Path
		inDependency := dependencies.Covers(f.Path)
		if !inDependency && f.Mode.IsDir() && IsDependency(absolute) {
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
		if isTop && in.Ignored && f.IsLink() {
			f = s.follow(f)
		}
		switch {
		case s.passed[f.Path] && !in.Named, base == ".git" && !f.Mode.IsDir():
			return skip("")
		case f.IsSpecial():
			return skip(special)
		case !isTop && !in.Named && (s.named[f.Path] || s.ignored[f.Path]): // it is an input of its own
			return skip("")
		case !isTop && !inDependency && !in.Output && base == "__pycache__":
			return skip("")
		case f.Mode.IsDir() && !in.Named && (gitrepo.Repo{Dir: absolute}).IsCheckout() && (isTop || !inDependency):
			return skip(repository)
		case f.IsLink():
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
func (s *surveyor) follow(link filetree.File) filetree.File {
	real, err := filepath.EvalSymlinks(s.top.Path(link.Path))
	f, _ := filetree.Describe("", real)
	if _, within := filetree.Inside(s.top.Dir, real); err != nil || within || !f.Mode.IsRegular() || f.Mode&0o111 != 0 || f.Size > 1<<20 {
		return link
	}
	f.Path = link.Path
	return f
}

// relink returns what a copy of a link must hold to mean the same in a worktree.
func (s *surveyor) relink(f filetree.File) (link string, ok bool) {
	folder, target := filepath.Dir(s.top.Path(f.Path)), f.Link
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
		if _, leadsIn := filetree.Inside(s.top.Dir, candidate); leadsIn {
			link, err := filepath.Rel(folder, candidate)
			return link, err == nil
		}
	}
	_, holdsCheckout := filetree.Inside(real, s.top.Dir)
	return target, !holdsCheckout
}

// inspect reports whether a file names the user's checkout, and whether it is text.
// Of a dependency's many files, it reads only the kinds that installers write paths into.
func (s *surveyor) inspect(f filetree.File, inDependency bool) (text, mentions bool, err error) {
	if f.Size > 4<<20 || inDependency && !isInstallerFile(f.Path) {
		opened, err := os.Open(s.top.Path(f.Path))
		if err == nil {
			err = opened.Close()
		}
		return false, false, err
	}
	content, err := os.ReadFile(s.top.Path(f.Path))
	return !slices.Contains(content, 0), len(repointCheckout(s.top, content, s.alias, "")) != len(content), err
}
