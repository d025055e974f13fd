package journal

import (
	"encoding/json"
	"slices"

	"github.com/sonde/sonde/inquiry"
)

// History returns the answers that still count and the questions still open.
func History[Q inquiry.Question, A any](c *Contents) (inquiry.History[Q, A], error) {
	var history inquiry.History[Q, A]
	for i, e := range c.entries {
		if err := replay(&history, e); err != nil {
			return history, c.damaged(i+1, err)
		}
	}
	return history, nil
}

func replay[Q inquiry.Question, A any](history *inquiry.History[Q, A], e entry) error {
	without := func(questions []inquiry.Asked[Q], id int) []inquiry.Asked[Q] {
		return slices.DeleteFunc(questions, func(asked inquiry.Asked[Q]) bool { return asked.ID == id })
	}
	switch {
	case e.Asked != nil:
		history.Withdrawn, history.Open = append(history.Withdrawn, history.Open...), nil
		if err := json.Unmarshal(e.Asked, &history.Open); err != nil {
			return err
		}
		for _, asked := range history.Open {
			history.Withdrawn, history.LastID = without(history.Withdrawn, asked.ID), max(history.LastID, asked.ID)
		}
	case e.Answer != nil:
		var fact inquiry.Fact[Q, A]
		if err := json.Unmarshal(e.Answer, &fact); err != nil {
			return err
		}
		history.Facts, history.LastID = append(history.Facts, fact), max(history.LastID, fact.ID)
		history.Open, history.Withdrawn = without(history.Open, fact.ID), without(history.Withdrawn, fact.ID)
	case e.Undo != 0:
		if at := slices.IndexFunc(history.Facts, func(fact inquiry.Fact[Q, A]) bool { return fact.ID == e.Undo }); at >= 0 {
			history.Withdrawn = append(history.Withdrawn, inquiry.Asked[Q]{ID: e.Undo, Question: history.Facts[at].Question})
			history.Facts = slices.Delete(history.Facts, at, at+1)
		}
	}
	return nil
}
