package theory

// A search counts its work, and not the time, so that it gives up at the same point on every machine.
const (
	// fullEffort is the work that one search may do: what takes up to about ten seconds.
	fullEffort = 1_500_000_000
	// vcdEffortFactor gives the VC dimension more. Whether a class is maximum or maximal is unknown without it.
	vcdEffortFactor = 3
	// visitCost is what a position of a game costs beyond its concepts; it also bounds memory.
	visitCost = 400
	// addedConceptCost is charged for each concept that is tried as an addition to a class, of which there may be 2^64.
	addedConceptCost = 5000
)

// effort is the work that a search may still do, in concepts looked at.
type effort struct{ left int }

func newEffort() *effort { return &effort{left: fullEffort} }

func (e *effort) spend(work int) (affordable bool) {
	e.left -= work
	return e.left >= 0
}

func ifAfforded[T any](e *effort, value T) *T {
	if e.left < 0 {
		return nil
	}
	return &value
}
