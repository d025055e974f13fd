package suitefile

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/sonde/sonde/internal/lazy"
	"github.com/sonde/sonde/internal/phrase"
	"github.com/sonde/sonde/internal/textio"
)

// This file finds the files that one run has written. Others are left as they are, and never read.

// Files is the files that some patterns matched before a run.
type Files struct {
	dir, vertex string
	patterns    []string
	before      map[string]match
}

// match is a file, with what tells it from the others of its pattern, in any run.
type match struct {
	info  fs.FileInfo
	scope string
}

// CheckPattern refuses what is no pattern. In one, "**" stands for any folders and "{a,b}" for either.
func CheckPattern(pattern string) error {
	if pattern == "" || !doublestar.ValidatePattern(filepath.ToSlash(pattern)) {
		return errors.New("not a pattern of file names, such as 'reports/**/*.xml'")
	}
	return nil
}

// Watch notes the files that some patterns match, from a folder, just before the run of a vertex. That replaces each {}.
func Watch(dir, vertex string, patterns []string) *Files {
	f := &Files{dir: dir, vertex: vertex, patterns: patterns}
	f.before = f.list()
	// A file that is written twice in one tick of its clock would seem unchanged.
	var wait time.Duration
	for _, file := range f.before {
		tick, written := 20*time.Millisecond, file.info.ModTime()
		if written.Nanosecond() == 0 {
			tick = 2 * time.Second
		}
		if left := time.Until(written.Add(tick)); left <= tick {
			wait = max(wait, left)
		}
	}
	time.Sleep(wait)
	return f
}

func (f *Files) list() map[string]match {
	found := map[string]match{}
	for _, pattern := range f.patterns {
		filled := strings.ReplaceAll(filepath.ToSlash(filepath.Clean(pattern)), "{}", wildcard().ReplaceAllString(f.vertex, `\$0`))
		base, rest := doublestar.SplitPattern(filled)
		base = filepath.FromSlash(base)
		if !filepath.IsAbs(base) {
			base = filepath.Join(f.dir, base)
		}
		names, _ := doublestar.Glob(os.DirFS(base), rest, doublestar.WithNoFollow()) // what cannot be read holds no results
		for _, name := range names {
			path := filepath.Join(base, filepath.FromSlash(name))
			if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
				found[path] = match{info, f.scope(pattern, name)}
			}
		}
	}
	return found
}

var wildcard = lazy.Regexp(`[*?\[\]{}\\]`)

// scope returns the path of a file below the fixed part of its pattern, without the vertex, or "" if only one file can match.
func (f *Files) scope(pattern, name string) string {
	if len(f.patterns) == 1 && !wildcard().MatchString(strings.ReplaceAll(pattern, "{}", "")) {
		return ""
	}
	// The vertex's name may also occur by chance, so it is looked for only with the pattern's text around it.
	for _, around := range aroundVertex().FindAllString(filepath.ToSlash(pattern), -1) {
		name = strings.Replace(name, strings.ReplaceAll(around, "{}", f.vertex), around, 1)
	}
	return name
}

var aroundVertex = lazy.Regexp(`[^*?\[\]{}/]*\{\}[^*?\[\]{}/]*`)

// ReadFiles adds the results in the files that have been written since Watch, and a gap for what cannot be read.
func (r *Reader) ReadFiles(f *Files) {
	now, written := f.list(), 0
	var other error
	for _, path := range slices.Sorted(maps.Keys(now)) {
		if was, is := f.before[path].info, now[path].info; was != nil && was.ModTime().Equal(is.ModTime()) && was.Size() == is.Size() {
			continue
		}
		written++
		file, err := textio.Open(path)
		if err == nil {
			err = r.Read(file, now[path].scope)
		}
		if errors.Is(err, ErrNoResults) {
			other = cmp.Or(other, err) // a wide pattern may match a summary too
		} else if err != nil {
			r.Run.AddGap("%s", r.local(err.Error()))
		}
	}
	switch {
	case len(now) == 0:
		r.Run.AddGap("no file matches %s", phrase.SomeOf(f.patterns, 3))
	case written == 0:
		r.Run.AddGap("this run wrote none of the files that match %s", phrase.SomeOf(f.patterns, 3))
	case other != nil && r.Run.IsSkip():
		r.Run.AddGap("%s", r.local(other.Error()))
	}
}
