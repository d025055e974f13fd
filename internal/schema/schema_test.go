package schema

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"time"
)

// roundTrip wants a record to be written as some JSON, and read back from it. The JSON is what journals hold, and must not be edited.
func roundTrip[T any](t *testing.T, record T, fixed string) {
	t.Helper()
	fixed = strings.Join(strings.Fields(fixed), "")
	if written, err := json.Marshal(record); err != nil || string(written) != fixed {
		t.Errorf("wrote %s, %v\n want %s", written, err, fixed)
	}
	var read T
	if err := json.Unmarshal([]byte(fixed), &read); err != nil || !reflect.DeepEqual(read, record) {
		t.Errorf("read %+v, %v\nwant %+v", read, err, record)
	}
}

func TestSettings(t *testing.T) {
	roundTrip(t, DefaultSettings(), `{"jobs":1,"strategy":"auto"}`)
	settings := Settings{
		Budget: 9, Cost: Cost{Each: 1200, Unit: "seconds"},
		Command: Command{
			Args: []string{"./try", "{}"}, Dir: "/example", Launcher: []string{"srun"}, Timeout: time.Second,
			OnTimeout: "skip", OnCrash: "bad", FailsWith: "^FAIL",
		},
		ScriptSum: "b2", Former: []FormerCommand{{Args: []string{"old"}, ScriptSum: "a1", Until: time.Unix(1e9, 0).UTC()}},
		Source: "g.tsv", Manual: true, Output: "o.csv", Report: "r.html",
		Choosing: Choosing{Jobs: 3, Seed: 7, Strategy: "chains"}, Carried: 2,
	}
	roundTrip(t, settings, `{"budget":9, "cost":{"each":1200, "unit":"seconds"},
		"command":{"args":["./try","{}"], "dir":"/example", "launcher":["srun"], "timeout_ns":1000000000,
			"on_timeout":"skip", "on_crash":"bad", "fails_with":"^FAIL"},
		"script_sum":"b2", "former_commands":[{"args":["old"], "script_sum":"a1", "until":"2001-09-09T01:46:40Z"}],
		"source":"g.tsv", "manual":true, "output":"o.csv", "report":"r.html", "jobs":3, "seed":7, "strategy":"chains", "carried":2}`)
	if err := settings.Check(); err != nil {
		t.Error(err)
	}
	if again := CommandOf(settings.Command.Build()); !reflect.DeepEqual(again, settings.Command) {
		t.Errorf("the command came back as %+v", again)
	}
}

func TestCutSettings(t *testing.T) {
	roundTrip(t, CutSettings{}, `{}`)
	roundTrip(t, CutSettings{Cut: Cut{
		Good: []string{"a"}, Bad: []string{"d"}, Untestable: []string{"b"}, Known: []Known{{Vertex: "c", Verdict: "bad"}},
		Weights: []Weight{{Vertex: "c", Prior: 2, Cost: 0.5}}, Origins: 1, NoVerify: true, Verify: true, Flaky: true,
		Noise: Noise{Confidence: 0.9, MissRate: new(0.3), FalseRate: new(0.0)}, Arity: 3, Shape: "window",
	}}, `{"cut":{"good":["a"], "bad":["d"], "untestable":["b"], "known":[{"vertex":"c", "verdict":"bad"}],
		"weights":[{"vertex":"c", "prior":2, "cost":0.5}], "origins":1, "no_verify":true, "verify":true, "flaky":true,
		"noise":{"confidence":0.9, "miss_rate":0.3, "false_rate":0}, "arity":3, "shape":"window"}}`)
}

func TestGit(t *testing.T) {
	roundTrip(t, GitProblem{
		Graph: Graph{Vertices: []string{"a", "b"}, Edges: [][2]int32{{0, 1}}},
		Git:   &Git{Dir: "/example", Bases: []string{"a"}, StandIns: []string{"b"}, Paths: []string{"src"}, Fix: true},
	}, `{"graph":{"vertices":["a","b"], "edges":[[0,1]]},
		"git":{"dir":"/example", "bases":["a"], "stand_ins":["b"], "paths":["src"], "fix":true}}`)
	roundTrip(t, GitSettings{}, `{}`)
	roundTrip(t, GitSettings{
		Repository: "/moved", Identity: "f00", Checkout: "in-place",
		Carry: Carry{
			Paths: []string{".env"}, None: true,
			Outcome: Carried{Paths: []string{".env"}, Left: []LeftBehind{{Path: "out", Reason: "big"}}},
		},
	}, `{"repository":"/moved", "identity":"f00", "checkout":"in-place",
		"carry":{"paths":[".env"], "none":true, "outcome":{"carried":[".env"], "left_behind":[{"path":"out", "reason":"big"}]}}}`)
}

func TestGraph(t *testing.T) {
	record := Graph{Vertices: []string{"c", "a", "lone"}, Edges: [][2]int32{{0, 1}, {1, 0}}}
	if graph, err := record.Build(); err != nil || !GraphOf(graph).Equal(record) {
		t.Errorf("the graph did not come back: %v", err)
	}
	for _, damaged := range []Graph{
		{Vertices: []string{"a", "a"}},
		{Vertices: []string{"a"}, Edges: [][2]int32{{0, 1}}},
		{Vertices: []string{"a"}, Edges: [][2]int32{{-1, 0}}},
	} {
		if _, err := damaged.Build(); err == nil {
			t.Errorf("%v was built", damaged)
		}
	}
}
