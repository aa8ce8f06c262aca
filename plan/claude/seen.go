package claude

import (
	"bytes"
	"hash/fnv"
	"time"
)

const (
	hashSize = 8
	halfSeen = 128 * hashSize
)

// seen recognises repeated rows in bounded space. It holds hashes of the latest
// things that must not count twice, and the time before which it has forgotten.
type seen struct {
	Hashes  []byte    `json:"hashes,omitempty"`
	Horizon time.Time `json:"horizon,omitzero"`
	HalfAt  time.Time `json:"halfAt,omitzero"` // when the older half of Hashes was complete
}

func hashOf(identity string) []byte {
	hash := fnv.New64a()
	hash.Write([]byte(identity))
	return hash.Sum(make([]byte, 0, hashSize))
}

// has never recognises what has no identity.
func (s *seen) has(identity string) bool {
	return identity != "" && bytes.Contains(s.Hashes, hashOf(identity))
}

// first remembers an identity, and reports whether it is new.
func (s *seen) first(identity string, at time.Time) bool {
	if s.has(identity) {
		return false
	}
	s.Hashes = append(s.Hashes, hashOf(identity)...)
	if len(s.Hashes) >= 2*halfSeen {
		s.Hashes, s.Horizon = s.Hashes[halfSeen:], s.HalfAt
	}
	if len(s.Hashes) == halfSeen {
		s.HalfAt = at
	}
	return true
}

// forgot reports whether a row is so far behind that it can only be a repeat.
func (s *seen) forgot(at time.Time) bool { return at.Before(s.Horizon) }
