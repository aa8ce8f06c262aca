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

// servePage trades a token in the address for a cookie, and takes it out of the
// address. The page is the same for all: without the token it says how to get in.
func (s *Server) servePage(w http.ResponseWriter, r *http.Request) {
	if query := r.URL.Query(); s.isToken(query.Get("token")) {
		http.SetCookie(w, s.cookie())
		query.Del("token")
		http.Redirect(w, r, (&url.URL{Path: "/", RawQuery: query.Encode()}).String(), http.StatusSeeOther)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	if !s.authorized(r) {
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
