package carry

import (
	"bytes"
	"io"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/sonde/sonde/internal/filetree"
	"github.com/sonde/sonde/internal/gitrepo"
	"github.com/sonde/sonde/internal/lazy"
)

// The reasons for which something is left behind.
const (
	buildOutput = "build output"
	pointsBack  = "points back at your checkout"
	editable    = "an editable install, which imports from your checkout"
	repository  = "another repository"
	special     = "a socket, pipe or device"
	unreadable  = "unreadable"
	tooLarge    = "over the limit of 2 GiB"
	uncommitted = "uncommitted changes"
	notAsked    = "--no-carry"
)

var (
	dependencyFolder = lazy.Regexp(`^(node_modules|bower_components|jspm_packages|\.yarn|vendor|\.bundle|Pods|deps|third[_-]party|` +
		`__pypackages__|site-packages|\.terraform)$`)
	outputFolder = lazy.Regexp(`^(\.?_?build([-_.].*)?|builddir|cmake-build-.*|bazel-.*|dist(-newstyle)?|out|target|bin|obj|` +
		`\.(next|nuxt|svelte-kit|turbo|parcel-cache|cache|gradle|tox|nox|tap|nyc_output|stack-work|zig-cache)|zig-out|coverage|htmlcov)$`)
	// compiled matches what is a build's even if no rule ignores it.
	compiled = lazy.Regexp(`^(__pycache__|CMakeFiles|.*\.(o|lo|pyc|pyo|class|tsbuildinfo|egg-info|gcda|gcno))$`)
	linked   = lazy.Regexp(`\.(a|la|obj|so(\.\d+)*|dylib|dll|pyd|exe)$`)
	// sourceTypes are the extensions of the files that builds make others from.
	sourceTypes = strings.Fields(".c .cc .cpp .cxx .coffee .go .java .js .jsx .kt .l .less .mts .proto .pyx .rs .sass .scss .ts .tsx .y")
	settingType = lazy.Regexp(`\.(json|ya?ml|toml|ini|cfg|conf|env|local|properties|xml|txt|csv|db|pem|key)$`)
)

// IsCompiled reports whether a name is that of a build's file or folder, even if no rule ignores it.
func IsCompiled(base string) bool { return compiled().MatchString(base) }

// IsDependency reports whether a folder holds installed packages.
func IsDependency(dir string) bool {
	return dependencyFolder().MatchString(filepath.Base(dir)) ||
		filetree.Exists(filepath.Join(dir, "pyvenv.cfg")) || filetree.Exists(filepath.Join(dir, "conda-meta"))
}

// IsOutput reports whether a file or folder is a build's, by its name or its first
// bytes. In a worktree it could pass for up to date, or be used in place of the commit's code.
func IsOutput(absolute string, ignored bool) bool {
	base := filepath.Base(absolute)
	info, err := os.Stat(absolute)
	switch {
	case compiled().MatchString(base):
		return true
	case !ignored || err != nil:
		return false
	case info.IsDir():
		return outputFolder().MatchString(base) || filetree.Exists(filepath.Join(absolute, "CACHEDIR.TAG"))
	}
	return linked().MatchString(base) || info.Mode().IsRegular() && isProgram(absolute)
}

// isProgram reports whether a file is in ELF or Mach-O format.
func isProgram(absolute string) bool {
	f, err := os.Open(absolute)
	if err != nil {
		return false
	}
	defer f.Close()
	magic := make([]byte, 4)
	_, _ = io.ReadFull(f, magic)
	return slices.Contains([]string{"\x7fELF", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe"}, string(magic))
}

// isTarget reports whether a makefile beside a file, or at the top, has a rule for it, or a variable that is just its name.
func isTarget(r gitrepo.Repo, name string) bool {
	base := regexp.QuoteMeta(strings.ToValidUTF8(path.Base(name), "?"))
	makes := regexp.MustCompile(`(?m)^([^:#=\n\t]*[ /])?` + base + `( [^:=\n]*)?:|^\w+ *[:?]?= *(\S*/)?` + base + `\s*$`)
	for _, folder := range []string{path.Dir(name), "."} {
		for _, makefile := range []string{"GNUmakefile", "makefile", "Makefile"} {
			if text, err := os.ReadFile(r.Path(path.Join(folder, makefile))); err == nil && makes.Match(text) {
				return true
			}
		}
	}
	return false
}

// marksBuild reports whether a file is where a build folder notes the place of its
// sources. A config.status that stands alone, among the sources, works once it is repointed.
func marksBuild(base string, alone bool) bool {
	return base == "CMakeCache.txt" || !alone && (base == "build.ninja" || base == "config.status")
}

func isEditableInstall(base string) bool {
	return strings.HasPrefix(strings.TrimLeft(base, "_"), "editable_") || slices.Contains([]string{".pth", ".egg-link"}, path.Ext(base))
}

// isInstallerFile reports whether a file of a dependency is of a kind that holds its own absolute path.
func isInstallerFile(name string) bool {
	return isEditableInstall(path.Base(name)) || slices.Contains([]string{"bin", ".bin", "Scripts"}, path.Base(path.Dir(name)))
}

// sources holds the names of the tracked source files, without folder or extension.
type sources map[string]bool

func stem(name string) string {
	before, _, _ := strings.Cut(path.Base(name), ".")
	return before
}

func sourcesOf(index gitrepo.Tree) sources {
	s := sources{}
	for name := range index {
		if stem(name) != "" && slices.Contains(sourceTypes, path.Ext(name)) {
			s[stem(name)] = true
		}
	}
	return s
}

// made reports whether most of an input's files are named after sources, as lib/parse.js is after src/parse.ts.
func (s sources) made(in *input) bool {
	files, named := 0, 0
	for _, f := range in.Files {
		if !f.Mode.IsRegular() {
			continue
		}
		if files++; s[stem(f.Path)] && !settingType().MatchString(f.Path) && !strings.Contains(path.Base(f.Path), ".local.") {
			named++
		}
	}
	return 2*named > files
}

// aliasOf returns the path by which the user came to the checkout, if that leads through a link.
func aliasOf(r gitrepo.Repo) string {
	dir, _ := os.Getwd() // this is the shell's $PWD
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if real, _ := filepath.EvalSymlinks(dir); real == r.Dir && dir != r.Dir {
			return dir
		}
	}
	return ""
}

// repointCheckout replaces the checkout's path, and its alias if it has one.
func repointCheckout(r gitrepo.Repo, content []byte, alias, to string) []byte {
	if alias != "" {
		content = Repoint(content, alias, r.Dir)
	}
	return Repoint(content, r.Dir, to)
}

// Repoint replaces a folder's path wherever it means that folder or something in it.
func Repoint(content []byte, from, to string) []byte {
	inName := func(c byte) bool {
		return c >= 0x80 || c == '-' || c == '_' || c == '.' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
	}
	var result []byte
	for {
		before, after, found := bytes.Cut(content, []byte(from))
		if !found {
			return append(result, content...)
		}
		n := len(before)
		// A path may follow a flag, as in -I/src, but not another folder's name.
		longer := len(after) > 0 && inName(after[0]) || n > 0 && inName(before[n-1]) && before[n-1] != '-' && (n < 2 || before[n-2] != '-')
		if result, content = append(result, before...), after; longer || bytes.HasPrefix(after, []byte("/..")) {
			result = append(result, from...)
		} else {
			result = append(result, to...)
		}
	}
}
