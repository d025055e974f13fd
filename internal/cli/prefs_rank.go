package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/internal/catalogue"
	"github.com/sonde/sonde/internal/textio"
)

func (a *app) readCatalogue(net *cpnet.Net, path string) (*catalogue.Catalogue, error) {
	file, err := textio.Open(path)
	if err != nil {
		return nil, err
	}
	options, err := catalogue.Read(file, net)
	a.sayNotes(file.Notes)
	return options, badInput(err)
}

// rankReport is a catalogue in order.
type rankReport struct {
	Header []string        `json:"header"`
	Rows   []catalogue.Row `json:"rows"`
	// More counts the rows below those that are shown.
	More int `json:"more"`
}

// topOf returns the first rows of a catalogue, or all if top is 0.
func topOf(options *catalogue.Catalogue, top int) *rankReport {
	rows := options.Rows
	if top > 0 {
		rows = rows[:min(len(rows), top)]
	}
	return &rankReport{options.Header, rows, len(options.Rows) - len(rows)}
}

func (r *rankReport) cells() [][]string {
	rows := [][]string{slices.Concat([]string{"rank", "undominated", "line"}, r.Header)}
	if slices.ContainsFunc(r.Rows, func(row catalogue.Row) bool { return row.Rank == 0 }) {
		rows[0] = append(rows[0], "not ranked because")
	}
	for _, row := range r.Rows {
		cells := slices.Concat([]string{strconv.Itoa(row.Rank), "unknown", strconv.Itoa(row.Line)}, row.Cells)
		if row.Undominated != nil {
			cells[1] = yesNo(*row.Undominated)
		} else if row.Rank == 0 {
			cells[0], cells[1] = "", ""
		}
		if len(cells) < len(rows[0]) {
			cells = append(cells, row.Problem)
		}
		rows = append(rows, cells)
	}
	return rows
}

func (r *rankReport) print(p *printer) {
	if p.table(r.cells()); r.More > 0 {
		p.line("  and %s", count(r.More, "more row"))
	}
}

func (r *rankReport) encode(w io.Writer, format string) error {
	switch format {
	case "json":
		return writeJSON(w, r)
	case "csv":
		return textio.WriteCSV(w, r.cells())
	}
	var p printer
	r.print(&p)
	_, err := io.WriteString(w, p.String())
	return err
}

func (a *app) prefsRankCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "rank NET CATALOGUE", Short: "Sort the rows of a catalogue by a net",
		Long: `Sort the rows of a CSV or xlsx file so that none comes before one that is better,
starting with those that no other row beats. Two rows of different rank may still
be incomparable; --explain tells. Rows with a value that the net lacks come last,
each with the reason.`,
		Example: "  sonde prefs rank mine.yaml cars.csv --top 10\n  sonde prefs rank mine.yaml cars.csv --explain 12,40", Args: expect("NET", "CATALOGUE"),
	}
	out := bindOutput(command, "text", "csv", "json")
	top := command.Flags().Int("top", 0, "show only the first `N` rows")
	explain := command.Flags().IntSlice("explain", nil, "instead, say in words how the rows on two `lines` of the catalogue compare")
	command.RunE = func(command *cobra.Command, args []string) error {
		if *top < 0 {
			return badInput(errors.New("--top cannot be negative"))
		}
		if *explain != nil && (*top > 0 || out.path != "" || out.format != "") {
			return badInput(errors.New("--explain prints one comparison, so it takes no --top, --output or --output-format"))
		}
		net, options, err := a.readNetAndCatalogue(args)
		if err != nil {
			return err
		}
		if *explain != nil {
			comparison, err := explainRows(command.Context(), net, options, *explain)
			if err != nil {
				return badInput(err)
			}
			return a.show(comparison)
		}
		if first := options.Rows[0]; first.Rank == 0 && holdsData(out.path) {
			return badInput(fmt.Errorf("no row can be ranked (line %d: %s), so %s is kept as it is", first.Line, first.Problem, out.path))
		}
		return out.write(a, topOf(options, *top).encode, args...)
	}
	return command
}

func (a *app) readNetAndCatalogue(args []string) (*cpnet.Net, *catalogue.Catalogue, error) {
	net, err := a.readNet(args[0])
	if err != nil {
		return nil, nil, err
	}
	if err := needPreferences(net, args[0]); err != nil {
		return nil, nil, badInput(err)
	}
	if audit, err := net.Audit(); err == nil && !audit.Complete {
		a.say("%s is incomplete, as after an interview that was stopped; it leaves %s open", args[0], audit.Incomplete[0].Attribute)
	}
	a.sayDecisiveTies(net)
	options, err := a.readCatalogue(net, args[1])
	return net, options, err
}

func explainRows(ctx context.Context, net *cpnet.Net, options *catalogue.Catalogue, lines []int) (report, error) {
	if len(lines) != 2 {
		return nil, errors.New("--explain takes two line numbers, as in --explain 12,40")
	}
	var sides [2]cpnet.Assignment
	var names [2]string
	var rows [2]catalogue.Row
	for i, line := range lines {
		at := slices.IndexFunc(options.Rows, func(row catalogue.Row) bool { return row.Line == line })
		if at < 0 {
			return nil, fmt.Errorf("no row of the catalogue is on line %d", line)
		}
		row := options.Rows[at]
		if row.Rank == 0 {
			return nil, fmt.Errorf("line %d cannot be compared: %s", line, row.Problem)
		}
		rows[i], sides[i] = row, options.Outcome(row.Vertex())
		names[i] = fmt.Sprintf("line %d (%s)", line, strings.Join(row.Cells[:min(len(row.Cells), 2)], " "))
	}
	comparison, err := compare(ctx, 0, net, sides, names)
	if err != nil {
		return nil, err
	}
	for i, verdict := range []cpnet.Verdict{cpnet.FirstBetter, cpnet.SecondBetter} {
		if reasons := options.Outdoes(rows[i], rows[1-i]); comparison.Verdict == cpnet.Equal && reasons != nil {
			if comparison.Verdict, comparison.Numbers = verdict, reasons; verdict == cpnet.SecondBetter {
				slices.Reverse(comparison.Flips) // ties lead both ways
			}
		}
	}
	return comparison, nil
}
