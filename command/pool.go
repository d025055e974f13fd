package command

import (
	"context"
	"slices"
	"time"

	"github.com/sonde/sonde/inquiry"
)

// Task answers one question by running processes through its job. It returns
// soon after ctx ends.
type Task[Q inquiry.Question, A any] func(ctx context.Context, job *Job, question Q) (A, error)

// Options are a pool's settings.
type Options struct {
	// Jobs is the most tasks that run at once; 0 means 1. Give the inquiry the same number.
	Jobs int
	// Logs is the folder that gets a file of output for each process. It is
	// created if need be. If it is empty, a new temporary folder is used, and kept.
	Logs string
	// Notify, if set, is told when a task has run for 30 seconds, then for twice
	// as long and so on, and what it last printed. Tasks may call it at the same time.
	Notify func(line string)
}

// Pool is an [inquiry.Answerer] that runs a task for each open question.
type Pool[Q inquiry.Question, A any] struct {
	task    Task[Q, A]
	shared  *shared
	slots   []*worker     // nil where free
	last    []lastTask[Q] // by slot
	results chan result[Q, A]
}

// worker is a task that is running.
type worker struct {
	id        int
	cancel    context.CancelFunc
	withdrawn bool
}

// lastTask is the question that a slot last ran, with what its task has left there.
type lastTask[Q inquiry.Question] struct {
	question Q
	state    slotState
}

type result[Q inquiry.Question, A any] struct {
	slot  int
	state slotState
	fact  inquiry.Fact[Q, A]
	err   error
}

// NewPool returns a pool whose tasks run processes through the command's launcher,
// and judge them by its rules. It must be closed.
func NewPool[Q inquiry.Question, A any](command Command, options Options, task Task[Q, A]) *Pool[Q, A] {
	size := max(1, options.Jobs)
	return &Pool[Q, A]{
		task: task, shared: newShared(command, options),
		slots: make([]*worker, size), last: make([]lastTask[Q], size), results: make(chan result[Q, A], size),
	}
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
		// Repeats go first, so that no other question takes the slot where they are set up.
		for _, asked := range open {
			p.start(ctx, asked, p.freeSlot(func(b slotState) bool { return b.holds(asked.Question.String()) }))
		}
		for _, asked := range open {
			p.start(ctx, asked, p.freeSlot(func(b slotState) bool { return b.ready == nil }))
			p.start(ctx, asked, slices.Index(p.slots, nil))
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case ended := <-p.results:
			// A withdrawn task's verdict may be the work of its cancellation.
			if wanted := p.release(ended); !wanted {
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

// Ready returns the questions whose setup has run in a slot that is now free. It makes the pool an [inquiry.SetupKeeper].
func (p *Pool[Q, A]) Ready() (questions []Q) {
	for slot, last := range p.last {
		if p.slots[slot] == nil && last.state.ready != nil && last.state.holds(last.question.String()) {
			questions = append(questions, last.question)
		}
	}
	return questions
}

// freeSlot returns the first that suits, or -1.
func (p *Pool[Q, A]) freeSlot(suits func(slotState) bool) int {
	for slot, last := range p.last {
		if p.slots[slot] == nil && suits(last.state) {
			return slot
		}
	}
	return -1
}

// start runs the task for a question in a slot, unless it runs already or the slot is -1.
func (p *Pool[Q, A]) start(ctx context.Context, asked inquiry.Asked[Q], slot int) {
	if slot < 0 || slices.ContainsFunc(p.slots, func(running *worker) bool { return running != nil && running.id == asked.ID }) {
		return
	}
	ctx, cancel := context.WithCancel(ctx)
	p.slots[slot] = &worker{id: asked.ID, cancel: cancel}
	job := &Job{ID: asked.ID, Slot: slot, pool: p.shared, state: p.last[slot].state, started: time.Now()}
	go func() {
		stop := job.sayIfSlow()
		answer, err := p.task(ctx, job, asked.Question)
		stop()
		p.results <- result[Q, A]{slot, job.state, inquiry.Fact[Q, A]{
			ID: asked.ID, Question: asked.Question, Answer: answer, Log: job.log, Reason: job.reason,
			Seconds: seconds(time.Since(job.started) - job.setupTook), SetupSeconds: seconds(job.setupTook),
		}, err}
	}()
}

func seconds(took time.Duration) float64 { return took.Round(time.Millisecond).Seconds() }

func (p *Pool[Q, A]) release(ended result[Q, A]) (wanted bool) {
	was := p.slots[ended.slot]
	was.cancel()
	p.slots[ended.slot], p.last[ended.slot] = nil, lastTask[Q]{ended.fact.Question, ended.state}
	return !was.withdrawn
}

// Close cancels what still runs, and waits for it to end.
func (p *Pool[Q, A]) Close() {
	running := slices.DeleteFunc(slices.Clone(p.slots), func(j *worker) bool { return j == nil })
	for _, j := range running {
		j.cancel()
	}
	for range running {
		p.release(<-p.results)
	}
}
