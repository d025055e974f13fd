// Regressions measures sonde beside git bisect on real regressions, and fits the
// model of package suspects to them. From the root of the repository:
//
//	go run ./internal/bench/regressions [-cases FILE] NAME=REPOSITORY...
//
// It prints the model, and rewrites the section "Real regressions" of docs/benchmarks.md.
// It changes no repository.
package main

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"log"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"text/template"

	"github.com/sonde/sonde/internal/bench/page"
	"github.com/sonde/sonde/internal/gitrepo"
	"github.com/sonde/sonde/internal/suspects"
)

func main() {
	cases := flag.String("cases", "",
		"a table `FILE` of regressions: repository (a NAME), good, bad, culprit, fix; other projects' are mined")
	output := flag.String("o", "docs/benchmarks.md", "rewrite the section in `FILE`")
	flag.Parse()
	log.SetFlags(0)
	if err := run(context.Background(), *cases, *output, flag.Args()); err != nil {
		log.Fatal("regressions: ", err)
	}
}

func run(ctx context.Context, casesFile, output string, arguments []string) error {
	if len(arguments) < 2 {
		return errors.New("name two or more repositories, as NAME=FOLDER, so that each is searched by a model of the others")
	}
	before, _, after, err := page.Split(output, page.Regressions)
	if err != nil {
		return err
	}
	var listed map[string][]revisions
	if casesFile != "" {
		if listed, err = readCases(casesFile); err != nil {
			return err
		}
	}
	for name := range listed {
		if !slices.ContainsFunc(arguments, func(argument string) bool { return strings.HasPrefix(argument, name+"=") }) {
			return fmt.Errorf("%s has regressions of %s; add %[2]s=FOLDER", casesFile, name)
		}
	}
	projects := make([]*project, len(arguments))
	for i, argument := range arguments {
		if projects[i], err = loadProject(ctx, argument, listed); err != nil {
			return err
		}
	}
	all, err := fit(projects)
	if err != nil {
		return err
	}
	fmt.Printf("Change: %.2f\nMatch: %.2f\n", all.Change, all.Match)
	s := section{Listed: cmp.Or(strings.Join(slices.Sorted(maps.Keys(listed)), " and "), "no project"), MostMined: mostMined,
		Stretch: stretch}
	if err := s.measure(ctx, projects); err != nil {
		return err
	}
	text := bytes.NewBufferString(before)
	if err := template.Must(template.New("section").Parse(sectionTemplate)).Execute(text, s); err != nil {
		return err
	}
	return os.WriteFile(output, append(text.Bytes(), after...), 0o644)
}

//go:embed section.tmpl
var sectionTemplate string

// section is what the template is filled with.
type section struct {
	Listed             string
	MostMined, Stretch int
	HeldOut, Pair      page.Table
}

func (s *section) measure(ctx context.Context, projects []*project) error {
	giveWrongHints(projects)
	s.HeldOut.Add("project", "regressions", "with a hint", "commits", "git's tests", "no hint", "right hint", "wrong hint")
	for i, p := range projects {
		if err := p.bisectAll(ctx); err != nil {
			return err
		}
		ratios, err := p.searchBy(slices.Delete(slices.Clone(projects), i, i+1))
		if err != nil {
			return err
		}
		s.HeldOut.Add(append(p.describe(), ratios...)...)
	}
	s.Pair.Add("fitted to", "searching", "no hint", "right hint", "wrong hint")
	for i, p := range projects[:2] {
		ratios, err := projects[1-i].searchBy([]*project{p})
		if err != nil {
			return err
		}
		s.Pair.Add(append([]string{p.name, projects[1-i].name}, ratios...)...)
	}
	return nil
}

// giveWrongHints gives each regression that has a hint that of another, from any project.
func giveWrongHints(projects []*project) {
	var hinted []*regression
	for _, p := range projects {
		hinted = append(hinted, p.hinted()...)
	}
	random := rand.New(rand.NewPCG(1, 1))
	for i, c := range hinted {
		c.wrongHint = hinted[(i+1+random.IntN(max(1, len(hinted)-1)))%len(hinted)].hint
	}
}

func (p *project) hinted() []*regression {
	return slices.DeleteFunc(slices.Clone(p.cases), func(c *regression) bool { return strings.TrimSpace(c.hint) == "" })
}

func (p *project) bisectAll(ctx context.Context) (err error) {
	var clone gitrepo.Repo
	if clone.Dir, err = os.MkdirTemp("", "sonde-bench"); err != nil {
		return err
	}
	defer os.RemoveAll(clone.Dir)
	err = clone.Do(ctx, "clone", "--quiet", "--bare", "--shared", p.repo.Dir, ".")
	for i := 0; err == nil && i < len(p.cases); i++ {
		p.cases[i].gitTests, err = p.cases[i].bisect(ctx, clone)
	}
	return err
}

// describe returns the project's name, its numbers of regressions and of hints, and their mean commits and tests by git.
func (p *project) describe() []string {
	var commits, tests float64
	for _, c := range p.cases {
		commits, tests = commits+float64(len(c.hashes)), tests+float64(c.gitTests)
	}
	n := float64(len(p.cases))
	return []string{p.name, fmt.Sprint(n), fmt.Sprint(len(p.hinted())), fmt.Sprintf("%.0f", commits/n), fmt.Sprintf("%.1f", tests/n)}
}

// searchBy returns sonde's tests as a share of git's, by a model of other projects: with no hint, the right one and a wrong one.
func (p *project) searchBy(others []*project) (ratios []string, err error) {
	var model suspects.Model
	if model, err = fit(others); err != nil {
		return nil, err
	}
	for trial, cases := range [][]*regression{p.cases, p.hinted(), p.hinted()} {
		var ours, theirs int
		for _, c := range cases {
			tests, err := c.search(model, []string{"", c.hint, c.wrongHint}[trial])
			if err != nil {
				return nil, err
			}
			ours, theirs = ours+tests, theirs+c.gitTests
		}
		ratios = append(ratios, fmt.Sprintf("%.2f", float64(ours)/float64(theirs)))
	}
	return ratios, nil
}
