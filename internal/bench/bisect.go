package main

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/internal/bench/page"
	"github.com/sonde/sonde/internal/testkit"
)

const (
	commits  = 128 // after the good one
	branch   = commits / 2
	gitCases = 50
	mostRuns = 1000 // of a test in one search, for which misses are drawn
)

// scenario is a kind of search, with the tools that are tried on it.
type scenario struct {
	name               string
	merged             bool // two branches with a culprit on each, instead of a line
	missRate, skipRate float64
	tools              []tool
}

// gitCase is one planted fault.
type gitCase struct {
	culprits []int
	script   string
}

// tally adds up one tool's searches.
type tally struct {
	tests, wrong, incomplete, peakKiB int
	elapsed                           time.Duration
}

// bisectTable compares sonde git with git bisect run, as programs.
func bisectTable(binary string) (page.Table, error) {
	git, retried, sonde, trusting := gitBisect(1), gitBisect(3), sondeGit(binary), sondeGit(binary, "--no-verify")
	t := page.Table{{"case", "floor", "tool", "tests", "wrong", "incomplete", "seconds", "peak MiB"}}
	for i, s := range []scenario{
		{name: "reliable test", tools: []tool{git, retried, sonde, trusting}},
		{name: "misses 30% of failures", missRate: 0.3, tools: []tool{
			git, retried, sondeGit(binary, "--flaky"), sondeGit(binary, "--flaky", "--miss-rate", "0.3", "--false-rate", "0"),
		}},
		{name: "10% of commits skipped", skipRate: 0.1, tools: []tool{git, sonde, trusting}},
		{name: "two culprits", merged: true, tools: []tool{git, sondeGit(binary, "--origins", "all")}},
	} {
		if err := s.measure(&t, filepath.Join(filepath.Dir(binary), strconv.Itoa(i))); err != nil {
			return nil, fmt.Errorf("%s: %w", s.name, err)
		}
	}
	return t, nil
}

// measure adds a row for each tool. All of them meet the same cases.
func (s scenario) measure(t *page.Table, dir string) error {
	history, floor := testkit.Line(commits+1), math.Log2(commits)
	if s.merged {
		history, floor = mergedBranches(), 2*math.Log2(branch)
	}
	repo, err := newRepository(filepath.Join(dir, "repository"), history)
	if err != nil {
		return err
	}
	for _, tool := range s.tools {
		random, sum := seeded(), tally{}
		for range gitCases {
			if err := sum.search(tool, repo, s.plant(random, history), dir); err != nil {
				return fmt.Errorf("%s: %w", tool.name, err)
			}
		}
		t.Add(s.name, fmt.Sprint(floor), tool.name, mean(sum.tests, gitCases), fmt.Sprint(sum.wrong), fmt.Sprint(sum.incomplete),
			fmt.Sprintf("%.2f", sum.elapsed.Seconds()/gitCases), mean(sum.peakKiB, 1024))
	}
	return nil
}

// mergedBranches returns a root, two branches from it, and their merge.
func mergedBranches() *dag.Graph {
	return testkit.Build(commits+2, func(from, to int) bool {
		if to == branch+1 {
			return from == 0
		}
		return to == from+1 || from == branch && to == commits+1
	})
}

// testScript counts its runs, and misses a failure in the runs that are listed.
const testScript = `#!/bin/sh
read id <id
read runs <"$BENCH_RUNS"
echo $((runs + 1)) >"$BENCH_RUNS"
case " %s " in *" $id "*) exit 125 ;; esac
case " %s " in *" $runs "*) exit 0 ;; esac
case " %s " in *" $id "*) exit 1 ;; esac
`

// plant draws a case. The two ends are never skipped.
func (s scenario) plant(random *rand.Rand, history *dag.Graph) gitCase {
	culprits := []int{1 + random.IntN(commits)}
	if s.merged {
		culprits = []int{1 + random.IntN(branch), 1 + branch + random.IntN(branch)}
	}
	bad := downstream(history, culprits)
	return gitCase{culprits, fmt.Sprintf(testScript,
		numbersWhere(commits, func(v int) bool { return v > 0 && random.Float64() < s.skipRate }),
		numbersWhere(mostRuns, func(int) bool { return random.Float64() < s.missRate }),
		numbersWhere(len(bad), func(v int) bool { return bad[v] }))}
}

func numbersWhere(n int, holds func(int) bool) string {
	var numbers []string
	for i := range n {
		if holds(i) {
			numbers = append(numbers, strconv.Itoa(i))
		}
	}
	return strings.Join(numbers, " ")
}

// search runs a tool on one case, keeping its files in dir.
func (sum *tally) search(tool tool, repo repository, c gitCase, dir string) error {
	script, runs := filepath.Join(dir, "test.sh"), filepath.Join(dir, "runs")
	if err := errors.Join(os.WriteFile(script, []byte(c.script), 0o755), os.WriteFile(runs, []byte("0\n"), 0o644)); err != nil {
		return err
	}
	cmd := command(repo.dir, tool.words(repo.hashes[0], script)...)
	cmd.Env = append(cmd.Env, "BENCH_RUNS="+runs)
	output, used, failure := timed(cmd, dir)
	answer, err := tool.answer(output)
	if err != nil {
		return errors.Join(err, failure)
	}
	sum.judge(answer, repo, c.culprits)
	tests, err := readNumber(runs)
	sum.tests, sum.peakKiB, sum.elapsed = sum.tests+tests, max(sum.peakKiB, used.peakKiB), sum.elapsed+used.elapsed
	return err
}

// judge counts an answer as wrong if a list of suspects holds no culprit, and
// otherwise as incomplete unless it singles out every one.
func (sum *tally) judge(answer [][]string, repo repository, culprits []int) {
	exact := 0
	for _, suspects := range answer {
		if !slices.ContainsFunc(culprits, func(v int) bool { return slices.Contains(suspects, repo.hashes[v]) }) {
			sum.wrong++
			return
		}
		if len(suspects) == 1 {
			exact++
		}
	}
	if exact < len(culprits) {
		sum.incomplete++
	}
}
