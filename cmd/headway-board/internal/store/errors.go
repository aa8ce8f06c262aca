package store

import (
	"errors"
	"fmt"
)

// The kinds of refusal, for [errors.Is]. A refusal's text is a sentence for the
// person or agent that asked.
var (
	ErrInvalid  = errors.New("invalid input")
	ErrNotFound = errors.New("not found")
	ErrConflict = errors.New("conflict") // a lost claim, a blocked task, a cycle, a stale offset
)

// The reasons why a database, or an export, cannot be used.
var (
	ErrCorrupt = errors.New("is damaged")
	ErrNewer   = errors.New("was written by a newer version")
)

type refusal struct {
	kind   error
	reason string
}

func (r refusal) Error() string { return r.reason }
func (r refusal) Unwrap() error { return r.kind }

func refuse(kind error, format string, args ...any) error {
	return refusal{kind, fmt.Sprintf(format, args...)}
}

// Refused reports whether err is a refusal, after which a transaction can go on.
func Refused(err error) bool { return errors.As(err, new(refusal)) }
