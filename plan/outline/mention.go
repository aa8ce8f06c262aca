package outline

import (
	"iter"
	"path"
	"strings"
	"unicode"
)

// A mention is a file's name in a line of the plan.
type mention struct {
	path   string
	intent intent
}

// An intent is what the words before a file's name say about it.
type intent uint8

const (
	consulted intent = iota // "as in routes.go"
	passing                 // nothing either way
	changed                 // "add it to routes.go", or the name opens the line
)

// mentions yields the files that a line names.
func mentions(line string) iter.Seq[mention] {
	return func(yield func(mention) bool) {
		if !strings.Contains(line, ".") && !strings.Contains(line, "file") {
			return
		}
		cue := changed
		opening := true
		for token, quoted := range tokens(line) {
			if name := filePath(token, quoted); name != "" {
				if !yield(mention{name, cue}) {
					return
				}
				continue
			}
			word := strings.TrimFunc(token, func(r rune) bool { return !unicode.IsLetter(r) })
			if word == "" || word == "x" { // a mark, or a ticked box
				continue
			}
			said, ok := intentOf(strings.ToLower(word))
			switch {
			case ok && !quoted && (cue != consulted || word[0] <= 'Z'):
				cue, opening = said, false
			case word == "and" || word == "or":
			case opening || strings.HasSuffix(token, ".") && !quoted:
				cue, opening = passing, false
			}
		}
	}
}

func intentOf(word string) (intent, bool) {
	switch word {
	case "add", "append", "bump", "change", "create", "delete", "edit", "extend", "extract", "file", "files", "fix", "implement",
		"insert", "modified", "modify", "move", "new", "refactor", "register", "remove", "rename", "replace", "rewrite",
		"update", "wire", "write", "location":
		return changed, true
	case "see", "like", "from", "similar", "same", "mirror", "mirrors", "mirroring", "follow", "follows", "following", "pattern",
		"reuse", "reuses", "reference", "read", "reads", "run", "cf", "per", "e.g", "already", "not", "no", "don't", "unchanged",
		"matching", "based":
		return consulted, true
	}
	return passing, false
}

// tokens yields the words of a line, and whether each is in backticks. A path in
// backticks may hold spaces.
func tokens(line string) iter.Seq2[string, bool] {
	isBreak := func(r rune) bool {
		return r <= ' ' || r == '|' || r == ',' || r > unicode.MaxASCII && !unicode.IsLetter(r) && !unicode.IsMark(r)
	}
	return func(yield func(string, bool) bool) {
		quoted := true
		for span := range strings.SplitSeq(strings.ReplaceAll(line, "](", " "), "`") {
			if quoted = !quoted; quoted && isSpacedPath(span) {
				if !yield(span, true) {
					return
				}
				continue
			}
			for token := range strings.FieldsFuncSeq(span, isBreak) {
				if !yield(token, quoted) {
					return
				}
			}
		}
	}
}

func isSpacedPath(span string) bool {
	first, rest, spaced := strings.Cut(span, " ")
	return spaced && strings.ContainsAny(first, `/\`) && !strings.Contains(first, ".") && !strings.Contains(rest, " -") &&
		filePath(span, true) != ""
}

const maxPathBytes = 260

// filePath returns the file that a word names, or "" if it names none.
func filePath(token string, quoted bool) string {
	if len(token) > maxPathBytes || !strings.Contains(token, ".") && !strings.Contains(token, "file") || strings.Contains(token, "://") {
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
	name = strings.TrimPrefix(name, "./")
	if !looksLikeFile(name, quoted) {
		return ""
	}
	return name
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

func namesFile(line string) bool {
	for range mentions(line) {
		return true
	}
	return false
}
