package console

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/sonde/sonde/internal/phrase"
	"github.com/sonde/sonde/internal/schema"
)

// Price is the value of --cost: what one question takes, in time or in units.
type Price schema.Cost

// IsTime reports whether the price is in seconds.
func (p Price) IsTime() bool { return p.Unit != "" }

// Of writes the cost of some questions, or nothing if no cost was given.
func (p Price) Of(questions float64) string {
	switch {
	case p.Each == 0:
		return ""
	case p.IsTime():
		return phrase.Span(p.Each * questions)
	}
	return "costing " + strconv.FormatFloat(math.Round(p.Each*questions*100)/100, 'f', -1, 64)
}

// Type implements pflag.Value.
func (p *Price) Type() string { return "cost" }

// String implements pflag.Value.
func (p *Price) String() string {
	switch {
	case p.Each == 0:
		return ""
	case p.IsTime():
		return strconv.FormatFloat(p.Each, 'f', -1, 64) + "s"
	}
	return fmt.Sprint(p.Each)
}

// Set implements pflag.Value.
func (p *Price) Set(text string) error {
	*p = Price{}
	if number, err := strconv.ParseFloat(text, 64); err == nil {
		p.Each = number
	} else if duration, err := time.ParseDuration(text); err == nil {
		*p = Price{duration.Seconds(), "seconds"}
	} else if days, err := strconv.ParseFloat(strings.TrimSuffix(text, "d"), 64); err == nil {
		*p = Price{days * 86400, "seconds"}
	}
	if !(p.Each > 0 && p.Each < 1e15) {
		return errors.New("use a positive number, or a time such as 90s, 20m, 2h or 7d")
	}
	return nil
}
