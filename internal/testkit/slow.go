package testkit

import "testing"

// Slow marks a test that only computes, and at length. It is left out by -short,
// as under the race detector, where it would take minutes and show nothing new.
func Slow(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("slow")
	}
}
