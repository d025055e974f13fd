package console

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/pflag"

	"github.com/sonde/sonde/internal/failure"
	"github.com/sonde/sonde/internal/phrase"
)

// Words is a flag that is split as a shell would split it, with no expansion.
func Words(value *[]string) pflag.Value { return (*words)(value) }

type words []string

func (w *words) Type() string { return "command" }

func (w *words) String() string { return phrase.Command(*w...) }

func (w *words) Set(text string) (err error) {
	*w, err = shellquote.Split(text)
	return err
}

// Pattern is a flag that takes a regular expression for a test's output.
func Pattern(value *string) pflag.Value { return (*pattern)(value) }

type pattern string

func (p *pattern) Type() string { return "regexp" }

func (p *pattern) String() string { return string(*p) }

func (p *pattern) Set(text string) error {
	_, err := failure.Pattern(text)
	*p = pattern(text)
	return err
}

// OneOf is a flag that takes one of a few words.
func OneOf[V, T ~string](value *V, allowed ...T) pflag.Value {
	o := oneOf[V]{value: value}
	for _, word := range allowed {
		o.allowed = append(o.allowed, string(word))
	}
	return o
}

type oneOf[V ~string] struct {
	value   *V
	allowed []string
}

func (o oneOf[V]) String() string { return string(*o.value) }

func (o oneOf[V]) Type() string { return strings.Join(o.allowed, "|") }

func (o oneOf[V]) Set(text string) error {
	if !slices.Contains(o.allowed, text) {
		return fmt.Errorf("use %s", o.Type())
	}
	*o.value = V(text)
	return nil
}

// AllOrSome is a flag that takes "all", kept as 0, or a positive number.
func AllOrSome(value *int) pflag.Value { return (*allOrSome)(value) }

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

// Rate is a flag for a probability that may be left out.
func Rate(value **float64) pflag.Value { return rate{value} }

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
