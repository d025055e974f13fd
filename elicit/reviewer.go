package elicit

import (
	"bytes"
	"encoding/json"
	"errors"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/elicit/internal/review"
	"github.com/sonde/sonde/elicit/internal/space"
	"github.com/sonde/sonde/inquiry"
)

// Proposal is a question of a [Reviewer]: a net to approve or correct (an
// equivalence query) or, if Net is nil, a comparison (a membership query).
type Proposal struct {
	Net *cpnet.Net `json:"review,omitempty"`
	*Question
}

// String names the comparison, or is "review".
func (p Proposal) String() string {
	if p.Question != nil {
		return p.Question.String()
	}
	return "review"
}

// Approve is the answer to a net that is right.
const Approve Answer = "ok"

// Reply answers a [Proposal]. In JSON it is the answer alone, or, for a
// correction, an object with "a", "b" and "answer".
type Reply struct {
	Answer Answer `json:"answer"`
	// Question is set in a correction: a comparison that the net gets wrong, to
	// which Answer is the right answer.
	*Question
}

// String names the comparison of a correction, or else is the answer.
func (r Reply) String() string {
	if r.Question != nil {
		return r.Question.String()
	}
	return string(r.Answer)
}

type replyJSON Reply

// MarshalJSON implements json.Marshaler.
func (r Reply) MarshalJSON() ([]byte, error) {
	if r.Question == nil {
		return json.Marshal(r.Answer)
	}
	return json.Marshal(replyJSON(r))
}

// UnmarshalJSON implements json.Unmarshaler.
func (r *Reply) UnmarshalJSON(data []byte) error {
	if *r = (Reply{}); bytes.HasPrefix(data, []byte(`"`)) {
		return json.Unmarshal(data, &r.Answer)
	}
	return json.Unmarshal(data, (*replyJSON)(r))
}

// Reviewer learns a net, which may be incomplete, from corrections: the method
// of Koriche and Zanuttini, "Learning Conditional Preference Networks".
//
// A correction either fills a row of a table or disagrees with an earlier one in
// the same row, and then a binary search between the two finds a parent. So it
// needs no bound on the parents, and asks nothing about what has no preference.
// A binary tree takes one review for each attribute that has preferences and one
// more, and at most 4 comparisons for each such attribute and log2 n for each edge.
type Reviewer struct {
	review     *review.Reviewer
	transcript *transcript
}

var _ inquiry.Learner[Proposal, Reply] = (*Reviewer)(nil)

// NewReviewer returns a learner that starts from the statements of a spec, if it
// has any. Of the options it uses Seed, and Parents: if that is 1, each attribute's
// first correction is followed by a look at the opposite context.
func NewReviewer(spec *cpnet.Net, options Options) (*Reviewer, error) {
	sp, err := space.New(spec, space.Whole)
	if err != nil {
		return nil, err
	}
	return &Reviewer{review.New(sp, options.Parents == 1), &transcript{space: sp, seed: options.Seed}}, nil
}

// Reset forgets every fact that was told.
func (l *Reviewer) Reset() { l.review.Reset() }

// Tell adds an answer, a correction or an approval. A later answer overrules
// those that it contradicts in the same context. An approval counts only if the
// net that was shown is the one now held.
func (l *Reviewer) Tell(proposal Proposal, reply Reply) error {
	question, tell := proposal.Question, l.review.Tell
	switch {
	case question != nil:
	case reply.Question != nil && reply.Answer != Unsure:
		question, tell = reply.Question, l.review.Correct
	case reply.Question == nil && reply.Answer == Approve:
		l.review.Approve(proposal.Net)
		return nil
	default:
		return errors.New(`a review takes "ok", or a comparison with its right answer`)
	}
	f, err := l.transcript.fact(*question, reply.Answer)
	if err == nil {
		tell(f)
	}
	return err
}

// Ask proposes one question at a time.
func (l *Reviewer) Ask(n int, open []Proposal) []Proposal {
	if n < 1 || len(open) > 0 || l.Progress().Status == inquiry.Complete {
		return nil
	}
	if s, due := l.review.FollowUp(); due {
		return []Proposal{{Question: new(l.transcript.question(s))}}
	}
	return []Proposal{{Net: l.review.Hypothesis()}}
}

// Needs reports whether a question is the one that the reviewer would ask.
func (l *Reviewer) Needs(proposal Proposal) bool {
	next := l.Ask(1, nil)
	return len(next) > 0 && next[0].String() == proposal.String() && l.review.Holds(proposal.Net)
}

// Progress gives no bound, since that depends on the size of the net.
func (l *Reviewer) Progress() inquiry.Progress { return l.review.Progress() }

// Result returns the net as it stands. Its WorstCase is 0. Until the net is
// approved, all is unverified but what the spec stated and nobody corrected.
func (l *Reviewer) Result() Result {
	result := l.transcript.result(l.Progress(), l.review.Findings())
	result.Reviews = l.review.Reviews()
	return result
}
