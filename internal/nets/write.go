package nets

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/internal/console"
	"github.com/sonde/sonde/netfile"
)

// This file keeps a net from replacing a file that holds more.

// At returns the net in a file that is about to be replaced, or nil.
func At(path string) *cpnet.Net {
	if !console.HoldsData(path) {
		return nil
	}
	net, _ := netfile.Read(path) // it need not be a net at all
	return net
}

// CheckPath refuses to put a net in the place of a table, which is surely a slip.
func CheckPath(path string) error {
	if slices.Contains([]string{".csv", ".tsv"}, strings.ToLower(filepath.Ext(path))) && console.HoldsData(path) && At(path) == nil {
		return console.Refuse("%s is a table, and a net is written as YAML, JSON or XML; write to another file", path)
	}
	return nil
}

// CheckLoss returns an error if writing a net would lose what the file at path
// holds. A net that is whole may replace anything. One that is partial or states
// nothing may replace only a net that holds no more.
func CheckLoss(path string, net *cpnet.Net, whole bool) error {
	if !console.HoldsData(path) || whole && len(net.Sentences()) > 0 {
		return nil
	}
	switch old := At(path); {
	case old == nil:
		return fmt.Errorf("%s holds something other than a net", path)
	case HoldsMore(old, net):
		return fmt.Errorf("%s holds a fuller net", path)
	}
	return nil
}

// IsWhole reports whether a net is complete and verified.
func IsWhole(net *cpnet.Net) bool {
	audit, err := net.Audit()
	return err == nil && audit.Complete && len(audit.Unverified) == 0
}

// HoldsMore reports whether the old net has an attribute, value or constraint that
// the new one lacks, or knows more about an attribute.
func HoldsMore(old, net *cpnet.Net) bool {
	for _, a := range old.Attributes() {
		at := slices.IndexFunc(net.Attributes(), func(b cpnet.Attribute) bool { return b.Name == a.Name })
		isNew := func(value string) bool { return !slices.Contains(net.Attributes()[at].Values, value) }
		if at < 0 || slices.ContainsFunc(a.Values, isNew) {
			return true
		}
		before, after := ComparedIn(old, a.Name), ComparedIn(net, a.Name)
		wasSure, isSure := !slices.Contains(old.Unverified(), a.Name), !slices.Contains(net.Unverified(), a.Name)
		if before > 0 && wasSure && !isSure || before > after && (wasSure || !isSure || after == 0) {
			return true
		}
	}
	for _, combination := range old.Constraints().Forbidden {
		if !slices.ContainsFunc(net.Constraints().Forbidden, func(c cpnet.Assignment) bool { return slices.Equal(c, combination) }) {
			return true
		}
	}
	return slices.ContainsFunc(old.Constraints().DependsOn, func(d cpnet.Dependence) bool {
		return !slices.ContainsFunc(net.Constraints().DependsOn, func(e cpnet.Dependence) bool {
			return d.Attribute == e.Attribute && slices.Equal(d.On, e.On)
		})
	})
}

// ComparedIn counts the pairs of values that the statements on an attribute compare.
func ComparedIn(net *cpnet.Net, attribute string) (pairs int) {
	for _, statement := range net.Statements() {
		if values := len(slices.Concat(statement.Order...)); statement.Attribute == attribute {
			pairs += values * (values - 1) / 2
		}
	}
	return pairs
}

// Save writes a net to a file, if one is named.
func Save(c *console.Console, path string, net *cpnet.Net) error {
	if path == "" {
		return nil
	}
	if err := netfile.Write(path, net); err != nil {
		return err
	}
	c.Say("wrote %s", path)
	return nil
}
