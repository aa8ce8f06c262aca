package web

import (
	"embed"
	"io/fs"
	"net/http"
	"net/url"
	"path"
)

//go:embed page/index.html
var shell []byte

//go:embed page/*.svg page/styles page/scripts
var assets embed.FS

// assetTypes are fixed here because Windows lets any program change what ".js" means.
var assetTypes = map[string]string{
	".js":  "text/javascript; charset=utf-8",
	".css": "text/css; charset=utf-8",
	".svg": "image/svg+xml",
}

// servePage trades a token in the address for a cookie, and takes it out of a
// browser's address. The page is the same for all: without the token it says how to get in.
func (s *Server) servePage(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	query := r.URL.Query()
	switch hasToken := same(query.Get("token"), s.secrets.token); {
	case hasToken && fromBrowser(r):
		s.secrets.setCookie(w, s.secrets.browserCookie)
		query.Del("token")
		page := url.URL{Path: "/", RawQuery: query.Encode(), Fragment: "key=" + s.secrets.pageKey}
		http.Redirect(w, r, page.String(), http.StatusSeeOther)
		return
	case hasToken:
		s.secrets.setCookie(w, s.secrets.readerCookie)
	case !s.secrets.hasCookie(r, s.secrets.browserCookie) && !s.secrets.admit(r):
		challenge(w)
		w.WriteHeader(http.StatusUnauthorized)
	}
	_, _ = w.Write(shell) // the browser has left
}

func serveAsset(w http.ResponseWriter, r *http.Request) {
	name := "page/" + r.PathValue("file")
	kind := assetTypes[path.Ext(name)]
	data, err := fs.ReadFile(assets, name)
	if err != nil || kind == "" {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", kind)
	_, _ = w.Write(data) // the browser has left
}
