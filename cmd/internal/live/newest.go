package live

import (
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode/utf16"

	"github.com/headway/headway/cmd/internal/follow"
)

const (
	// maxSlug is where Claude Code cuts the name of a project's folder and adds a hash.
	maxSlug = 200
	// abandoned is the silence after which a session is taken to have been killed.
	abandoned = 24 * time.Hour
)

// Newest returns the latest transcript of the sessions in a folder or, if it has
// none, in the nearest folder above it in its repository. It returns "" if there
// is none from the last day.
func Newest(configFolder, folder string, now time.Time) (string, error) {
	folder, err := filepath.Abs(folder)
	if err == nil {
		folder, err = filepath.EvalSymlinks(folder)
	}
	if err != nil {
		return "", err
	}
	projects, root := follow.Projects(configFolder), ""
	for at := folder; ; at = filepath.Dir(at) {
		transcripts, err := transcriptsOf(projects, at)
		if err != nil {
			return "", err
		}
		if len(transcripts) > 0 && now.Sub(transcripts[0].modified) < abandoned {
			return transcripts[0].path, nil
		}
		if root == "" {
			root = follow.ProjectRoot(folder)
		}
		if _, err := os.Stat(filepath.Join(at, ".git")); err == nil || at == root || at == filepath.Dir(at) {
			return "", nil
		}
	}
}

func transcriptsOf(projects, folder string) ([]datedFile, error) {
	slug := slugOf(folder)
	path := filepath.Join(projects, slug)
	if len(slug) > maxSlug {
		candidates, err := newestFirst(projects, slug[:maxSlug]+"-*")
		if len(candidates) == 0 {
			return nil, err
		}
		path = candidates[0].path
	}
	return newestFirst(path, "*.jsonl")
}

// slugOf names a folder as Claude Code does, with a dash for each UTF-16 unit that
// is not an ASCII letter or digit.
func slugOf(folder string) string {
	var slug strings.Builder
	for _, r := range folder {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			slug.WriteRune(r)
		} else {
			slug.WriteString("--"[:utf16.RuneLen(r)])
		}
	}
	return slug.String()
}
