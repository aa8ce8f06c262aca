package web

import (
	"math"
	"net/http"

	"github.com/headway/headway/cmd/headway-board/internal/config"
	"github.com/headway/headway/cmd/headway-board/internal/handoff"
	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/headway-board/internal/text"
)

type project struct {
	Root string `json:"root"`
	Name string `json:"name"`
}

// listFacets answers with all that there is to filter by.
func listFacets(tx *store.Tx, _ *http.Request) (any, error) {
	facets, err := tx.Facets()
	if err != nil {
		return nil, err
	}
	roots, err := tx.Projects()
	projects := each(roots, func(root string) project { return project{root, text.Project(root)} })
	return object{"projects": projects, "boards": facets.Boards, "tags": facets.Tags}, err
}

func listActivity(tx *store.Tx, r *http.Request) (any, error) {
	part, err := scopeOf(tx, r)
	if err != nil {
		return nil, err
	}
	task, err := number(r, "task", 0, 1, math.MaxInt)
	if err != nil {
		return nil, err
	}
	entries, err := tx.Activity(store.ActivityFilter{
		Project: part.project, TaskID: store.ID(task), Limit: part.limit, Offset: part.offset,
	})
	return object{"activity": entries}, err
}

func (s *Server) listLinks(tx *store.Tx, _ *http.Request) (any, error) {
	settings, err := config.Load(s.dir)
	if err != nil {
		return nil, err
	}
	links, err := tx.RecentLinks(settings.RecentLinksLimit)
	return object{"links": links}, err
}

// activeContext answers with what a new session would be told, and the unfinished tasks.
func activeContext(tx *store.Tx, r *http.Request) (any, error) {
	part, err := scopeOf(tx, r)
	if err != nil {
		return nil, err
	}
	page, err := tx.List(store.Filter{
		Statuses: store.Unfinished(), Project: part.project, Recent: true, Limit: part.limit, Offset: part.offset,
	})
	if err != nil {
		return nil, err
	}
	told, err := handoff.Text(tx, part.project)
	return object{"context": told, "tasks": page.Tasks, "total": page.Total}, err
}
