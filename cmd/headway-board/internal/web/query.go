package web

import (
	"cmp"
	"errors"
	"math"
	"net/http"
	"path/filepath"
	"strconv"

	"github.com/headway/headway/cmd/headway-board/internal/store"
)

// The size of a page of a listing.
const (
	usualLimit = 100
	maxLimit   = 1000
)

// A scope is the part of a listing that a request asks for.
type scope struct {
	project       string
	limit, offset int
}

func scopeOf(tx *store.Tx, r *http.Request) (s scope, err error) {
	if s.limit, err = number(r, "limit", usualLimit, 1, maxLimit); err != nil {
		return s, err
	}
	if s.offset, err = number(r, "offset", 0, 0, math.MaxInt32); err != nil {
		return s, err
	}
	name := r.URL.Query().Get("project")
	if s.project, err = projectNamed(tx, name); errors.Is(err, store.ErrNotFound) {
		s.project, err = name, nil // which has nothing, as yet
	}
	return s, err
}

func number(r *http.Request, name string, usual, low, high int) (int, error) {
	text := r.URL.Query().Get(name)
	if text == "" {
		return usual, nil
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < low || n > high {
		return 0, refuse(http.StatusBadRequest, "%s is %q, and must be a number from %d to %d", name, text, low, high)
	}
	return n, nil
}

func enabled(r *http.Request, name string) (bool, error) {
	text := r.URL.Query().Get(name)
	on, err := strconv.ParseBool(cmp.Or(text, "false"))
	if err != nil {
		return false, refuse(http.StatusBadRequest, "%s is %q, and must be true or false", name, text)
	}
	return on, nil
}

// projectNamed returns the root of a project, given that or the name of its folder.
func projectNamed(tx *store.Tx, name string) (string, error) {
	switch {
	case name == "":
		return "", nil
	case filepath.IsAbs(name):
		return filepath.Clean(name), nil
	default:
		return tx.FindProject(name)
	}
}
