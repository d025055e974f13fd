// Measured measures the search on numbers: under simulated noise, and by real timings of a Go
// package in whose history it plants a slowdown. From the root of the repository:
//
//	go run ./internal/bench/measured NAME=REPOSITORY BENCHMARK
//
// It rewrites the section "Measured numbers" of docs/benchmarks.md, and changes no repository.
package main

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"flag"
	"log"
	"os"
	"runtime/debug"
	"strings"
	"text/template"

	"github.com/sonde/sonde/internal/bench/page"
)

//go:embed section.tmpl
var sectionTemplate string

// figures is what the template is filled with.
type figures struct {
	Commits, Searches         int
	RealCommits, RealSearches int
	Name, Benchmark, Head     string
	Noise                     string
	Simulated, Real           page.Table
}

func main() {
	output := flag.String("o", "docs/benchmarks.md", "rewrite the section in `FILE`")
	flag.Parse()
	log.SetFlags(0)
	debug.SetGCPercent(1000) // the heap is tiny, so the default collects far too often
	if err := run(context.Background(), *output, flag.Args()); err != nil {
		log.Fatal("measured: ", err)
	}
}

func run(ctx context.Context, output string, arguments []string) (err error) {
	if len(arguments) != 2 || !strings.Contains(arguments[0], "=") {
		return errors.New("name a Go repository as NAME=FOLDER, then a benchmark of its top package that loops up to b.N")
	}
	if _, _, _, err := page.Split(output, page.Measured); err != nil {
		return err
	}
	f := figures{Commits: commits, Searches: searches, RealCommits: realCommits, RealSearches: realSearches, Benchmark: arguments[1]}
	var folder string
	f.Name, folder, _ = strings.Cut(arguments[0], "=")
	if err := f.timeReally(ctx, folder); err != nil {
		return err
	}
	if f.Simulated, err = simulatedTable(); err != nil {
		return err
	}
	before, _, after, err := page.Split(output, page.Measured)
	text := bytes.NewBufferString(before)
	if err = errors.Join(err, template.Must(template.New("section").Parse(sectionTemplate)).Execute(text, f)); err != nil {
		return err
	}
	return os.WriteFile(output, append(text.Bytes(), after...), 0o644)
}
