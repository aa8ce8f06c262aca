package infer

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/headway/headway/cmd/headway-board/internal/index"
	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/internal/follow"
)

// A source is a transcript that may be analysed.
type source struct {
	path, session, project string
	ownRun                 bool
}

// locate accepts only a session's transcript in the config folder, wherever links lead.
func locate(ctx context.Context, ix *index.Indexer, request Request) (source, error) {
	named, err := transcriptOf(ctx, ix.Store, request)
	if err != nil {
		return source{}, err
	}
	path, err := filepath.Abs(named)
	if err != nil {
		return source{}, err
	}
	projects := follow.Projects(ix.ClaudeDir)
	path, err = filepath.EvalSymlinks(path)
	if err != nil || filepath.Ext(path) != ".jsonl" || !isFile(path) || !sameFolder(filepath.Dir(filepath.Dir(path)), projects) {
		return source{}, fmt.Errorf("%w: %s is not a session's transcript in %s", store.ErrInvalid, named, projects)
	}
	cwd, _, err := follow.Beginning(path)
	return source{
		path: path, session: index.SessionID(path), project: follow.ProjectRoot(cwd),
		ownRun: sameFolder(cwd, ix.DataDir.Path(workFolder)),
	}, err
}

func transcriptOf(ctx context.Context, board *store.Store, request Request) (path string, err error) {
	switch {
	case request.Transcript != "":
		return request.Transcript, nil
	case request.Session == "":
		return "", fmt.Errorf("%w: give a transcript_path or a session_id", store.ErrInvalid)
	}
	err = board.Read(ctx, func(tx *store.Tx) error {
		session, err := tx.FindSession(request.Session)
		path = session.Path
		return err
	})
	return path, err
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func sameFolder(a, b string) bool {
	first, _ := os.Stat(a) // what is missing is the same as nothing
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}
