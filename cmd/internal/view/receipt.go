package view

import (
	"time"

	"github.com/headway/headway/plan"
)

// The most that the host shows of a toast.
const (
	toastCells = 40
	toastLines = 3
)

// Receipt sums up a plan that ended, whole:
//
//	Plan done in 4m 12s, 18s ahead of estimate. Build 2m 1s · Verify 2m 11s
//	Turn ended after 4m 12s · 6 of 8 files
func Receipt(r plan.Receipt, o Options) string {
	return o.receipt(r, func(string) bool { return true })
}

// Toast is the receipt with as many of its stages as the host's toast shows.
func Toast(r plan.Receipt, o Options) string {
	return o.receipt(r, func(text string) bool { return len(wrap(text, toastCells)) <= toastLines })
}

// ReceiptRow is the receipt with as many of its stages as fit one row.
func ReceiptRow(r plan.Receipt, o Options) Row {
	text := o.receipt(r, func(text string) bool { return o.Width <= 0 || Cells(text) <= o.Width })
	if r.Finished() {
		return o.Fit(row(Span{Text: text, Tone: Success}))
	}
	return o.Fit(row(plain(text)))
}

func (o Options) receipt(r plan.Receipt, fits func(string) bool) string {
	dot := o.glyphs().dot
	if !r.Finished() {
		text := "Turn ended after " + Duration(r.Total)
		if r.Files.Named > 0 {
			text += dot + fileCount(r.Files)
		}
		return text
	}
	text, separator := "Plan done in "+Duration(r.Total)+comparison(r)+".", " "
	for _, stage := range r.Stages {
		if stage.Name == "" || stage.Time == 0 {
			continue
		}
		longer := text + separator + stage.Name + " " + Duration(stage.Time)
		if !fits(longer) {
			break
		}
		text, separator = longer, dot
	}
	return text
}

func comparison(r plan.Receipt) string {
	switch ahead := (r.Estimate - r.Total).Round(time.Second); {
	case r.Estimate == 0:
		return ""
	case ahead > 0:
		return ", " + Duration(ahead) + " ahead of estimate"
	case ahead < 0:
		return ", " + Duration(-ahead) + " behind estimate"
	default:
		return ", right on estimate"
	}
}

// Done is a finished plan as other programs get it: headway.done for a mod, and
// the hook's done record. It holds counts and milliseconds, never a title.
type Done struct {
	Seq        int     `json:"seq"`
	At         int64   `json:"at"` // since the epoch
	TotalMs    int64   `json:"totalMs"`
	Steps      int     `json:"steps"`
	StageMs    []int64 `json:"stageMs"`
	EstimateMs *int64  `json:"estimateMs"` // null if there was no firm figure
}

// DoneOf returns the record of a finished plan.
func DoneOf(r plan.Receipt) Done {
	done := Done{Seq: r.Seq, At: r.At.UnixMilli(), TotalMs: r.Total.Milliseconds(), Steps: r.Steps}
	for _, stage := range r.Stages {
		done.StageMs = append(done.StageMs, stage.Time.Milliseconds())
	}
	if r.Estimate > 0 {
		done.EstimateMs = new(r.Estimate.Milliseconds())
	}
	return done
}
