package store

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/headway/headway/plan"
)

// The limits of a task, beside [plan.MaxTitle].
const (
	MaxText = 64 << 10 // bytes of notes, or of one comment
	MaxName = 64       // characters of an owner, a board or a tag
	MaxTags = 20
	maxPath = 4096 // bytes of a project
)

// tidy makes the task's one-line fields safe to draw, and checks every field.
func (t *Task) tidy() error {
	t.Board = cmp.Or(t.Board, DefaultBoard)
	t.Tags = slices.Clone(t.Tags)
	for _, err := range []error{
		tidyLine("title", &t.Title, plan.MaxTitle),
		tidyLine("board", &t.Board, MaxName),
		tidyName("owner", &t.Owner),
		tidyTags(&t.Tags),
		checkText("notes", t.Notes, MaxText),
		checkText("project", t.Project, maxPath),
		checkOneOf("status", t.state, Statuses()),
		checkOneOf("priority", t.Priority, Priorities()),
		checkOneOf("origin", t.Origin, []Origin{ByPerson, ByTool, ByTranscript, ByInference}),
	} {
		if err != nil {
			return err
		}
	}
	return nil
}

// tidyLine tidies text that may not be empty.
func tidyLine(what string, text *string, limit int) error {
	if length := utf8.RuneCountInString(strings.TrimSpace(*text)); length > limit {
		return refuse(ErrInvalid, "the %s has %d characters, and the limit is %d", what, length, limit)
	}
	if *text = strings.TrimSpace(plan.Clean(*text)); *text == "" {
		return refuse(ErrInvalid, "the %s is empty", what)
	}
	return nil
}

// tidyName tidies a name that may be empty.
func tidyName(what string, name *string) error {
	if *name == "" {
		return nil
	}
	return tidyLine(what, name, MaxName)
}

func tidyTags(tags *[]string) error {
	var distinct []string
	for _, tag := range *tags {
		if err := tidyLine("tag", &tag, MaxName); err != nil {
			return err
		}
		if !slices.Contains(distinct, tag) {
			distinct = append(distinct, tag)
		}
		if len(distinct) > MaxTags {
			return refuse(ErrInvalid, "a task can have %d tags at most", MaxTags)
		}
	}
	*tags = distinct
	return nil
}

func checkText(what, text string, limit int) error {
	if len(text) > limit {
		return refuse(ErrInvalid, "the text of the %s has %d bytes, and the limit is %d", what, len(text), limit)
	}
	if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return refuse(ErrInvalid, "the text of the %s is not UTF-8 text", what)
	}
	return nil
}

func checkOneOf[T ~string](what string, value T, allowed []T) error {
	if slices.Contains(allowed, value) {
		return nil
	}
	names := make([]string, len(allowed))
	for i, name := range allowed {
		names[i] = string(name)
	}
	return refuse(ErrInvalid, "%q is not a %s: use one of %s", string(value), what, strings.Join(names, ", "))
}

// SplitList reads a list as people type it, with commas between its items.
func SplitList(typed string) []string {
	items := []string{}
	for item := range strings.SplitSeq(typed, ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}
