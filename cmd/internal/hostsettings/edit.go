package hostsettings

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	"github.com/tidwall/gjson"
)

// Get returns the value at path.
func (f *File) Get(path Path) gjson.Result { return f.doc.get(path) }

// Set gives path a value, and makes the objects that lead to it.
func (f *File) Set(path Path, value any) error {
	if old := f.Get(path); old.Exists() || len(path) == 0 {
		if !same(old, gjson.Parse(encode(value))) {
			f.doc.replace(old, f.doc.layOut(value, old.Index))
		}
		return nil
	}
	f.undo.forget(path)
	key := path[len(path)-1]
	return f.add(path.parent(), key, value, map[string]any{key: value})
}

// add puts value in the container at path. One that is missing or empty is
// replaced by alone, a container that holds only the value.
func (f *File) add(path Path, key string, value, alone any) error {
	container, want := f.Get(path), gjson.Parse(encode(alone))
	switch {
	case container.Type != gjson.Null && container.Raw[0] != want.Raw[0]:
		kind := "an object"
		if want.IsArray() {
			kind = "an array"
		}
		return fmt.Errorf("%s: %s: %q is not %s", f.path, f.doc.position(container.Index), path, kind)
	case len(members(container)) > 0:
		f.doc.add(container, key, value)
		return nil
	default:
		f.Remember(path)
		return f.Set(path, alone)
	}
}

// Remember notes the value that path has now, or that it has none, for a
// [File.Restore] in this run or a later one.
func (f *File) Remember(path Path) {
	if value := f.Get(path); value.Exists() || len(path) == 0 {
		f.undo.note(path, value.Raw)
	} else {
		f.undo.forget(path)
	}
}

// Restore gives path its remembered value back, or removes it if it had none.
// So it does for each object or array that this would leave empty.
func (f *File) Restore(path Path) {
	current := f.Get(path)
	was, remembered := f.undo.Was[path.String()]
	f.undo.forget(path)
	switch {
	case !current.Exists():
	case remembered:
		f.doc.replace(current, was)
	case len(path) == 0:
		f.doc.body = "{}"
	default:
		siblings := members(f.Get(path.parent()))
		if len(siblings) == 1 {
			f.Restore(path.parent())
			return
		}
		f.doc.remove(siblings, indexOf(siblings, path[len(path)-1]))
	}
}

// Reload takes in the values that other programs have written to the file since
// it was read, except under the top-level keys given. The layout stays as it
// was: Claude Code's own commands reorder and reindent the whole file.
func (f *File) Reload(except ...string) error {
	now, err := Read(f.path)
	if err != nil {
		return err
	}
	then, err := parse(f.onDisk)
	if err != nil {
		return err
	}
	for _, m := range slices.Concat(members(now.Get(nil)), members(then.get(nil))) {
		path := Path{m.key}
		switch value := now.Get(path); {
		case slices.Contains(except, m.key) || same(value, then.get(path)):
		case value.Exists():
			if err := f.Set(path, json.RawMessage(value.Raw)); err != nil {
				return err
			}
		default:
			f.undo.forget(path)
			f.Restore(path)
		}
	}
	f.onDisk = now.onDisk
	return nil
}

func same(a, b gjson.Result) bool {
	return a.Exists() == b.Exists() && reflect.DeepEqual(a.Value(), b.Value())
}
