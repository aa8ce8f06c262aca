package claude

import "bytes"

// A cursor walks one JSON value once. Nearly all of a transcript is strings that
// Headway has no use for, and a cursor leaps over them from quote to quote, which
// a library that looks at every byte for each level of nesting cannot.
//
// It checks structure, not spelling: enough to tell a torn line from a whole one.
type cursor struct {
	data   []byte
	at     int
	broken bool
}

// peek returns the next byte that is not white space, or 0 at the end.
func (c *cursor) peek() byte {
	for ; c.at < len(c.data); c.at++ {
		if b := c.data[c.at]; b > ' ' {
			return b
		}
	}
	return 0
}

func (c *cursor) fail() {
	c.at, c.broken = len(c.data), true
}

// enter steps into an object or array, given its opening bracket. It steps over a
// value of any other kind and returns false.
func (c *cursor) enter(bracket byte) bool {
	if c.peek() != bracket {
		c.value()
		return false
	}
	c.at++
	return true
}

// more reports whether the object or array that ends with bracket has another
// member, and steps out of it if not.
func (c *cursor) more(bracket byte) bool {
	switch c.peek() {
	case bracket:
		c.at++
		return false
	case 0:
		c.fail()
		return false
	case ',':
		c.at++
	}
	return true
}

// key reads the name of an object's next member.
func (c *cursor) key() []byte {
	name := c.word()
	if c.peek() != ':' {
		c.fail()
		return nil
	}
	c.at++
	return name
}

// word reads a string that needs no unescaping, such as a name or an id. It
// steps over a value of any other kind and returns nil.
func (c *cursor) word() []byte {
	if raw := c.value(); len(raw) >= 2 && raw[0] == '"' {
		return raw[1 : len(raw)-1]
	}
	return nil
}

func (c *cursor) isTrue() bool { return string(c.value()) == "true" }

// value reads any value, and returns it as JSON.
func (c *cursor) value() []byte {
	first := c.peek()
	start := c.at
	switch first {
	case '"':
		c.skipString()
	case '{', '[':
		c.skipNested()
	default:
		for c.at < len(c.data) && !endsLiteral(c.data[c.at]) {
			c.at++
		}
		if c.at == start {
			c.fail()
		}
	}
	return c.data[start:c.at]
}

func endsLiteral(b byte) bool { return b <= ' ' || b == ',' || b == '}' || b == ']' || b == '"' }

func (c *cursor) skipString() {
	for at := c.at + 1; ; at++ {
		next := bytes.IndexByte(c.data[at:], '"')
		if next < 0 {
			c.fail()
			return
		}
		at += next
		slashes := 0
		for c.data[at-1-slashes] == '\\' {
			slashes++
		}
		if slashes%2 == 0 {
			c.at = at + 1
			return
		}
	}
}

func (c *cursor) skipNested() {
	for depth := 0; c.at < len(c.data); {
		switch c.data[c.at] {
		case '"':
			c.skipString()
			continue
		case '{', '[':
			depth++
		case '}', ']':
			if depth--; depth == 0 {
				c.at++
				return
			}
		}
		c.at++
	}
	c.fail()
}
