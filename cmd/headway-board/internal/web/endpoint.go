package web

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/headway/headway/cmd/headway-board/internal/config"
	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/internal/datadir"
)

// An endpoint answers a request with a value, which is sent as JSON, or with an error.
type endpoint func(*http.Request) (any, error)

type object = map[string]any

// created is an answer that is new on the board.
type created struct{ value any }

func (e endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	value, err := e(r)
	if err != nil {
		fail(w, err)
	} else if made, ok := value.(created); ok {
		send(w, http.StatusCreated, made.value)
	} else {
		send(w, http.StatusOK, value)
	}
}

// reading makes an endpoint of queries on one snapshot of the board.
func (s *Server) reading(queries func(*store.Tx, *http.Request) (any, error)) endpoint {
	return func(r *http.Request) (value any, err error) {
		err = s.store.Read(r.Context(), func(tx *store.Tx) (err error) {
			value, err = queries(tx, r)
			return err
		})
		return value, err
	}
}

func send(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // the client has left
}

// A requestError is the client's to put right.
type requestError struct {
	status int
	reason string
}

func (e requestError) Error() string { return e.reason }

func refuse(status int, format string, args ...any) error {
	return requestError{status, fmt.Sprintf(format, args...)}
}

func fail(w http.ResponseWriter, err error) {
	status := http.StatusInternalServerError
	switch refusal, refused := errors.AsType[requestError](err); {
	case refused:
		status = refusal.status
	case errors.Is(err, store.ErrInvalid), errors.Is(err, config.ErrInvalid):
		status = http.StatusBadRequest
	case errors.Is(err, store.ErrNotFound):
		status = http.StatusNotFound
	case errors.Is(err, store.ErrConflict):
		status = http.StatusConflict
	}
	send(w, status, object{"error": err.Error()})
}

func readBody(r *http.Request) ([]byte, error) {
	body, err := io.ReadAll(r.Body)
	switch _, tooLarge := errors.AsType[*http.MaxBytesError](err); {
	case tooLarge:
		return nil, refuse(http.StatusRequestEntityTooLarge, "the body is larger than %d MiB", maxBody>>20)
	case errors.Is(err, os.ErrDeadlineExceeded):
		return nil, refuse(http.StatusRequestTimeout, "the body took more than %v to arrive", bodyWait)
	case err != nil:
		return nil, refuse(http.StatusBadRequest, "reading the body: %v", err)
	case !utf8.Valid(body):
		return nil, refuse(http.StatusBadRequest, "the body is not UTF-8")
	}
	return bytes.TrimSpace(datadir.TrimBOM(body)), nil
}

// decode reads a JSON object with no fields but those of T. No body counts as {}.
func decode[T any](r *http.Request) (value T, err error) {
	body, err := readBody(r)
	if err != nil || len(body) == 0 {
		return value, err
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(&value)
	switch mismatch, mistyped := errors.AsType[*json.UnmarshalTypeError](err); {
	case body[0] != '{', err == nil && decoder.InputOffset() < int64(len(body)):
		return value, refuse(http.StatusBadRequest, "the body must be one JSON object")
	case mistyped:
		return value, refuse(http.StatusBadRequest, "%s cannot be a JSON %s", mismatch.Field, mismatch.Value)
	case err != nil:
		return value, refuse(http.StatusBadRequest, "the body is not valid: %s", strings.TrimPrefix(err.Error(), "json: "))
	}
	return value, nil
}

// each converts a list. The result is never nil, so that its JSON is an array.
func each[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}
