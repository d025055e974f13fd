package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// ending is the part of a result that claims something.
type ending struct {
	Status  string
	Origins []struct {
		Vertices   []string
		Confidence float64
	}
	MendedBy   []string `json:"mended_by"`
	Best       map[string]string
	Unverified []string
	Acceptable []json.RawMessage
}

// claims lists what is stated as found: a "?" follows what is short of certain.
func (e ending) claims() string {
	var claims []string
	for _, origin := range e.Origins {
		claim := strings.Join(origin.Vertices, "|")
		if origin.Confidence < 1 {
			claim += "?"
		}
		claims = append(claims, claim)
	}
	for _, vertex := range e.MendedBy {
		claims = append(claims, "until:"+vertex)
	}
	for attribute, value := range e.Best {
		if slices.Contains(e.Unverified, attribute) {
			value += "?"
		}
		claims = append(claims, value)
	}
	if len(e.Acceptable) > 0 {
		claims = append(claims, strings.Repeat("+", len(e.Acceptable)))
	}
	slices.Sort(claims)
	return strings.Join(claims, " ")
}

var exitOf = map[string]int{"complete": 0, "stopped": 3, "contradiction": 4}

// TestEndings takes every learner and mode to each way in which it can end. A
// search is complete, and exits 0, only if its goal was met, and it claims
// nothing that the answers do not show.
func TestEndings(t *testing.T) {
	const (
		line      = "cut find line.tsv "
		ends      = line + "--good 1 --bad 7 "
		window    = line + "--shape window --bad 4 "
		contexts  = line + "--contexts 2 "
		learn     = "prefs learn menu.yaml "
		shortlist = "prefs shortlist sizes.yaml homes.csv "
	)
	archive, err := txtar.ParseFile("testdata/endings.txtar")
	folder := t.TempDir()
	if err != nil || txtar.Write(archive, folder) != nil {
		t.Fatal("cannot write the files", err)
	}
	// A word such as ggsbbbb gives the verdict on each of the vertices 1 to 7.
	for _, c := range []struct{ search, answers, status, claims string }{
		{line, "verdicts ggggbbb", "complete", "5"},
		{line, "verdicts ggggggg", "complete", ""},
		{line, "verdicts gggsbbb", "complete", "4|5"},
		{line, "verdicts sssssss", "stopped", ""},
		{line, "verdicts gggggss", "stopped", ""},
		{line + "--skip 6 --skip 7", "verdicts gggggss", "complete", ""},
		{line + "--budget 1", "verdicts ggggbbb", "stopped", ""},
		{line + "--jobs 3", "verdicts sssssss", "stopped", ""},
		{line + "--strategy chains", "verdicts sssssss", "stopped", ""},
		{line + "--strategy edges", "verdicts sssssss", "stopped", ""},
		{ends, "verdicts ggggbbb", "complete", "5"},
		{ends, "verdicts sssssss", "stopped", ""},
		{ends + "--no-verify --origins 1", "verdicts sssssss", "stopped", ""},
		{ends, "verdicts gsssssb", "stopped", ""},
		{ends, "verdicts ggggggs", "stopped", ""},
		{ends, "verdicts sbbbbbb", "stopped", ""},
		{ends, "verdicts bbbbbbb", "contradiction", ""},
		{ends, "verdicts ggggggg", "contradiction", ""},
		{ends + "--fails-with other", "verdicts ggggbbb", "stopped", ""},
		{ends + "--fails-with at.[67]", "verdicts ggggbbb", "complete", "5|6"},
		{ends + "--flaky", "verdicts ggggbbb", "complete", "5?"},
		{ends + "--flaky --budget 3", "verdicts ggggbbb", "stopped", ""},
		{ends + "--flaky", "verdicts sssssss", "stopped", ""},
		{ends + "--flaky", "verdicts gsssssb", "stopped", ""},
		{line + "--flaky", "verdicts sssssss", "stopped", ""},
		{window, "verdicts ggbbbgg", "complete", "3 until:6"},
		{window, "verdicts gsbbbsg", "complete", "2|3"},
		{window, "verdicts sssssss", "stopped", ""},
		{window, "verdicts sssbsss", "stopped", ""},
		{window + "--budget 2", "verdicts ggbbbgg", "stopped", ""},
		{window, "verdicts ggggggg", "contradiction", ""},
		{contexts, "panel ggggbbb", "complete", "5"},
		{contexts + "--budget 1", "panel ggggbbb", "stopped", ""},
		{learn, "person sure", "complete", "cheese fish red"},
		{learn + "--budget 1", "person sure", "stopped", "fish?"},
		{learn, "person unsure", "stopped", ""},
		{learn, "person unsure-of-wine", "stopped", "cheese fish"},
		{learn + "--tolerate wrong", "person sure", "complete", "cheese fish red"},
		{learn + "--tolerate wrong", "person unsure", "stopped", ""},
		{learn + "--check 20", "person sure", "complete", "cheese fish red"},
		{learn + "--check 20", "person two-parents", "stopped", "cheese? fish red"},
		{learn + "--goal best", "person sure", "complete", "cheese fish red"},
		{learn + "--goal best", "person unsure", "stopped", ""},
		{learn + "--goal best --budget 1", "person sure", "stopped", "fish?"},
		{learn + "--review --budget 1", "person corrects", "stopped", "red?"},
		{shortlist, "accepts 0", "complete", "+++"},
		{shortlist, "accepts 1", "complete", ""},
		{shortlist, "accepts 125", "stopped", ""},
		{shortlist + "--budget 1", "accepts 1", "stopped", ""},
	} {
		t.Run(c.search+" "+c.answers, func(t *testing.T) {
			t.Parallel()
			args := strings.Fields(c.search + " --json --no-journal -- sh answers.sh " + c.answers)
			sonde := exec.Command("sonde", args...)
			sonde.Dir, sonde.Env = folder, append(os.Environ(), "TMPDIR="+t.TempDir(), "XDG_STATE_HOME="+filepath.Join(folder, "state"))
			output, _ := sonde.Output()
			var got ending
			if err := json.Unmarshal(output, &got); err != nil {
				t.Fatalf("exit status %d, and no result: %v", sonde.ProcessState.ExitCode(), err)
			}
			if exit := sonde.ProcessState.ExitCode(); got.Status != c.status || exit != exitOf[c.status] || got.claims() != c.claims {
				t.Errorf("%s with exit status %d, claiming %q; want %s, claiming %q", got.Status, exit, got.claims(), c.status, c.claims)
			}
		})
	}
}
