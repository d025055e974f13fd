package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/sonde/sonde/internal/failure"
)

// words is a flag that is split as a shell would split it, with no expansion.
type words []string

func (w *words) Type() string { return "command" }

func (w *words) String() string { return commandLine(*w...) }

func (w *words) Set(text string) (err error) {
	*w, err = shellquote.Split(text)
	return err
}

// pattern is a flag that takes a regular expression for a test's output.
type pattern string

func (p *pattern) Type() string { return "regexp" }

func (p *pattern) String() string { return string(*p) }

func (p *pattern) Set(text string) error {
	_, err := failure.Pattern(text)
	*p = pattern(text)
	return err
}

// oneOf is a flag that takes one of a few words.
type oneOf[T ~string] struct {
	value   *T
	allowed []T
}

func (o oneOf[T]) String() string { return string(*o.value) }

func (o oneOf[T]) Type() string {
	text := ""
	for _, word := range o.allowed {
		text += "|" + string(word)
	}
	return text[1:]
}

func (o oneOf[T]) Set(text string) error {
	if !slices.Contains(o.allowed, T(text)) {
		return fmt.Errorf("use %s", o.Type())
	}
	*o.value = T(text)
	return nil
}

// allOrSome is a flag that takes "all", kept as 0, or a positive number.
type allOrSome int

func (n *allOrSome) Type() string { return "all|N" }

func (n *allOrSome) String() string {
	if *n == 0 {
		return "all"
	}
	return strconv.Itoa(int(*n))
}

func (n *allOrSome) Set(text string) error {
	number, err := strconv.Atoi(text)
	if text != "all" && (err != nil || number < 1) {
		return errors.New("use all, or a number from 1")
	}
	*n = allOrSome(number)
	return nil
}

// rate is a flag for a probability that may be left out.
type rate struct{ value **float64 }

func (r rate) Type() string { return "P" }

func (r rate) String() string {
	if *r.value == nil {
		return ""
	}
	return fmt.Sprint(**r.value)
}

func (r rate) Set(text string) error {
	number, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return errors.New("use a number from 0 to 1, such as 0.3")
	}
	*r.value = &number
	return nil
}

// price is the value of --cost: what one question takes, in time or in units.
type price struct {
	Each float64 `json:"each"`
	// Unit is "seconds" for a time, and otherwise empty.
	Unit string `json:"unit,omitempty"`
}

func (c *price) Type() string { return "cost" }

func (c *price) String() string {
	switch {
	case c.Each == 0:
		return ""
	case c.Unit != "":
		return strconv.FormatFloat(c.Each, 'f', -1, 64) + "s"
	}
	return fmt.Sprint(c.Each)
}

func (c *price) Set(text string) error {
	*c = price{}
	if number, err := strconv.ParseFloat(text, 64); err == nil {
		c.Each = number
	} else if duration, err := time.ParseDuration(text); err == nil {
		*c = price{duration.Seconds(), "seconds"}
	} else if days, err := strconv.ParseFloat(strings.TrimSuffix(text, "d"), 64); err == nil {
		*c = price{days * 86400, "seconds"}
	}
	if !(c.Each > 0 && c.Each < 1e15) {
		return fmt.Errorf("use a positive number, or a time such as 90s, 20m, 2h or 7d")
	}
	return nil
}

// of writes the cost of some questions, or nothing if no cost was given.
func (c price) of(questions float64) string {
	switch {
	case c.Each == 0:
		return ""
	case c.Unit != "":
		return span(c.Each * questions)
	}
	return "costing " + strconv.FormatFloat(math.Round(c.Each*questions*100)/100, 'f', -1, 64)
}
