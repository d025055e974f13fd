package cut

import "slices"

// obstacle is empty unless the search has ended short of its goal.
func (w *windowSearch) obstacle() string {
	state := w.current()
	if state.conflict != nil || state.remaining > 0 {
		return ""
	}
	return w.problem.obstacle(state.standing, state.labels, w.origins)
}

// Origins returns the places where the fault is known to enter.
func (s *WindowSearch) Origins() []Origin {
	if s.w.obstacle() != "" {
		return []Origin{}
	}
	return s.w.origins()
}

func (w *windowSearch) origins() []Origin {
	state, origins := w.current(), []Origin{}
	if state.conflict != nil || len(state.unverified) > 0 {
		return origins
	}
	k := knowledge{problem: w.problem, labels: state.labels}
	for _, v := range w.Select(k.firstBad) {
		if !k.proven(v) && state.remaining > 0 {
			continue
		}
		suspects := []node{v}
		if !k.proven(v) {
			above := w.Upstream(v)
			suspects = w.Select(func(u node) bool { return above[u] && state.labels[u] != good })
		}
		origins = append(origins, Origin{
			Vertices: w.Names(suspects...), Suspects: len(suspects) > 1, Confidence: 1, Evidence: w.verdictsAround(suspects, state.standing),
		})
	}
	return origins
}

// Result returns what is known now.
func (s *WindowSearch) Result() Result {
	w, state := s.w, s.w.current()
	result := w.describe(state.labels)
	result.Status, result.Tests, result.Skipped, result.WorstCase = s.Progress().Status, w.tests, countSkips(w.sightings), new(w.announced)
	result.Origins, result.MorePossible, result.Obstacle = s.Origins(), len(result.Undecided) > 0, w.obstacle()
	if state.conflict != nil {
		result.withdraw(w.problem, state.conflict)
		return result
	}
	result.MendedBy = []string{}
	if len(state.unverified) == 0 && result.Obstacle == "" {
		result.MendedBy, result.MendedAmong = w.mends()
	}
	return result
}

// mends returns the vertices that are proven to end the window and, once the
// search is over, the suspects for each end that untestable vertices hide.
func (w *windowSearch) mends() (proven []string, suspects [][]string) {
	state := w.current()
	after := func(mark label) func(node) bool {
		return func(v node) bool { return state.labels[v] == mark && state.belowBad[v] }
	}
	var first []node
	for _, v := range w.Select(after(good)) {
		switch {
		case slices.ContainsFunc(w.Parents(v), after(good)):
		case !slices.ContainsFunc(w.Parents(v), after(undecided)):
			first = append(first, v)
		case state.remaining == 0:
			above := w.Upstream(v)
			among := w.Select(func(u node) bool { return u == v || above[u] && after(undecided)(u) })
			suspects = append(suspects, w.Names(among...))
		}
	}
	return w.Names(first...), suspects
}
