//go:build unix

package gitbisect_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/sonde/sonde/command"
	"github.com/sonde/sonde/gitbisect"
	"github.com/sonde/sonde/inquiry"
)

// A CI bot finds the commit that broke a test, three tests at a time. If it is
// stopped, the same call goes on from the journal.
func Example() {
	work := exampleFolder()
	defer os.RemoveAll(work)

	result, err := gitbisect.Run(context.Background(), gitbisect.Options{
		Range:   gitbisect.Range{Dir: filepath.Join(work, "repo"), Between: "v1..HEAD"},
		Command: command.Command{Args: []string{"grep", "-q", "limit=10$", "config"}},
		Jobs:    3,
		Journal: filepath.Join(work, "bisect.jsonl"),
	})
	if err != nil {
		log.Fatal(err)
	}
	if result.Status != inquiry.Complete {
		log.Fatalf("no culprit: %s", result.Status)
	}
	fmt.Println(result.Commits[0].Subject, result.Commits[0].Files)
	// Output: Raise the limit [config]
}

// A history is a graph, whose commits can be checked out one by one.
func ExampleHistory_Checkouts() {
	work, ctx := exampleFolder(), context.Background()
	defer os.RemoveAll(work)

	history, err := gitbisect.Open(ctx, gitbisect.Range{Dir: filepath.Join(work, "repo"), Good: []string{"v1"}})
	if err != nil {
		log.Fatal(err)
	}
	checkouts, err := history.Checkouts(gitbisect.CheckoutOptions{})
	if err != nil {
		log.Fatal(err)
	}
	defer checkouts.Close()
	dir, err := checkouts.Present(ctx, history.Good[0])
	if err != nil {
		log.Fatal(err)
	}
	config, _ := os.ReadFile(filepath.Join(dir, "config"))
	fmt.Printf("%d commits; the good one has %s", history.Graph.Len(), config)
	// Output: 10 commits; the good one has limit=10
}

// exampleFolder returns a temporary folder with a repository, "repo", in it.
func exampleFolder() string {
	work, err := os.MkdirTemp("", "example-")
	if err != nil {
		log.Fatal(err)
	}
	build := exec.Command("sh", "-ec", `git init -q repo; cd repo
		echo limit=10 >config; git add config; git commit -qm Start; git tag v1
		for i in 1 2 3 4 5; do git commit -q --allow-empty -m "Change $i"; done
		echo limit=100 >config; git commit -qam "Raise the limit"
		for i in 6 7 8; do git commit -q --allow-empty -m "Change $i"; done`)
	build.Dir = work
	if output, err := build.CombinedOutput(); err != nil {
		log.Fatalf("%v: %s", err, output)
	}
	return work
}
