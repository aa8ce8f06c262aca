package follow

import (
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/headway/headway/plan/claude"
)

// Beginning returns the folder that a transcript's session began in, and when. It
// reads no further than it must. Both are zero if nothing has happened yet.
func Beginning(path string) (cwd string, at time.Time, err error) {
	file, err := os.Open(path)
	if err != nil {
		return "", time.Time{}, err
	}
	defer file.Close()
	var transcript claude.Transcript
	reader := claude.NewReader(&transcript, file)
	reader.Scan()
	return transcript.Cwd, reader.Event().At, reader.Err()
}

// ProjectRoot returns the main working tree of the repository that holds cwd, so
// that worktrees share one project. Outside a repository it returns cwd.
func ProjectRoot(cwd string) string {
	if !filepath.IsAbs(cwd) {
		return cwd
	}
	for folder := filepath.Clean(cwd); ; folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, ".git")); err == nil {
			return mainTree(folder)
		}
		if folder == filepath.Dir(folder) {
			return cwd
		}
	}
}

// mainTree follows a linked worktree's .git file to the repository that it shares.
func mainTree(tree string) string {
	gitDir, isLinked := pathIn(filepath.Join(tree, ".git"), "gitdir:")
	if !isLinked {
		return tree
	}
	common, isWorktree := pathIn(filepath.Join(gitDir, "commondir"), "")
	switch {
	case !isWorktree: // a submodule
		return tree
	case filepath.Base(common) == ".git":
		return filepath.Dir(common)
	default: // a bare repository
		return common
	}
}

// pathIn reads a file that holds one path, which may be relative to the file.
func pathIn(file, prefix string) (string, bool) {
	content, err := os.ReadFile(file)
	path := strings.TrimSpace(strings.TrimPrefix(string(content), prefix))
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(file), path)
	}
	return filepath.Clean(path), err == nil
}
