package live

import (
	"encoding/binary"
	"hash/fnv"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/headway/headway/cmd/internal/datadir"
	"github.com/headway/headway/cmd/internal/follow"
)

const (
	framesVersion = "1"
	framesAhead   = 30 // seconds
	frameEnd      = "\f"
)

// A reel is the text to print at each of the coming seconds, if no file changes.
// Most calls are ticks with nothing new, and to restore a tracker for each would
// double their cost.
type reel struct {
	folder datadir.Dir
	file   string
	header string // stands for all that the text depends on, but the time
}

// openReel comes before the session is read, so that a row that is written
// meanwhile puts the reel out of date.
func openReel(folder datadir.Dir, file, transcript string, hosts []string, options Options, look Look) reel {
	facts := make([]byte, 0, 256)
	add := func(numbers ...int64) {
		for _, n := range numbers {
			facts = binary.AppendVarint(facts, n)
		}
	}
	add(int64(options.Tracker.Join), int64(options.Tracker.Linger), int64(look.Width))
	for _, on := range []bool{options.Mirror, look.Colour, look.NoRange} {
		facts = strconv.AppendBool(facts, on)
	}
	facts = append(append(facts, look.Style...), transcript...)
	for _, path := range slices.Concat(follow.Files(transcript), hosts, []string{folder.Path(hooksFile), folder.Path(stateFile)}) {
		if info, err := os.Stat(path); err == nil { // one that appears later adds to the facts
			add(info.Size(), info.ModTime().UnixNano())
		}
	}
	hash := fnv.New64a()
	hash.Write(facts)
	return reel{folder, file, framesVersion + " " + strconv.FormatUint(hash.Sum64(), 16) + " "}
}

// frame returns the text for a time, if the reel has it.
func (r reel) frame(at time.Time) (text string, ok bool) {
	data, _ := r.folder.Read(r.file) // then the session is read
	rest, current := strings.CutPrefix(string(data), r.header)
	start, rest, _ := strings.Cut(rest, frameEnd)
	second, err := strconv.ParseInt(start, 10, 64)
	for ; current && err == nil && second <= at.Unix(); second++ {
		if text, rest, ok = strings.Cut(rest, frameEnd); !ok {
			break
		}
	}
	return text, ok
}

// record needs the session's lock.
func (r reel) record(from time.Time, draw func(time.Time) string) error {
	data := append(strconv.AppendInt([]byte(r.header), from.Unix(), 10), frameEnd...)
	for second := range framesAhead {
		data = append(append(data, draw(from.Add(time.Duration(second)*time.Second))...), frameEnd...)
	}
	return r.folder.Cache(r.file, data)
}
