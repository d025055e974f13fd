package console

import (
	"strings"
)

// JobsAlias is the long name of -s, which means --jobs.
const JobsAlias = "jobs-s"

// Rule says that some flags have no effect in some circumstance. A flag that asks
// for what happens anyway, such as --no-verify without ends, needs no rule.
type Rule struct {
	names []string
	when  bool
	why   string
}

// Idle returns the rule for the flags in names, which spaces part. Why completes
// a sentence that starts with the flag.
func Idle(names string, when bool, why string) Rule { return Rule{strings.Fields(names), when, why} }

// RefuseIdle returns an error for the first flag that was given, and is idle.
func (c *Console) RefuseIdle(rules ...Rule) error {
	for _, rule := range rules {
		for _, name := range rule.names {
			if rule.when && (c.Given.Changed(name) || name == "jobs" && c.Given.Changed(JobsAlias)) {
				return Refuse("--%s %s", name, rule.why)
			}
		}
	}
	return nil
}
