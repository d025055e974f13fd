package elicit

import (
	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/elicit/internal/space"
	"github.com/sonde/sonde/inquiry"
)

// Result is what an interview has found so far.
type Result struct {
	Status inquiry.Status `json:"status"`
	// Questions counts the facts told.
	Questions int `json:"questions"`
	// WorstCase is that of the Plan, raised by Unsure answers and by facts that
	// were not asked for and did not help.
	WorstCase int `json:"worst_case"`
	// Net states only comparisons that were made or follow from them.
	Net *cpnet.Net `json:"net"`
	// Best is the net's best outcome, without the attributes whose best values are
	// not known. It is nil for a cyclic net that has none.
	Best cpnet.Assignment `json:"best,omitempty"`
	// Condition says in words what the net's exactness rests on.
	Condition string `json:"condition"`
	// Unverified names the attributes whose statements hold where they were
	// asked, but may be incomplete or have conditions that are not yet found. Net
	// carries the same mark. There are none if the status is Complete.
	Unverified []string `json:"unverified"`
	// Unknown lists the statements that are missing, wholly or in part. Net
	// cannot tell them from ties.
	Unknown []Gap `json:"unknown"`
	// Check is set if Options.Check was.
	Check *Check `json:"check,omitempty"`
	// Reviews counts those of the questions that showed a whole net.
	Reviews int `json:"reviews,omitempty"`
	Tolerance
	// Conflict is set if the status is Contradiction.
	Conflict *Conflict `json:"conflict,omitempty"`
}

// Gap is a statement that is not fully known.
type Gap struct {
	Attribute string           `json:"attribute"`
	When      cpnet.Assignment `json:"when,omitempty"`
	// Pairs lists the values that the net does not compare there.
	Pairs [][2]string `json:"pairs"`
}

// Check is the outcome of Options.Check.
type Check struct {
	// Asked counts the answers that were not Unsure.
	Asked     int `json:"asked"`
	Predicted int `json:"predicted"`
	// Missed holds the answers that went against the net.
	Missed []Comparison `json:"missed"`
}

// result spells out what any learner has found.
func (t *transcript) result(progress inquiry.Progress, found space.Findings) Result {
	return Result{
		Status: progress.Status, Questions: progress.Answered, Net: found.Net, Best: found.Best, Condition: found.Condition,
		Unverified: found.Unverified, Unknown: gapsOf(found.Unknown), Conflict: t.conflict(found.Contradiction),
	}
}

func gapsOf(found []space.Gap) []Gap {
	gaps := make([]Gap, len(found))
	for i, g := range found {
		gaps[i] = Gap{Attribute: g.Attribute, When: g.When, Pairs: g.Pairs}
	}
	return gaps
}
