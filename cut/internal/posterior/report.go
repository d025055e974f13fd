package posterior

import (
	"github.com/sonde/sonde/cut/internal/problem"
	"github.com/sonde/sonde/inquiry"
)

// Progress counts as decided the nodes that are all but ruled out as the origin being pursued.
func (s *Search[P]) Progress() inquiry.Progress {
	progress := inquiry.Progress{Status: inquiry.Stopped, Answered: s.answered, Total: s.Len(), Remaining: inquiry.Unbounded}
	switch b := s.Belief(); {
	case b.complete() && !s.lingers():
		progress.Status, progress.Decided, progress.Remaining = inquiry.Complete, s.Len(), 0
	case !b.Blocked:
		progress.Decided = s.Len() - b.candidates()
	}
	return progress
}

// Confidence returns the chance that the likeliest origins are right and, if no more
// are said to be possible, that there is no other.
func (s *Search[P]) Confidence() float64 { return min(almostSure, s.Belief().Confidence) }

// Found returns the origins that have reached the confidence asked for. Their evidence
// is left to the caller, which knows the outcomes.
func (s *Search[P]) Found() []problem.Origin { return s.origins(true) }

// Likeliest is like Found, for the origins that are not yet sure enough.
func (s *Search[P]) Likeliest() []problem.Origin { return s.origins(false) }

func (s *Search[P]) origins(sure bool) (origins []problem.Origin) {
	for _, suspect := range s.Belief().Suspects {
		if suspect.Sure == sure {
			origins = append(origins, problem.Origin{
				Nodes: suspect.Nodes, Suspects: len(suspect.Nodes) > 1, Confidence: min(almostSure, suspect.Confidence),
			})
		}
	}
	return origins
}

// Report returns what is believed now. Its labels follow from its origins.
func (s *Search[P]) Report() problem.Report {
	labels, more := s.Belief().classify()
	return problem.Report{
		Status: s.Progress().Status, Labels: labels, Origins: s.Found(), MorePossible: more, Tests: s.answered, Skipped: len(s.skips),
	}
}
