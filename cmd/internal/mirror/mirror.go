// Package mirror keeps a project's plans as markdown checklists in its
// .claude/todos folder: a page for each session, and an index of them.
package mirror

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/headway/headway/plan"
)

const (
	pagePrefix = "session-"
	pageSuffix = ".md"
	indexName  = "_index.md"
	tempName   = ".headway.tmp"
	ignoreName = ".gitignore"

	// The pages quote a conversation, so they are no more public than its transcript.
	folderMode fs.FileMode = 0o755
	fileMode   fs.FileMode = 0o600
)

// A Page is what the mirror shows of one session.
type Page struct {
	Session string // its id, which has to be plain
	Project string // the project's folder
	Updated time.Time
	Plans   []plan.Plan // the most recently changed first
}

// IsPlain reports whether a session's id is safe as part of a file's name.
func IsPlain(id string) bool {
	const (
		plain   = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"
		longest = 64
	)
	return id != "" && len(id) <= longest && strings.Trim(id, plain) == ""
}

func pageName(id string) string { return pagePrefix + id + pageSuffix }

// Write replaces a session's page and the index. It writes nothing outside the
// project, whatever links it meets. Callers take turns, by a lock of their own.
func Write(page Page) error {
	if err := write(page); err != nil {
		return fmt.Errorf("the mirror in %s: %w", page.Project, err)
	}
	return nil
}

func write(page Page) error {
	if !IsPlain(page.Session) {
		return fmt.Errorf("%q cannot name a file", page.Session)
	}
	folder, err := openFolder(page.Project)
	if err != nil {
		return err
	}
	defer folder.Close()
	if _, err := folder.Lstat(ignoreName); errors.Is(err, fs.ErrNotExist) {
		if err := replace(folder, ignoreName, []byte("*\n")); err != nil {
			return err
		}
	}
	if err := replace(folder, pageName(page.Session), page.markdown()); err != nil {
		return err
	}
	summaries, err := readSummaries(folder)
	if err != nil {
		return err
	}
	return replace(folder, indexName, indexMarkdown(page, summaries))
}

func openFolder(project string) (*os.Root, error) {
	if !filepath.IsAbs(project) {
		return nil, errors.New("not an absolute path")
	}
	root, err := os.OpenRoot(project)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	name := filepath.Join(".claude", "todos")
	info, err := root.Lstat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = root.MkdirAll(name, folderMode)
	case err == nil && !info.IsDir():
		// A link to the project's own sources would put them out of git's sight.
		err = fmt.Errorf("%s is a link or a file, not a folder", name)
	}
	if err != nil {
		return nil, err
	}
	return root.OpenRoot(name)
}

// replace swaps a file for a new one in one step. It writes through no link.
func replace(folder *os.Root, name string, text []byte) error {
	const flags = os.O_WRONLY | os.O_CREATE | os.O_EXCL
	temp, err := folder.OpenFile(tempName, flags, fileMode)
	if errors.Is(err, fs.ErrExist) && folder.Remove(tempName) == nil { // a killed process left it
		temp, err = folder.OpenFile(tempName, flags, fileMode)
	}
	if err != nil {
		return err
	}
	_, err = temp.Write(text)
	if err := errors.Join(err, temp.Close()); err != nil {
		return errors.Join(err, folder.Remove(tempName))
	}
	return folder.Rename(tempName, name)
}
