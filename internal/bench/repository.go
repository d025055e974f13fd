package main

import (
	"fmt"
	"os/exec"
	"strings"

	"github.com/sonde/sonde/dag"
)

// repository has a commit for each vertex of a history. A commit holds one
// file, "id", with the number of its vertex.
type repository struct {
	dir    string
	hashes []string // by vertex
}

// newRepository makes a repository in dir. Edges must lead to higher numbers,
// and every vertex to the last.
func newRepository(dir string, history *dag.Graph) (repository, error) {
	if _, err := run("", "git", "init", "--quiet", "--initial-branch=main", dir); err != nil {
		return repository{}, err
	}
	var stream strings.Builder
	parents := history.Reverse()
	for v := range history.Len() {
		fmt.Fprintf(&stream, "commit refs/heads/main\nmark :%d\n", v+1)
		fmt.Fprintf(&stream, "committer Bench <bench@example.com> %d +0000\ndata <<END\nCommit %d\nEND\n", 1_700_000_000+v, v)
		keyword := "from"
		for _, parent := range parents.Successors(v) {
			fmt.Fprintf(&stream, "%s :%d\n", keyword, parent+1)
			keyword = "merge"
		}
		fmt.Fprintf(&stream, "M 644 inline id\ndata <<END\n%d\nEND\n\nget-mark :%d\n", v, v+1)
	}
	importer := command(dir, "git", "fast-import", "--quiet")
	importer.Stdin = strings.NewReader(stream.String())
	hashes, err := importer.Output()
	if err != nil {
		return repository{}, fmt.Errorf("git fast-import: %w", err)
	}
	_, err = run(dir, "git", "reset", "--hard")
	return repository{dir, strings.Fields(string(hashes))}, err
}

// command prepares a program to run in dir, free of the user's git settings.
func command(dir string, words ...string) *exec.Cmd {
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "GIT_CONFIG_GLOBAL=/dev/null", "GIT_CONFIG_NOSYSTEM=1", "LC_ALL=C")
	return cmd
}

// run runs a program that must succeed, and returns what it printed.
func run(dir string, words ...string) (string, error) {
	output, err := command(dir, words...).CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", strings.Join(words, " "), err, output)
	}
	return string(output), nil
}
