package outline

import (
	"path"
	"strings"
	"unicode/utf8"
)

const maxPathBytes = 260

// mayNameFile is a quick test that most words and many lines fail.
func mayNameFile(s string) bool { return strings.Contains(s, ".") || strings.Contains(s, "file") }

// filePath returns the file that a word names, or "" if it names none.
func filePath(token string, quoted bool) string {
	if len(token) > maxPathBytes || !mayNameFile(token) || strings.Contains(token, "://") {
		return ""
	}
	name := strings.TrimRight(strings.TrimLeft(strings.TrimPrefix(token, "**"), `("'[@`), `*)"'].:;!?`)
	if i := strings.LastIndexAny(name, "/\\") + 1; strings.ContainsAny(name[i:], ":#") { // a line number or an anchor
		name = name[:i+strings.IndexAny(name[i:], ":#")]
	}
	name = strings.TrimSuffix(name, "'s")
	if strings.ContainsAny(name, "*{}<>=\"") {
		return ""
	}
	name = strings.ReplaceAll(name, `\`, "/")
	// What comes before an ellipsis, a home or a parent folder cannot be compared.
	for _, unknown := range []string{"../", "~/"} {
		if i := strings.LastIndex(name, unknown); i >= 0 {
			name = name[i+len(unknown):]
		}
	}
	if !utf8.ValidString(name) || !looksLikeFile(name, quoted) {
		return ""
	}
	return path.Clean(name)
}

// looksLikeFile tells "routes.go" from "console.log", "v1.2" and "Node.js".
func looksLikeFile(name string, quoted bool) bool {
	folder, base := path.Split(name)
	switch base {
	case "Makefile", "Dockerfile", "Gemfile", "Justfile", "justfile", "Procfile", "go.mod",
		".gitignore", ".gitattributes", ".dockerignore", ".editorconfig", ".env", ".env.example", ".env.local":
		return true
	}
	extension := strings.TrimPrefix(path.Ext(base), ".")
	if extension == "" || base[0] == '.' && len(base) == len(extension)+1 || strings.ContainsAny(base, "()") {
		return false
	}
	if isCommonExtension(extension) {
		return quoted || folder != "" || extension != "js" || base[0] > 'Z'
	}
	return quoted && folder != "" && len(extension) <= 6 && extension != "com" &&
		!strings.ContainsFunc(extension, func(r rune) bool { return r < 'a' || r > 'z' })
}

func isCommonExtension(extension string) bool {
	switch extension {
	case "astro", "bash", "c", "cc", "cfg", "cjs", "clj", "conf", "cpp", "cs", "csproj", "css", "csv", "dart", "erb", "ex", "exs",
		"go", "gradle", "graphql", "h", "hpp", "hs", "html", "ini", "ipynb", "java", "js", "json", "jsonc", "jsx", "kt", "kts",
		"lua", "md", "mdx", "mjs", "mts", "nix", "php", "prisma", "proto", "ps1", "py", "rb", "rs", "rst", "scala", "scss", "sh",
		"sql", "svelte", "svg", "swift", "tf", "toml", "ts", "tsx", "txt", "vue", "xml", "yaml", "yml", "zig":
		return true
	}
	return false
}
