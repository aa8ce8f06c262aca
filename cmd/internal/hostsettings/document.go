package hostsettings

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

const (
	byteOrderMark = "\uFEFF"
	space         = " \t\r\n"
)

// A Path names a value by its keys, from the top. An array's keys count from "0".
type Path []string

func (p Path) String() string { return strings.Join(p, ".") }

func (p Path) parent() Path { return p[:len(p)-1] }

// A document is JSON text that is edited by splicing, so that every byte which
// an edit does not concern stays as it was.
type document struct {
	head, body, tail string // body is the object, or "" in a blank file
}

func parse(text string) (document, error) {
	inner := strings.TrimLeft(strings.TrimPrefix(text, byteOrderMark), space)
	d := document{head: text[:len(text)-len(inner)], body: strings.TrimRight(inner, space)}
	d.tail = inner[len(d.body):]
	if d.body == "" {
		return d, nil
	}
	if syntax := new(json.SyntaxError); errors.As(json.Unmarshal([]byte(d.body), new(json.RawMessage)), &syntax) {
		return d, fmt.Errorf("%s: %w", d.position(int(syntax.Offset)-1), syntax)
	}
	if d.body[0] != '{' {
		return d, fmt.Errorf("%s: the settings are not a JSON object", d.position(0))
	}
	return d, nil
}

func (d *document) String() string { return d.head + d.body + d.tail }

func (d *document) position(offset int) string {
	before := strings.TrimPrefix(d.head, byteOrderMark) + d.body[:offset]
	column := utf8.RuneCountInString(before[strings.LastIndex(before, "\n")+1:]) + 1
	return fmt.Sprintf("line %d, column %d", strings.Count(before, "\n")+1, column)
}

// A member is one entry of an object or an array.
type member struct {
	key        string
	value      gjson.Result
	start, end int // in the body, with the key
}

func members(container gjson.Result) []member {
	if container.Type != gjson.JSON {
		return nil
	}
	var all []member
	isObject := container.IsObject()
	container.ForEach(func(key, value gjson.Result) bool {
		m := member{key.Str, value, key.Index, value.Index + len(value.Raw)}
		if !isObject {
			m.key, m.start = strconv.Itoa(len(all)), value.Index
		}
		all = append(all, m)
		return true
	})
	return all
}

// indexOf finds the last member with the key: of repeated keys, that is the one
// that Claude Code reads.
func indexOf(all []member, key string) int {
	i := len(all) - 1
	for i >= 0 && all[i].key != key {
		i--
	}
	return i
}

func (d *document) get(path Path) gjson.Result {
	value := gjson.Parse(d.body)
	for _, key := range path {
		all := members(value)
		i := indexOf(all, key)
		if i < 0 {
			return gjson.Result{}
		}
		value = all[i].value
	}
	return value
}

func (d *document) splice(start, end int, text string) {
	d.body = d.body[:start] + text + d.body[end:]
}

// replace puts raw, as it is, in the place of old.
func (d *document) replace(old gjson.Result, raw string) {
	d.splice(old.Index, old.Index+len(old.Raw), raw)
}

// add makes value the last member of a container that has some, and lays it out
// like the one before. An array takes no key.
func (d *document) add(container gjson.Result, key string, value any) {
	all := members(container)
	last := all[len(all)-1]
	gap := d.body[len(strings.TrimRight(d.body[:last.start], space)):last.start]
	text, colon := encode(value), ":"
	if strings.Contains(gap, "\n") {
		gap, text, colon = d.lineEnd()+d.indentAt(last.start), d.layOut(value, last.start), ": "
	}
	if container.IsObject() {
		text = encode(key) + colon + text
	}
	d.splice(last.end, last.end, ","+gap+text)
}

// remove takes out a member of a container that has others. It is the inverse of add.
func (d *document) remove(all []member, i int) {
	if i == 0 {
		d.splice(all[0].start, all[1].start, "")
	} else {
		d.splice(all[i-1].end, all[i].end, "")
	}
}

// layOut returns value as text to stand on the line that offset is in, with
// the document's own indentation and line ends.
func (d *document) layOut(value any, offset int) string {
	step := "  "
	if top := members(d.get(nil)); len(top) > 0 {
		if !strings.Contains(d.body, "\n") {
			return encode(value)
		}
		step = d.indentAt(top[0].start)
	}
	var text bytes.Buffer
	_ = json.Indent(&text, []byte(encode(value)), d.indentAt(offset), step) // encode writes valid JSON
	return strings.ReplaceAll(text.String(), "\n", d.lineEnd())
}

func (d *document) lineEnd() string {
	if strings.Contains(d.String(), "\r\n") {
		return "\r\n"
	}
	return "\n"
}

func (d *document) indentAt(offset int) string {
	line := d.body[strings.LastIndex(d.body[:offset], "\n")+1:]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// encode returns value as compact JSON, with a command's && and > left readable.
func encode(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err) // the values are this program's own strings, numbers and structs
	}
	return strings.TrimSuffix(text.String(), "\n")
}
