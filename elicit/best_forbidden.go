package elicit

// explore looks past forbidden outcomes for a better one that is allowed, once no
// allowed change of one attribute is an improvement. Without that, a forbidden
// combination could hold the climber at an outcome that another beats. It reports
// whether it has moved there.
func (c *climber) explore() (moved bool) {
	c.unexplored = 0
	moved, held := c.search(0)
	if moved || !held || c.due || c.conflict != nil {
		return moved
	}
	// A tie can lead round a forbidden combination too, if its attribute is part of one.
	var restricted set
	for _, b := range c.bans {
		restricted |= b.attributes
	}
	moved, _ = c.search(restricted)
	return moved
}

// placesPerComparison bounds a search that stated preferences, or ties, carry on without questions.
const placesPerComparison = 4

// search follows improvements, and the ties of some attributes. Held says that it met
// a better outcome which is forbidden.
func (c *climber) search(ties set) (moved, held bool) {
	// A place has gained if the way to it holds an improvement.
	type place struct {
		outcome context
		gained  bool
	}
	// via holds the attribute by which the way to a place leaves the present outcome.
	start := place{outcome: c.outcome}
	via := map[place]int{start: 0}
	for queue := []place{start}; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		for attribute := range c.domains.varying().All() {
			if from == start {
				via[start] = attribute
			}
			where, present := from.outcome.with(attribute, 0), from.outcome.value(attribute)
			for value := range c.possible[attribute].Without(present).All() {
				to := where.with(attribute, value)
				if _, seen := via[place{to, true}]; seen || to == c.outcome || from == start && c.allows(to) && !ties.Has(attribute) {
					continue
				}
				if c.spent+len(c.explored) > c.limit() || len(via) > placesPerComparison*c.limit() {
					c.unexplored = c.unexplored.With(via[from])
					return false, held
				}
				s, known := swap{attribute, where, pairOf(present, value)}, c.ranking(attribute, where)
				if known.relation(s.pair) == unknown && !c.given.Has(attribute) {
					c.explored[s] = true
				}
				if !c.resolve(s, known) {
					c.unexplored = c.unexplored.With(via[from])
					return false, held
				}
				gains := known.beats(value, present)
				next := place{to, from.gained || gains}
				switch _, seen := via[next]; {
				case known.relation(s.pair) == unknown && !c.given.Has(attribute):
					c.unexplored = c.unexplored.With(via[from])
				case seen, !gains && !(ties.Has(attribute) && known.relation(s.pair) == tied):
				case next.gained && c.allows(to) && (ties == 0 || !c.reachedByTies[to]):
					c.reachedByTies[to] = c.reachedByTies[to] || ties != 0
					c.unsettled |= c.outcome.differences(to)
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

func (c *climber) allows(outcome context) bool { return !c.spec.Forbids(c.domains.outcome(outcome)) }
