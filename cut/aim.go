package cut

import "slices"

// aim is what a search makes of the facts so far: whether it is over and, if
// not, where its next tests belong.
type aim struct {
	*field
	unverified []sighting
	// settled holds the trails that no test can shorten.
	settled []trail
	// trail is the one to follow when only some origins are wanted.
	trail *trail
	// relevant marks the nodes of the field that may still be tested.
	relevant      []bool
	relevantCount int
	// narrowed says that those are just the ancestors of one lead.
	narrowed bool
	reserve  int
}

func (a *aim) done() bool { return a.relevantCount == 0 && len(a.unverified) == 0 }

func (s *search) aim() *aim {
	if s.current != nil {
		return s.current
	}
	a := &aim{field: s.field(), unverified: s.unverifiedAmong(s.sightings, s.skipped)}
	s.current, a.relevant = a, a.testable
	wanted := s.options.Origins
	if wanted == 0 || len(a.proven) < wanted {
		s.settle(a)
	}
	switch {
	case wanted > 0 && len(a.proven)+len(a.settled) >= wanted:
		a.relevant = make([]bool, a.Len())
	case wanted == 1:
		s.narrow(a)
	}
	for _, relevant := range a.relevant {
		if relevant {
			a.relevantCount++
		}
	}
	a.reserve = s.reserve(a.field, a.relevant)
	return a
}

// settle sorts the leads into trails that are finished and one to follow.
func (s *search) settle(a *aim) {
	exhausted := a.exhausted()
	if !slices.Contains(a.testable, true) {
		a.settled = a.trails(exhausted)
		return
	}
	if s.options.Origins == 0 {
		return
	}
	// An exhausted lead goes first in its trail, so that no tests are spent on
	// going up from the others.
	open := slices.DeleteFunc(slices.Clone(a.leads), func(lead node) bool {
		_, found := slices.BinarySearch(exhausted, lead)
		return found
	})
	leads := slices.Concat(exhausted, open)
	for _, t := range a.trails(leads[:min(len(leads), len(exhausted)+maxLeads)]) {
		if slices.Contains(exhausted, t.leads[0]) && s.newPursuit(a.field, t).next(s.testable) == none {
			a.settled = append(a.settled, t)
		} else if a.trail == nil {
			a.trail = &t
		}
	}
}

// narrow confines a search for one origin to the ancestors of the lead that is
// cheapest to finish. A lead below something untestable does not qualify, since
// clearing that may take a test anywhere.
func (s *search) narrow(a *aim) {
	least, chosen := 0, none
	for _, lead := range a.leads[:min(len(a.leads), maxLeads)] {
		above := a.Upstream(lead)
		above[lead] = false
		if slices.ContainsFunc(a.Marked(above), func(v node) bool { return !a.testable[v] }) {
			continue
		}
		if reserve := s.reserve(a.field, above); chosen == none || reserve < least {
			a.relevant, least, chosen = above, reserve, lead
		}
	}
	if chosen == none {
		return
	}
	a.narrowed = true
	if at := slices.Index(a.trail.leads, chosen); at >= 0 {
		a.trail.leads[0], a.trail.leads[at] = chosen, a.trail.leads[0]
	} else {
		a.trail = &a.trails([]node{chosen})[0]
	}
}
