package claude

import (
	"bytes"
	"iter"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// A value is JSON that has not been decoded. One that is missing, or of another
// kind than is asked for, reads as empty: hosts and models vary in what they send.
type value []byte

// get follows a path of keys joined by dots.
func (v value) get(path string) value {
	for key := range strings.SplitSeq(path, ".") {
		object := v
		v = nil
		for name, member := range object.members() {
			if string(name) == key {
				v = member
				break
			}
		}
	}
	return v
}

func (v value) members() iter.Seq2[[]byte, value] {
	return func(yield func([]byte, value) bool) {
		c := cursor{data: v}
		for inside := c.enter('{'); inside && c.more('}'); {
			if name := c.key(); !yield(name, c.value()) {
				return
			}
		}
	}
}

func (v value) elements() iter.Seq[value] {
	return func(yield func(value) bool) {
		c := cursor{data: v}
		for inside := c.enter('['); inside && c.more(']'); {
			if !yield(c.value()) {
				return
			}
		}
	}
}

// last returns an array's last element.
func (v value) last() (last value) {
	for element := range v.elements() {
		last = element
	}
	return last
}

func (v value) isArray() bool  { return v.opensWith('[') }
func (v value) isObject() bool { return v.opensWith('{') }
func (v value) isString() bool { return v.opensWith('"') }
func (v value) isTrue() bool   { return string(v) == "true" }
func (v value) isFalse() bool  { return string(v) == "false" }

func (v value) opensWith(first byte) bool { return (&cursor{data: v}).peek() == first }

// id reads a string, or a number that stands for one.
func (v value) id() string {
	if len(v) > 0 && '0' <= v[0] && v[0] <= '9' {
		return string(v)
	}
	return v.text()
}

// text reads a string, as far as it goes if it was cut short.
func (v value) text() string {
	rest, isString := bytes.CutPrefix(v, []byte(`"`))
	if !isString {
		return ""
	}
	var text strings.Builder
	text.Grow(len(rest))
	for {
		plain, escaped, found := bytes.Cut(rest, []byte(`\`))
		if !found {
			text.Write(bytes.TrimSuffix(plain, []byte(`"`)))
			return text.String()
		}
		text.Write(plain)
		r, size := unescape(escaped)
		if size == 0 {
			return text.String()
		}
		text.WriteRune(r)
		rest = escaped[size:]
	}
}

// unescape reads what follows a backslash. Its size is 0 if it is incomplete.
func unescape(escaped []byte) (r rune, size int) {
	const letters, meanings, unit = `"\/bfnrt`, "\"\\/\b\f\n\r\t", len("u0000")
	if len(escaped) == 0 {
		return 0, 0
	}
	if i := strings.IndexByte(letters, escaped[0]); i >= 0 {
		return rune(meanings[i]), 1
	}
	if len(escaped) < unit {
		return 0, 0
	}
	r = codeUnit(escaped[1:unit])
	if low, paired := bytes.CutPrefix(escaped[unit:], []byte(`\u`)); paired && len(low) >= unit-1 {
		if joined := utf16.DecodeRune(r, codeUnit(low[:unit-1])); joined != utf8.RuneError {
			return joined, 2*unit + 1
		}
	}
	return r, unit
}

func codeUnit(hex []byte) rune {
	n, err := strconv.ParseUint(string(hex), 16, 16)
	if err != nil {
		return utf8.RuneError
	}
	return rune(n)
}
