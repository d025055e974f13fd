package suspects

import (
	"path"
	"strings"

	"github.com/sonde/sonde/internal/lazy"
)

// role is what a file is for, as far as the conventions of many projects tell.
type role int

const (
	code     role = iota
	build         // how the code is built, and what it depends on
	sideline      // examples, benchmarks and the project's own tooling
	test
	prose
	roles
)

var (
	buildName = lazy.Regexp(`^(gnu)?makefile|^(cmakelists|requirements.*|constraints)\.txt$|^(configure|dockerfile|meson|gemfile)|` +
		`^(package(-lock)?\.json|go\.(mod|sum)|pom\.xml|setup\.(py|cfg)|build(\.bazel)?)$|` +
		`\.(mk|mak|am|ac|m4|cmake|gradle|lock|toml|\w+proj)$`)
	testPath = lazy.Regexp(`(^|/)(t|tests?|testing|testsuite|testdata|unittests?|specs?|__tests__|fixtures|e2e)/|` +
		`(^|[/_.-])(tests?|spec)([_.-][^/]*)?$`)
	prosePath = lazy.Regexp(`(^|/)(docs?|documentation|man|po|locales?|translations)/|` +
		`\.(md|markdown|txt|adoc|rst|pod|texi|po|pot|[1-8])$|` +
		`(^|/)(readme|news|change(s|log)|release.?notes|authors|thanks|licen[cs]e|copying|todo|maintainers|codeowners)` +
		`(\.\w*(doc|htm)\w*)?$`)
	sidelinePath = lazy.Regexp(`(^|/)(\.[^/]*|ci|examples?|samples?|demos?|bench(es|marks?)?|contrib|scripts)(/|$)`)
)

func roleOf(file string) role {
	switch file = strings.ToLower(file); {
	case testPath().MatchString(file):
		return test
	case buildName().MatchString(path.Base(file)) && !prosePath().MatchString(path.Dir(file)+"/"):
		return build
	case prosePath().MatchString(file):
		return prose
	case sidelinePath().MatchString(file):
		return sideline
	}
	return code
}
