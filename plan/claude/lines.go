package claude

import (
	"bufio"
	"bytes"
	"errors"
	"io"
)

// MaxLine is the length in bytes of the longest transcript line that is read.
const MaxLine = 64 << 20

var errLongLine = errors.New("a transcript line of more than 64 MiB")

// lines splits one file of a transcript into rows.
type lines struct {
	source *bufio.Reader
	long   []byte // a line that does not fit in source's buffer

	row    row
	ready  bool  // row holds the next row
	ended  bool  // at the end of what has been written
	offset int64 // of the end of the last row that was taken
	length int64 // of row's line
}

// fill reads up to the next row, and counts the broken lines before it. A last
// line that is not whole is still being written, and is left for another time.
func (l *lines) fill(broken *int) error {
	for !l.ready && !l.ended {
		line, err := l.next()
		switch {
		case errors.Is(err, io.EOF):
			l.ended = true
		case err != nil:
			l.offset += l.length
			return err
		}
		line = bytes.TrimPrefix(line, []byte("\ufeff"))
		if l.ready = l.row.parse(line); l.ready || l.ended {
			break
		}
		if len(bytes.TrimSpace(line)) > 0 {
			*broken++
		}
		l.offset += l.length
	}
	return nil
}

func (l *lines) take() *row {
	l.ready, l.offset = false, l.offset+l.length
	return &l.row
}

// next returns a line, which is valid until the next call.
func (l *lines) next() ([]byte, error) {
	l.long, l.length = l.long[:0], 0
	for {
		piece, err := l.source.ReadSlice('\n')
		l.length += int64(len(piece))
		unfinished := errors.Is(err, bufio.ErrBufferFull)
		switch {
		case l.length > MaxLine+int64(len("\r\n")):
			if !unfinished {
				return nil, errLongLine
			}
		case unfinished:
			l.long = append(l.long, piece...)
		case len(l.long) == 0:
			return piece, err
		default:
			l.long = append(l.long, piece...)
			return l.long, err
		}
	}
}
