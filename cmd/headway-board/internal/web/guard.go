package web

import (
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// policy lets the page load only its own files, and turn no text into markup.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

// guarded refuses what was meant for another host or comes from another site.
func (s *Server) guarded(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", policy)
		header.Set("Cross-Origin-Opener-Policy", "same-origin")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cache-Control", "no-store")
		switch origin := r.Header.Get("Origin"); {
		case !s.answersTo(r.Host):
			fail(w, refuse(http.StatusForbidden, "this server does not answer to the name %q: use its address", r.Host))
		case origin != "" && origin != "http://"+r.Host:
			fail(w, errCrossSite)
		default:
			r.Body = http.MaxBytesReader(w, r.Body, maxBody)
			next.ServeHTTP(w, r)
		}
	})
}

var errCrossSite = refuse(http.StatusForbidden, "requests from other sites are refused")

// answersTo refuses every name that a stranger's DNS could point at this machine.
// Any port will do, as a tunnel may have another.
func (s *Server) answersTo(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	if address, err := netip.ParseAddr(name); err == nil {
		return address.IsLoopback() || s.Exposed()
	}
	return strings.EqualFold(name, "localhost") || strings.EqualFold(name, s.host)
}

// private lets through only those who hold the token, or what it was traded for.
func (s *Server) private(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// A page on another port of this machine gets our cookie sent, and on a GET may name no origin.
		switch site := r.Header.Get("Sec-Fetch-Site"); {
		case site == "same-site", site == "cross-site":
			fail(w, errCrossSite)
		case !s.secrets.admit(r):
			challenge(w)
			fail(w, refuse(http.StatusUnauthorized,
				"the token is missing or wrong: open the link that serve printed, or send Authorization: Bearer TOKEN"))
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func challenge(w http.ResponseWriter) { w.Header().Set("WWW-Authenticate", "Bearer") }
