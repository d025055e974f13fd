// Package runner gets answers by running commands.
package runner

import (
	"context"
	"slices"
	"time"

	"github.com/sonde/sonde/inquiry"
)

// Task answers one question, and returns soon after ctx ends. No two tasks
// that run at once have the same slot, a number below the pool's size.
type Task[Q inquiry.Question, A any] func(ctx context.Context, slot int, asked inquiry.Asked[Q]) (answer A, log string, err error)

// Pool is an inquiry.Answerer that runs a task for each open question.
type Pool[Q inquiry.Question, A any] struct {
	task    Task[Q, A]
	slots   []*job // nil where free
	results chan result[Q, A]
}

type job struct {
	id        int
	cancel    context.CancelFunc
	withdrawn bool
}

type result[Q inquiry.Question, A any] struct {
	slot int
	fact inquiry.Fact[Q, A]
	err  error
}

// NewPool returns a pool that runs up to size tasks at once. It must be closed.
func NewPool[Q inquiry.Question, A any](size int, task Task[Q, A]) *Pool[Q, A] {
	return &Pool[Q, A]{task: task, slots: make([]*job, size), results: make(chan result[Q, A], size)}
}

// Answer cancels the tasks that are no longer wanted, starts the new ones, and
// returns when one ends.
func (p *Pool[Q, A]) Answer(ctx context.Context, open []inquiry.Asked[Q]) ([]inquiry.Fact[Q, A], error) {
	for _, running := range p.slots {
		if running != nil && !slices.ContainsFunc(open, func(asked inquiry.Asked[Q]) bool { return asked.ID == running.id }) {
			running.withdrawn = true
			running.cancel()
		}
	}
	for {
		for _, asked := range open {
			p.start(ctx, asked)
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case ended := <-p.results:
			// A withdrawn task's verdict may be the work of its cancellation.
			if wanted := p.release(ended.slot); !wanted {
				continue
			}
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if ended.err != nil {
				return nil, ended.err
			}
			return []inquiry.Fact[Q, A]{ended.fact}, nil
		}
	}
}

// start runs the task for a question, unless it runs already or no slot is free.
func (p *Pool[Q, A]) start(ctx context.Context, asked inquiry.Asked[Q]) {
	slot := slices.Index(p.slots, nil)
	if slot < 0 || slices.ContainsFunc(p.slots, func(running *job) bool { return running != nil && running.id == asked.ID }) {
		return
	}
	ctx, cancel := context.WithCancel(ctx)
	p.slots[slot] = &job{id: asked.ID, cancel: cancel}
	go func() {
		start := time.Now()
		answer, log, err := p.task(ctx, slot, asked)
		p.results <- result[Q, A]{slot, inquiry.Fact[Q, A]{
			ID: asked.ID, Question: asked.Question, Answer: answer, Log: log,
			Seconds: time.Since(start).Round(time.Millisecond).Seconds(),
		}, err}
	}()
}

func (p *Pool[Q, A]) release(slot int) (wanted bool) {
	ended := p.slots[slot]
	ended.cancel()
	p.slots[slot] = nil
	return !ended.withdrawn
}

// Close cancels what still runs, and waits for it to end.
func (p *Pool[Q, A]) Close() {
	running := slices.DeleteFunc(slices.Clone(p.slots), func(j *job) bool { return j == nil })
	for _, j := range running {
		j.cancel()
	}
	for range running {
		p.release((<-p.results).slot)
	}
}
