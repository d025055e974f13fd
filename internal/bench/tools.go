package main

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/sonde/sonde/cut"
)

// tool is a way to search a repository with a test script.
type tool struct {
	name string
	// words returns the command line that searches from good to HEAD.
	words func(good, script string) []string
	// answer reads from the output the suspects for each culprit that was found.
	answer func(output string) ([][]string, error)
}

// gitBisect is git bisect run, with a commit good only if it passes some tries.
func gitBisect(tries int) tool {
	name := "`git bisect run`"
	if tries > 1 {
		name += fmt.Sprintf(", %d tries", tries)
	}
	words := func(good, script string) []string {
		test := strings.Join(slices.Repeat([]string{`"$0"`}, tries), " && ")
		search := `git bisect start HEAD "$0" && git bisect run sh -c "$1" "$2"; git bisect reset`
		return []string{"sh", "-c", search, good, test, script}
	}
	return tool{name, words, bisectAnswer}
}

var bisectVerdict = regexp.MustCompile(`(\w{40}) is the first bad commit|could be any of:\n((?:\w{40}\n)+)`)

func bisectAnswer(output string) ([][]string, error) {
	match := bisectVerdict.FindStringSubmatch(output)
	if match == nil {
		return nil, fmt.Errorf("no verdict in %q", output)
	}
	return [][]string{strings.Fields(match[1] + match[2])}, nil
}

// sondeGit is sonde git with some flags.
func sondeGit(binary string, flags ...string) tool {
	words := func(good, script string) []string {
		return slices.Concat([]string{binary, "git", "--json", "--good", good}, flags, []string{"--", script})
	}
	return tool{"`" + strings.Join(append([]string{"sonde git"}, flags...), " ") + "`", words, sondeAnswer}
}

func sondeAnswer(output string) (suspects [][]string, err error) {
	var result struct{ Origins []cut.Origin }
	err = json.Unmarshal([]byte(output), &result)
	for _, origin := range result.Origins {
		suspects = append(suspects, origin.Vertices)
	}
	return suspects, err
}
