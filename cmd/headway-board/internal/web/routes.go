package web

import (
	"net/http"

	"github.com/headway/headway/cmd/headway-board/internal/store"
)

// routes are all that needs the token.
func (s *Server) routes() map[string]http.Handler {
	return map[string]http.Handler{
		"GET /api/tasks":                s.reading(listTasks),
		"POST /api/tasks":               endpoint(s.addTask),
		"POST /api/tasks/clear":         endpoint(s.clearFinished),
		"GET /api/tasks/{id}":           s.reading(getTask),
		"PATCH /api/tasks/{id}":         operation(s, updateTask),
		"DELETE /api/tasks/{id}":        operation(s, plainly((*store.Tx).Delete)),
		"POST /api/tasks/{id}/start":    operation(s, plainly((*store.Tx).Start)),
		"POST /api/tasks/{id}/complete": operation(s, plainly((*store.Tx).Complete)),
		"POST /api/tasks/{id}/claim":    operation(s, claimTask),
		"POST /api/tasks/{id}/comment":  operation(s, commentOnTask),
		"POST /api/tasks/{id}/block":    operation(s, withBlocker((*store.Tx).Block)),
		"POST /api/tasks/{id}/unblock":  operation(s, withBlocker((*store.Tx).Unblock)),
		"GET /api/facets":               s.reading(listFacets),
		"GET /api/activity":             s.reading(listActivity),
		"GET /api/links":                s.reading(s.listLinks),
		"GET /api/context":              s.reading(activeContext),
		"POST /api/analyze":             http.HandlerFunc(s.analyze),
		"GET /api/sessions":             s.reading(listSessions),
		"GET /api/plans":                s.reading(listPlans),
		"GET /api/plans/{id}":           s.reading(getPlan),
		"GET /api/pace":                 s.reading(listPaces),
		"GET /api/events":               http.HandlerFunc(s.streamEvents),
		"GET /api/config":               endpoint(s.getConfig),
		"POST /api/config":              endpoint(s.updateConfig),
		"GET /api/settings":             endpoint(s.describeSettings),
		"POST /shutdown":                endpoint(s.shutDown),
	}
}

func (s *Server) handler() http.Handler {
	mux := http.NewServeMux()
	for pattern, handler := range s.routes() {
		mux.Handle(pattern, s.private(handler))
	}
	// These hold nothing of the person's.
	mux.Handle("GET /health", endpoint(health))
	mux.HandleFunc("GET /{$}", s.servePage)
	mux.HandleFunc("GET /page/{file...}", serveAsset)
	return s.guarded(mux)
}

func health(*http.Request) (any, error) { return object{"status": "ok"}, nil }

func (s *Server) shutDown(*http.Request) (any, error) {
	s.stop()
	return object{"status": "stopping"}, nil
}
