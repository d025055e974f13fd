package cli

import "github.com/spf13/pflag"

// carrySettings adjust which of the user's own files worktrees get.
type carrySettings struct{}

// bind declares the flags, with the present values as their defaults.
func (*carrySettings) bind(*pflag.FlagSet) {}

// complete checks the flags against the other settings, once they are all known.
func (*carrySettings) complete(*search) error { return nil }

// checkoutReport is what a result says of the checkouts in which tests ran.
type checkoutReport struct{}

// describeCheckouts returns what a result says of the checkouts, as data and as notes.
func (*gitSite) describeCheckouts() (checkoutReport, []string) { return checkoutReport{}, nil }
