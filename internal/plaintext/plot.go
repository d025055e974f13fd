package plaintext

import (
	"math"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/sonde/sonde/internal/draw"
	"github.com/sonde/sonde/internal/phrase"
)

// A plot has an odd number of rows, so that one is in the middle, and fits 80 columns with its labels.
const plotRows, plotColumns = 11, 60

// plot draws runs as o, or as their count where several fall together, levels as dots, and steps as bars.
func (w *writer) plot(p *draw.Plot) {
	column := func(place float64) int { return int(math.Round(place * (plotColumns - 1))) }
	row := func(height float64) int { return int(math.Round((1 - min(1, max(0, height))) * (plotRows - 1))) }
	var cells [plotRows][]byte
	for i := range cells {
		cells[i] = slices.Repeat([]byte{' '}, plotColumns)
	}
	for i := 1; i < len(p.Levels); i++ {
		from, to := p.Levels[i-1], p.Levels[i]
		for c, span := column(from.Place), column(to.Place)-column(from.Place); c < column(to.Place); c++ {
			cells[row(from.Height+(to.Height-from.Height)*float64(c-column(from.Place))/float64(span))][c] = '.'
		}
	}
	axis := slices.Repeat([]byte{'-'}, plotColumns)
	for _, step := range p.Steps {
		for i := range cells {
			cells[i][column(step.At)] = '|'
		}
		axis[column(step.At)] = '^'
	}
	var counts [plotRows][plotColumns]int
	for _, run := range p.Runs {
		r, c := row(run.Height), column(run.Place)
		counts[r][c]++
		if cells[r][c] = "o23456789#"[min(counts[r][c], 10)-1]; run.Height < 0 || run.Height > 1 {
			cells[r][c] = 'x'
		}
	}
	var labels [plotRows]string
	width := 0
	for _, tick := range p.Heights {
		labels[row(tick.At)] = phrase.Escape(tick.Label)
		width = max(width, runewidth.StringWidth(labels[row(tick.At)]))
	}
	w.line(p.Caption)
	for i := range cells {
		w.line(strings.TrimRight(indent+runewidth.FillLeft(labels[i], width)+" |"+string(cells[i]), " "))
	}
	margin := indent + strings.Repeat(" ", width+1)
	w.line(margin, "+", string(axis))
	left, right := phrase.Escape(onOneLine.Replace(p.Left)), phrase.Escape(onOneLine.Replace(p.Right))
	w.line(margin, " ", runewidth.FillRight(left+" ", plotColumns-runewidth.StringWidth(right)), right)
}
