//go:build unix

package command_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/sonde/sonde/command"
	"github.com/sonde/sonde/cut"
	"github.com/sonde/sonde/dag"
	"github.com/sonde/sonde/inquiry"
)

// Find the first of 30 nightly builds that fails, testing three at a time.
func Example() {
	var builder dag.Builder
	for day := 1; day < 30; day++ {
		builder.Edge(fmt.Sprint(day), fmt.Sprint(day+1))
	}
	nightlies, err := builder.Graph()
	if err != nil {
		log.Fatal(err)
	}
	search, err := cut.New(nightlies, cut.Options{Good: []string{"1"}, Bad: []string{"30"}, Jobs: 3})
	if err != nil {
		log.Fatal(err)
	}
	loop, err := inquiry.New(search, inquiry.Options[cut.Question, cut.Verdict]{Jobs: 3})
	if err != nil {
		log.Fatal(err)
	}

	logs := filepath.Join(os.TempDir(), fmt.Sprint("nightlies-", os.Getpid()))
	defer os.RemoveAll(logs)
	test := command.Command{Args: []string{"test", "{}", "-lt", "17"}}
	pool := command.NewPool(test, command.Options{Jobs: 3, Logs: logs}, command.TestVertices(nil, "1"))
	defer pool.Close()
	if err := loop.Run(context.Background(), pool); err != nil {
		log.Fatal(err)
	}
	fmt.Println(search.Result().Origins[0].Vertices)
	// Output: [17]
}
