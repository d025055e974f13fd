package elicit

// explore looks past forbidden outcomes for a better one that is allowed, once no
// allowed change of one attribute is an improvement. Without that, a forbidden
// combination could hold the climber at an outcome that another beats. It reports
// whether it has moved there.
func (c *climber) explore() (moved bool) {
	c.unexplored = 0
	// via is the attribute by which the way to an outcome leaves the present one.
	type place struct {
		outcome context
		via     int
	}
	seen := map[context]bool{c.outcome: true}
	for queue := []place{{outcome: c.outcome}}; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		for attribute := range c.domains.varying().All() {
			if from.outcome == c.outcome {
				from.via = attribute
			}
			where, present := from.outcome.with(attribute, 0), from.outcome.value(attribute)
			for value := range c.possible[attribute].All() {
				to := where.with(attribute, value)
				if seen[to] || from.outcome == c.outcome && c.allows(to) {
					continue
				}
				if c.spent+len(c.explored) > c.limit() || len(seen) > c.limit() {
					c.unexplored = c.unexplored.With(from.via)
					return false
				}
				s, known := swap{attribute, where, pairOf(present, value)}, c.ranking(attribute, where)
				if known.relation(s.pair) == unknown && !c.given.Has(attribute) {
					c.explored[s] = true
				}
				switch {
				case !c.resolve(s, known):
					c.unexplored = c.unexplored.With(from.via)
					return false
				case known.beats(value, present) && c.allows(to):
					c.unsettled |= c.outcome.differences(to)
					c.outcome, c.spent, c.unexplored = to, c.spent+1, 0
					return true
				case known.beats(value, present):
					seen[to], queue = true, append(queue, place{to, from.via})
				case known.relation(s.pair) == unknown && !c.given.Has(attribute):
					c.unexplored = c.unexplored.With(from.via)
				}
			}
		}
	}
	return false
}

func (c *climber) allows(outcome context) bool { return !c.spec.Forbids(c.domains.outcome(outcome)) }
