package view

import (
	"strconv"
	"time"

	"github.com/headway/headway/estimate"
)

// hoursFrom is the time from which an estimate is given in hours.
const hoursFrom = 90 * time.Minute

// Duration writes a measured time in its two largest units, such as "4m 12s".
func Duration(d time.Duration) string {
	d = max(0, d).Round(time.Second)
	if d >= time.Hour {
		return twoUnits(int(d.Round(time.Minute)/time.Minute), "h", "m")
	}
	return twoUnits(int(d/time.Second), "m", "s")
}

// twoUnits writes a count of a small unit, of which sixty make a large one.
func twoUnits(count int, large, small string) string {
	switch {
	case count < 60:
		return strconv.Itoa(count) + small
	case count%60 == 0:
		return strconv.Itoa(count/60) + large
	default:
		return strconv.Itoa(count/60) + large + " " + strconv.Itoa(count%60) + small
	}
}

// TimeLeft writes an estimate's best guess no more exactly than it is known,
// such as "~3m left".
func (o Options) TimeLeft(e estimate.Estimate) string {
	unit := time.Minute
	if e.Left >= hoursFrom {
		unit = 10 * time.Minute
	}
	minutes := int(e.Left.Round(unit) / time.Minute)
	switch {
	case e.Left < time.Minute && o.ScreenReader:
		return "under a minute left"
	case e.Left < time.Minute:
		return "<1m left"
	case o.ScreenReader:
		return "about " + counted(minutes, "minute") + " left"
	default:
		return "~" + twoUnits(minutes, "h", "m") + " left"
	}
}

// Range writes an estimate's range, rounded outwards, such as "2–14m".
func (o Options) Range(e estimate.Estimate) string {
	under, minutes, hours := "<1", "m", "h"
	if o.ScreenReader {
		under, minutes, hours = "under 1", " minutes", " hours"
	}
	if e.High <= time.Minute {
		return under + minutes
	}
	low, high := under, strconv.Itoa(int((e.High+time.Minute-1)/time.Minute))+minutes
	if e.Low >= time.Minute {
		low = strconv.Itoa(int(e.Low / time.Minute))
	}
	if e.High > hoursFrom {
		high = strconv.Itoa(int((e.High+time.Hour-1)/time.Hour)) + hours
		if e.Low >= hoursFrom {
			low = strconv.Itoa(int(e.Low / time.Hour))
		} else {
			low += minutes
		}
	}
	return low + o.glyphs().dash + high
}

// counted writes a count with its noun, such as "1 stage" or "6 steps".
func counted(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(count) + " " + noun + "s"
}
