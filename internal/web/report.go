package web

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"strings"

	"github.com/sonde/sonde/internal/draw"
)

//go:embed report.html
var reportText string

// Report is a search as one page that needs no other file.
type Report struct {
	View
	Picture *draw.Picture // nil if there is none
	// Waiting holds the questions that have been handed out.
	Waiting []Entry
	// Undecided holds how much was undecided at the start, and after each answer.
	Undecided []int
}

// The plot's area, in the units of its viewBox.
const plotLeft, plotTop, plotWidth, plotHeight = 70, 15, 540, 170

// Write writes the page.
func (r Report) Write(w io.Writer) error {
	style, _ := page.ReadFile("page/style.css") // it is embedded
	data := struct {
		Report
		Style  template.CSS
		SVG    template.HTML
		Points string
		// LeastWidth keeps the picture's text legible; a narrow window scrolls.
		LeastWidth int
	}{Report: r, Style: template.CSS(string(style) + draw.Style)}
	if r.Picture != nil {
		data.SVG = template.HTML(r.Picture.SVG(false)) // draw escapes every name
		data.LeastWidth = int(0.8 * r.Picture.Width())
	}
	var points strings.Builder
	for i, count := range r.Undecided {
		fmt.Fprintf(&points, "%d,%d ", plotLeft+plotWidth*i/max(1, len(r.Undecided)-1), plotTop+plotHeight-plotHeight*count/max(1, r.Progress.Total))
	}
	data.Points = points.String()
	layout, err := template.New("report").Parse(reportText)
	if err != nil {
		return err
	}
	return layout.Execute(w, data)
}
