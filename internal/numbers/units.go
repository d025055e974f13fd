// Package numbers finds the measurement in what a program prints or a person types, and writes one with its unit.
package numbers

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Number is a value with its unit as it was written, such as "ms" or "ns/op". The unit may be empty.
type Number struct {
	Value float64
	Unit  string
}

// The units of what sonde itself measures.
const (
	Seconds = "s"
	Bytes   = "B"
)

// multiple is a unit that is some number of a base unit. Shown marks those that Format chooses from.
type multiple struct {
	name, base string
	factor     float64
	shown      bool
}

var multiples = []multiple{
	{"ns", Seconds, 1e-9, true}, {"µs", Seconds, 1e-6, true}, {"ms", Seconds, 1e-3, true}, {"s", Seconds, 1, true},
	{"us", Seconds, 1e-6, false}, {"μs", Seconds, 1e-6, false}, {"sec", Seconds, 1, false}, {"secs", Seconds, 1, false},
	{"second", Seconds, 1, false}, {"seconds", Seconds, 1, false}, {"min", Seconds, 60, false}, {"minutes", Seconds, 60, false},
	{"B", Bytes, 1, true}, {"KiB", Bytes, 1 << 10, true}, {"MiB", Bytes, 1 << 20, true}, {"GiB", Bytes, 1 << 30, true},
	{"bytes", Bytes, 1, false}, {"kB", Bytes, 1e3, false}, {"KB", Bytes, 1e3, false}, {"MB", Bytes, 1e6, false}, {"GB", Bytes, 1e9, false},
}

// multipleOf reads the part of a unit before any slash. Per is the rest.
func multipleOf(unit string) (m multiple, per string, known bool) {
	name, _, _ := strings.Cut(unit, "/")
	at := slices.IndexFunc(multiples, func(m multiple) bool { return m.name == name })
	if at < 0 {
		return m, "", false
	}
	return multiples[at], unit[len(name):], true
}

// In returns the value in another unit, if the two measure the same thing.
func (n Number) In(unit string) (value float64, ok bool) {
	if n.Unit == unit {
		return n.Value, true
	}
	from, fromPer, fromKnown := multipleOf(n.Unit)
	to, toPer, toKnown := multipleOf(unit)
	if !fromKnown || !toKnown || from.base != to.base || fromPer != toPer {
		return 0, false
	}
	value, _ = strconv.ParseFloat(strconv.FormatFloat(n.Value*from.factor/to.factor, 'e', 14, 64), 64) // 1.1 s is 1100 ms, exactly
	return value, true
}

// Style writes numbers of much the same size in one unit, and with as many decimals.
type Style struct {
	factor   float64
	unit     string
	decimals int
}

// StyleOf returns the style for numbers of some magnitude, in which a difference of finest
// shows. With 0 for finest they get four digits. A time or a size is put in a unit that suits it.
func StyleOf(magnitude float64, unit string, finest float64) Style {
	s := Style{factor: 1, unit: unit}
	if magnitude = math.Abs(magnitude); magnitude == 0 {
		magnitude = math.Abs(finest)
	}
	if own, per, known := multipleOf(unit); known && own.shown && magnitude > 0 {
		for _, m := range multiples {
			if m.shown && m.base == own.base && magnitude*own.factor >= m.factor {
				s.factor, s.unit = own.factor/m.factor, m.name+per
			}
		}
	}
	least := magnitude / 1000
	if finest != 0 {
		least = min(least, math.Abs(finest))
	}
	if least > 0 {
		s.decimals = max(0, -int(math.Floor(math.Log10(least*s.factor))))
	}
	return s
}

// Bare writes a value without the unit, and without zeros after its last decimal.
func (s Style) Bare(value float64) string {
	const widest = 12
	if value *= s.factor; s.decimals > widest || math.Abs(value) > 1e15 {
		return strconv.FormatFloat(value, 'g', 6, 64)
	}
	text := strconv.FormatFloat(value, 'f', s.decimals, 64)
	if strings.Contains(text, ".") {
		text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	if text == "-0" {
		return "0"
	}
	return text
}

// Format writes a value with the unit.
func (s Style) Format(value float64) string {
	if s.unit == "" || s.unit == "%" {
		return s.Bare(value) + s.unit
	}
	return fmt.Sprint(s.Bare(value), " ", s.unit)
}

// String writes the number to four digits or more.
func (n Number) String() string { return StyleOf(n.Value, n.Unit, 0).Format(n.Value) }

// Rough writes the number to two digits or so.
func (n Number) Rough() string {
	s := StyleOf(n.Value, n.Unit, 0)
	s.decimals = max(0, s.decimals-2)
	return s.Format(n.Value)
}

// Unit returns the unit in which the style writes.
func (s Style) Unit() string { return s.unit }
