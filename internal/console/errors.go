package console

import (
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/sonde/sonde/inquiry"
	"github.com/sonde/sonde/internal/textio"
)

// ExitHelp ends the help of each command that searches.
const ExitHelp = `Exit status: 0 the goal was met, or questions were handed out; 1 sonde could not
run; 2 bad usage or input; 3 stopped with a partial result; 4 the answers
contradict each other; 130 interrupted.`

// These carry only a status: the result that was printed says the rest.
var (
	ErrPartial       = errors.New("partial result")
	ErrContradiction = errors.New("contradiction")
)

// StatusError returns the error that stands for how a search ended, or nil.
func StatusError(status inquiry.Status) error {
	switch status {
	case inquiry.Stopped:
		return ErrPartial
	case inquiry.Contradiction:
		return ErrContradiction
	}
	return nil
}

type inputError struct{ error }

func (e inputError) Unwrap() error { return e.error }

// BadInput marks an error, if there is one, as the user's to mend.
func BadInput(err error) error {
	if err == nil {
		return nil
	}
	return inputError{err}
}

// Refuse is BadInput of a new error, as fmt.Errorf makes it.
func Refuse(format string, args ...any) error { return inputError{fmt.Errorf(format, args...)} }

// IsBadInput reports whether an error is the user's to mend.
func IsBadInput(err error) bool {
	_, inFile := errors.AsType[*textio.Error](err)
	_, marked := errors.AsType[inputError](err)
	return inFile || marked || errors.Is(err, inquiry.ErrMalformed)
}

// cleaning counts the tasks under way that clean up after an interruption.
var cleaning atomic.Int32

// WillCleanUp keeps an interrupted process alive until the returned function is called.
func WillCleanUp() (done func()) {
	cleaning.Add(1)
	return func() { cleaning.Add(-1) }
}

// CleaningUp reports whether any task has called WillCleanUp and is not done.
func CleaningUp() bool { return cleaning.Load() > 0 }
