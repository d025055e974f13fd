package cut

import (
	"fmt"
	"math"

	"github.com/sonde/sonde/cut/internal/deduce"
)

// Shape says what the bad vertices can look like.
type Shape string

// The shapes. The zero value means Downstream.
const (
	// Downstream is a fault that stays: a directed cut.
	Downstream Shape = "cut"
	// Window is a fault that enters and may later be mended, never to return.
	// Whatever lies between two bad vertices is bad (section 3.3).
	Window Shape = "window"
)

func (s Shape) check() error {
	if s != "" && s != Downstream && s != Window {
		return fmt.Errorf("unknown shape %q; use cut or window", s)
	}
	return nil
}

func (s Shape) class() deduce.Shape {
	if s == Window {
		return deduce.Window
	}
	return deduce.Cut
}

// edges returns how many ends of chains a hypothesis can get wrong.
func (s Shape) edges(width int) float64 {
	if s == Window {
		return float64(2 * width)
	}
	return float64(width)
}

// SampleSize returns how many random vertices must be labelled for the closure
// hypothesis to err on at most a share epsilon of further ones, except with
// probability delta. It does not hold for other hypotheses that fit the labels.
func (s Shape) SampleSize(width int, epsilon, delta float64) (int, error) {
	if !(epsilon >= 1e-9 && epsilon < 1 && delta > 0 && delta < 1) {
		return 0, fmt.Errorf("epsilon and delta must be between 0 and 1, not %v and %v", epsilon, delta)
	}
	return int(math.Ceil(s.Epsilon(width, 1, delta) / epsilon)), nil
}

// Epsilon returns the error that a number of samples guarantees, as for
// SampleSize. From 1 up it guarantees nothing.
func (s Shape) Epsilon(width, samples int, delta float64) float64 {
	edges := s.edges(max(1, width))
	return edges * math.Log(edges/delta) / float64(max(1, samples))
}
