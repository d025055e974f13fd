package climb

import "github.com/sonde/sonde/elicit/internal/pref"

// explore looks past forbidden outcomes for a better one that is allowed, once no
// allowed change of one attribute is an improvement. Without that, a forbidden
// combination could hold the climber at an outcome that another beats. It reports
// whether it has moved there.
func (c *Climber) explore() (moved bool) {
	c.unexplored = 0
	moved, held := c.search(0)
	if moved || !held || c.due || c.conflict != nil {
		return moved
	}
	// A tie can lead round a forbidden combination too, if its attribute is part of one.
	var restricted set
	for _, b := range c.Forbidden {
		restricted |= b.Attributes
	}
	moved, _ = c.search(restricted)
	return moved
}

// search follows improvements, and the ties of some attributes. Held says that it met
// a better outcome which is forbidden.
func (c *Climber) search(ties set) (moved, held bool) {
	// A place has gained if the way to it holds an improvement.
	type place struct {
		outcome pref.Context
		gained  bool
	}
	// via holds the attribute by which the way to a place leaves the present outcome.
	start := place{outcome: c.outcome}
	via := map[place]int{start: 0}
	for queue := []place{start}; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		for attribute := range c.Domains.Varying().All() {
			if from == start {
				via[start] = attribute
			}
			where, present := from.outcome.With(attribute, 0), from.outcome.Value(attribute)
			for value := range c.possible[attribute].Without(present).All() {
				to := where.With(attribute, value)
				if _, seen := via[place{to, true}]; seen || to == c.outcome || from == start && c.allows(to) && !ties.Has(attribute) {
					continue
				}
				if c.spent+len(c.explored) > c.limit() || len(via) > placesPerComparison*c.limit() {
					c.unexplored = c.unexplored.With(via[from])
					return false, held
				}
				s, known := pref.Swap{Attribute: attribute, Context: where, Pair: pref.PairOf(present, value)}, c.ranking(attribute, where)
				if known.Relation(s.Pair) == pref.Unknown && !c.Given.Has(attribute) {
					c.explored[s] = true
				}
				if !c.resolve(s, known) {
					c.unexplored = c.unexplored.With(via[from])
					return false, held
				}
				gains := known.Beats(value, present)
				next := place{to, from.gained || gains}
				switch _, seen := via[next]; {
				case known.Relation(s.Pair) == pref.Unknown && !c.Given.Has(attribute):
					c.unexplored = c.unexplored.With(via[from])
				case seen, !gains && !(ties.Has(attribute) && known.Relation(s.Pair) == pref.Tied):
				case next.gained && c.allows(to) && (ties == 0 || !c.reachedByTies[to]):
					c.reachedByTies[to] = c.reachedByTies[to] || ties != 0
					c.unsettled |= c.outcome.Differences(to)
					c.outcome, c.spent, c.unexplored = to, c.spent+1, 0
					return true, held
				default:
					via[next], queue, held = via[from], append(queue, next), true
				}
			}
		}
	}
	return false, held
}

func (c *Climber) allows(outcome pref.Context) bool {
	return !c.Spec.Forbids(c.Domains.Outcome(outcome))
}
