package web

import (
	"crypto/rand"
	"crypto/subtle"
	"net/http"
	"strconv"
	"strings"
)

// secrets are the token and what the link trades it for, all new on each run.
//
// A browser sends a cookie to every port of its host, so any other server on
// this machine may see it. Its cookie therefore counts only beside a key, which
// the page keeps in storage that no other port can read.
type secrets struct {
	token         string
	browserCookie string
	pageKey       string
	readerCookie  string // for a program that follows the link; it changes nothing

	cookieName string
}

func newSecrets(port int) secrets {
	return secrets{
		token: rand.Text(), browserCookie: rand.Text(), pageKey: rand.Text(), readerCookie: rand.Text(),
		cookieName: "headway-" + strconv.Itoa(port), // so that two boards do not replace each other's
	}
}

func (s secrets) admit(r *http.Request) bool {
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return same(strings.TrimSpace(token), s.token)
	}
	isPage := s.hasCookie(r, s.browserCookie) && same(r.URL.Query().Get("key"), s.pageKey)
	isReader := s.hasCookie(r, s.readerCookie) && (r.Method == http.MethodGet || r.Method == http.MethodHead)
	return isPage || isReader
}

func (s secrets) hasCookie(r *http.Request, value string) bool {
	cookie, err := r.Cookie(s.cookieName)
	return err == nil && same(cookie.Value, value)
}

func (s secrets) setCookie(w http.ResponseWriter, value string) {
	http.SetCookie(w, &http.Cookie{Name: s.cookieName, Value: value, Path: "/", HttpOnly: true, SameSite: http.SameSiteStrictMode})
}

func same(given, secret string) bool {
	return subtle.ConstantTimeCompare([]byte(given), []byte(secret)) == 1
}

// fromBrowser knows a browser by the headers that it adds when it opens a page.
// It sends the first only to an address that it trusts, such as loopback.
func fromBrowser(r *http.Request) bool {
	return r.Header.Get("Sec-Fetch-Dest") != "" || r.Header.Get("Upgrade-Insecure-Requests") != ""
}
