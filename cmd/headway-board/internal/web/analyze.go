package web

import (
	"encoding/json"
	"errors"
	"net/http"
	"time"

	"github.com/headway/headway/cmd/headway-board/internal/infer"
)

// analyze answers once the analysis has ended. It ignores unknown fields, so
// that a hook can post its payload as it is.
func (s *Server) analyze(w http.ResponseWriter, r *http.Request) {
	_ = http.NewResponseController(w).SetWriteDeadline(time.Time{}) // the setting analysisTimeout bounds the wait
	endpoint(func(r *http.Request) (any, error) {
		body, err := readBody(r)
		if err != nil {
			return nil, err
		}
		var request infer.Request
		if err := json.Unmarshal(body, &request); err != nil {
			return nil, refuse(http.StatusBadRequest, "the body must be a JSON object with a transcript_path or a session_id: %v", err)
		}
		switch outcome, err := infer.Analyze(r.Context(), s.indexer, request); {
		case errors.Is(err, infer.ErrTimeout):
			return nil, refuse(http.StatusGatewayTimeout, "%v", err)
		case errors.Is(err, infer.ErrAnswer):
			return nil, refuse(http.StatusBadGateway, "%v", err)
		default:
			return outcome, err
		}
	}).ServeHTTP(w, r)
}
