package main

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/sonde/sonde/internal/bench/page"
)

//go:embed width.py
var widthScript string

// widthTable finds a graph's width with sonde and with networkx, and returns the
// version of that. The table is nil if the interpreter lacks networkx.
func widthTable(binary, python string) (t page.Table, version string, err error) {
	if version, err = run("", python, "-c", "import networkx; print(networkx.__version__)"); err != nil {
		return nil, "", nil
	}
	ours := workload{name: "sonde", unit: "vertices", script: `"$0" cut plan a --simulate 0 --json`, inputs: inputs(plainBraid)}
	theirs := workload{name: "networkx", unit: "vertices", script: shellquote.Join(python, "-c", widthScript, "a"), inputs: ours.inputs}
	t = page.Table{{"vertices", "tool", "seconds", "peak MiB"}}
	for _, size := range []int{2_000, 20_000} {
		for _, w := range []workload{ours, theirs} {
			output, used, err := w.measure(binary, size)
			if err != nil {
				return nil, "", err
			}
			var found struct{ Width int }
			if err := json.Unmarshal([]byte(output), &found); err != nil || found.Width != braidWidth {
				return nil, "", fmt.Errorf("%s gave the wrong width: %s", w.name, output)
			}
			t.Add(fmt.Sprint(size), w.name, used.seconds(), used.mebibytes())
		}
	}
	return t, strings.TrimSpace(version), nil
}
