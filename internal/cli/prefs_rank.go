package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/internal/catalogue"
	"github.com/sonde/sonde/internal/textio"
	"github.com/sonde/sonde/netfile"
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
	Header []string    `json:"header"`
	Rows   []rankedRow `json:"rows"`
}

type rankedRow struct {
	catalogue.Row
	// Undominated is nil if the row is not ranked, or that was too hard to tell.
	Undominated *bool `json:"undominated"`
}

func rank(options *catalogue.Catalogue, top int) (*rankReport, error) {
	standings, err := options.Standings()
	r := &rankReport{Header: options.Header, Rows: make([]rankedRow, 0, len(options.Rows))}
	for i, row := range options.Rows {
		if err != nil || top > 0 && i >= top {
			break
		}
		ranked := rankedRow{Row: row}
		if row.Rank > 0 {
			if standing := standings[row.Rank-1]; standing.Above != nil || !standing.Unsure {
				ranked.Undominated = new(standing.Above == nil)
			}
		}
		r.Rows = append(r.Rows, ranked)
	}
	return r, err
}

func (r *rankReport) cells() [][]string {
	rows := [][]string{slices.Concat([]string{"rank", "undominated", "line"}, r.Header)}
	for _, row := range r.Rows {
		rank, standing := strconv.Itoa(row.Rank), "unknown"
		if row.Undominated != nil {
			standing = yesNo(*row.Undominated)
		} else if row.Rank == 0 {
			rank, standing = "", row.Problem
		}
		rows = append(rows, append([]string{rank, standing, strconv.Itoa(row.Line)}, row.Cells...))
	}
	return rows
}

func (r *rankReport) encode(w io.Writer, format string) error {
	switch format {
	case "json":
		return writeJSON(w, r)
	case "csv":
		return textio.WriteCSV(w, r.cells())
	}
	var p printer
	p.table(r.cells())
	_, err := io.WriteString(w, p.String())
	return err
}

func (a *app) prefsRankCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "rank NET CATALOGUE", Short: "Sort the rows of a catalogue by a net",
		Long: `Sort the rows of a CSV or xlsx file so that none comes before one that is better,
and mark those that no other row beats. Rows with an empty cell or an unknown
value come last, each with the reason.`,
		Example: "  sonde prefs rank mine.yaml cars.csv --top 10\n  sonde prefs rank mine.yaml cars.csv --explain 12,40", Args: expect("NET", "CATALOGUE"),
	}
	out := bindOutput(command, "text", "csv", "json")
	top := command.Flags().Int("top", 0, "show only the first `N` rows")
	explain := command.Flags().IntSlice("explain", nil, "instead, say in words how the rows on two `lines` of the catalogue compare")
	command.RunE = func(command *cobra.Command, args []string) error {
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
		ranked, err := rank(options, *top)
		if err != nil {
			return err
		}
		return out.write(a, ranked.encode, args...)
	}
	return command
}

func (a *app) readNetAndCatalogue(args []string) (*cpnet.Net, *catalogue.Catalogue, error) {
	net, err := netfile.Read(args[0])
	if err != nil {
		return nil, nil, err
	}
	if err := needPreferences(net, args[0]); err != nil {
		return nil, nil, badInput(err)
	}
	options, err := a.readCatalogue(net, args[1])
	return net, options, err
}

func explainRows(ctx context.Context, net *cpnet.Net, options *catalogue.Catalogue, lines []int) (report, error) {
	if len(lines) != 2 {
		return nil, errors.New("--explain takes two line numbers, as in --explain 12,40")
	}
	var sides [2]cpnet.Assignment
	var names [2]string
	for i, line := range lines {
		at := slices.IndexFunc(options.Rows, func(row catalogue.Row) bool { return row.Line == line })
		if at < 0 {
			return nil, fmt.Errorf("no row of the catalogue is on line %d", line)
		}
		row := options.Rows[at]
		if row.Rank == 0 {
			return nil, fmt.Errorf("line %d cannot be compared: %s", line, row.Problem)
		}
		sides[i], names[i] = options.Outcome(row.Rank), fmt.Sprintf("line %d (%s)", line, someOf(row.Cells, 3))
	}
	return compare(ctx, 0, net, sides, names)
}
