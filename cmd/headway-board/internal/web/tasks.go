package web

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/headway/headway/cmd/headway-board/internal/store"
)

func listTasks(tx *store.Tx, r *http.Request) (any, error) {
	part, err := scopeOf(tx, r)
	if err != nil {
		return nil, err
	}
	top, topErr := enabled(r, "top")
	recent, recentErr := enabled(r, "recent")
	if err := cmp.Or(topErr, recentErr); err != nil {
		return nil, err
	}
	query := r.URL.Query()
	statuses := store.SplitList(strings.Join(query["status"], ","))
	return tx.List(store.Filter{
		Statuses: each(statuses, func(name string) store.Status { return store.Status(name) }),
		Priority: store.Priority(query.Get("priority")),
		Project:  part.project, Tag: query.Get("tag"), Board: query.Get("board"), Search: query.Get("q"),
		TopLevel: top, Recent: recent, Limit: part.limit, Offset: part.offset,
	})
}

// A taskDetail also has the tasks that a task names by id.
type taskDetail struct {
	store.Detail

	Related []store.Task `json:"related"` // its parent, its blockers and those it blocks
}

func getTask(tx *store.Tx, r *http.Request) (any, error) {
	id, err := store.ParseID(r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	detail, err := tx.Detail(id)
	if err != nil {
		return nil, err
	}
	named := slices.Concat(detail.BlockedBy, detail.Blocks)
	if detail.ParentID != 0 {
		named = append(named, detail.ParentID)
	}
	related := make([]store.Task, len(named))
	for i := 0; err == nil && i < len(named); i++ {
		related[i], err = tx.Get(named[i])
	}
	return taskDetail{detail, related}, err
}

// change runs operations as the person, on a request's body. That is read first,
// so that a slow client cannot hold up other writers.
func change[Body any](s *Server, r *http.Request, operations func(*store.Tx, Body) (any, error)) (value any, err error) {
	body, err := decode[Body](r)
	if err != nil {
		return nil, err
	}
	actor := store.Actor{Origin: store.ByPerson, Name: r.URL.Query().Get("as")}
	err = s.store.Write(r.Context(), actor, func(tx *store.Tx) (err error) {
		value, err = operations(tx, body)
		return err
	})
	return value, err
}

func (s *Server) addTask(r *http.Request) (any, error) {
	return change(s, r, func(tx *store.Tx, draft store.Draft) (_ any, err error) {
		if draft.Project, err = projectNamed(tx, draft.Project); err != nil {
			return nil, err
		}
		task, err := tx.Add(draft)
		return created{task}, err
	})
}

type clearing struct {
	Project string `json:"project"`
	Board   string `json:"board"`
}

func (s *Server) clearFinished(r *http.Request) (any, error) {
	return change(s, r, func(tx *store.Tx, body clearing) (any, error) {
		if r.URL.Query().Has("project") || r.URL.Query().Has("board") {
			// Passing over them would clear more than was meant.
			return nil, refuse(http.StatusBadRequest, "name the project and the board in the body, not the address")
		}
		project, err := projectNamed(tx, body.Project)
		if err != nil {
			return nil, err
		}
		cleared, err := tx.ClearFinished(project, body.Board)
		return object{"cleared": cleared}, err
	})
}

// An operator changes the task with an id, as a request's body says.
type operator[Body any] = func(*store.Tx, store.ID, Body) (store.Task, error)

func operation[Body any](s *Server, operate operator[Body]) endpoint {
	return func(r *http.Request) (any, error) {
		id, err := store.ParseID(r.PathValue("id"))
		if err != nil {
			return nil, err
		}
		return change(s, r, func(tx *store.Tx, body Body) (any, error) { return operate(tx, id, body) })
	}
}

func plainly(operate func(*store.Tx, store.ID) (store.Task, error)) operator[struct{}] {
	return func(tx *store.Tx, id store.ID, _ struct{}) (store.Task, error) { return operate(tx, id) }
}

func updateTask(tx *store.Tx, id store.ID, patch store.Patch) (task store.Task, err error) {
	if patch.Project != nil {
		if *patch.Project, err = projectNamed(tx, *patch.Project); err != nil {
			return task, err
		}
	}
	return tx.Update(id, patch)
}

type claim struct {
	Owner string `json:"owner"`
}

func claimTask(tx *store.Tx, id store.ID, body claim) (store.Task, error) {
	return tx.Claim(id, body.Owner)
}

type comment struct {
	Text string `json:"text"`
}

func commentOnTask(tx *store.Tx, id store.ID, body comment) (store.Task, error) {
	return tx.Comment(id, body.Text)
}

type dependency struct {
	Blocker store.ID `json:"blocker"`
}

func withBlocker(operate operator[store.ID]) operator[dependency] {
	return func(tx *store.Tx, id store.ID, body dependency) (store.Task, error) {
		if body.Blocker == 0 {
			return store.Task{}, refuse(http.StatusBadRequest, "blocker must be the id of a task")
		}
		return operate(tx, id, body.Blocker)
	}
}
