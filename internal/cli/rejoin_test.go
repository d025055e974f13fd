package cli

import (
	"fmt"
	"strings"
	"testing"
)

func TestACorrectedMapIsKept(t *testing.T) {
	enterFolder(t)
	const sewer = "[JUNCTIONS]\nA 3\nB 2\n[OUTFALLS]\nC 1\n[CONDUITS]\nP A B\nQ B C\n[COORDINATES]\nA 0 0\nB %d 50\nC 100 100\n"
	const start, said = "cut find sewer.inp --manual --journal kept.jsonl", "coordinates or titles have changed"
	write(t, "sewer.inp", fmt.Sprintf(sewer, 10))
	sonde(t, start, "exit 0")
	sonde(t, "cut draw -o before.svg", "exit 0")

	write(t, "sewer.inp", fmt.Sprintf(sewer, 90))
	sonde(t, start, "exit 0", said)
	if again := sonde(t, start, "exit 0"); strings.Contains(again, said) {
		t.Errorf("the same map is news again:\n%s", again)
	}
	sonde(t, "resume --manual --budget 9", "exit 0")
	sonde(t, "cut draw -o after.svg", "exit 0")

	sonde(t, "cut find sewer.inp --manual", "exit 0")
	sonde(t, "cut draw -o fresh.svg", "exit 0")
	if after := read(t, "after.svg"); after != read(t, "fresh.svg") || after == read(t, "before.svg") {
		t.Errorf("the journal's picture is not that of the corrected map:\n%s", after)
	}
}

func TestAnInterviewIsRejoinedByItsStatements(t *testing.T) {
	enterFolder(t)
	const spec = "attributes: {main: [fish, steak], wine: [red, white], side: [rice, chips]}\npreferences:\n  wine: [%s]\n"
	const start = "prefs learn menu.yaml --manual --journal kept.jsonl"
	const fish, steak = "{when: {main: fish}, order: [red, white]}", "{when: {main: steak}, order: [red, white]}"
	write(t, "menu.yaml", fmt.Sprintf(spec, fish+", "+steak))
	sonde(t, start, "exit 0")
	write(t, "menu.yaml", "# a remark\n"+fmt.Sprintf(spec, fish+",   "+steak))
	sonde(t, start, "exit 0")
	write(t, "menu.yaml", fmt.Sprintf(spec, "{order: [red, white]}"))
	sonde(t, start, "exit 2", "the journal of another problem")
}
