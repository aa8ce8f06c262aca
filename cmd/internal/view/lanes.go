package view

import (
	"cmp"
	"strconv"
	"time"

	"github.com/headway/headway/plan"
)

const commandRows = 5

// hasLane leaves out foreground subagents, which show in the conversation itself.
func hasLane(job plan.Job) bool { return job.Background || job.Kind == plan.Teammate }

// lanes lists what runs in the background.
func (o Options) lanes(status plan.Status) []Row {
	byKind := func(kind plan.JobKind) (jobs []plan.Job) {
		for _, job := range status.Jobs {
			if job.Kind == kind && hasLane(job) {
				jobs = append(jobs, job)
			}
		}
		return jobs
	}
	return stack(
		o.subagentLane(byKind(plan.Subagent), status.At),
		o.commandLane(byKind(plan.Command), status.At),
		teammateLane(byKind(plan.Teammate)),
	)
}

func (o Options) subagentLane(jobs []plan.Job, now time.Time) []Row {
	if len(jobs) == 0 {
		return nil
	}
	g := o.glyphs()
	rows, stalled := []Row{{}}, 0
	for i, job := range jobs {
		branch, trunk := o.fork(i == len(jobs)-1)
		head := []Span{muted(branch), {Text: g.working + " ", Tone: Accent}}
		if job.Stalled(now) {
			head[1] = Span{Text: "stalled ", Tone: Warning}
			stalled++
		}
		if job.Name != "" {
			head = append(head, mention(job.Name), plain(" "))
		}
		rows = append(rows, o.jobRow(head, job, now))
		if job.Doing != "" {
			rows = append(rows, row(muted(trunk+"  "+job.Doing)))
		}
	}
	counts := strconv.Itoa(len(jobs)-stalled) + " running"
	if stalled > 0 {
		counts += g.dot + strconv.Itoa(stalled) + " stalled"
	}
	rows[0] = laneHeading("Background subagents", counts)
	return rows
}

func (o Options) commandLane(jobs []plan.Job, now time.Time) []Row {
	if len(jobs) == 0 {
		return nil
	}
	rows := []Row{laneHeading("Background commands", strconv.Itoa(len(jobs)))}
	for i, job := range jobs[:min(len(jobs), commandRows)] {
		branch, _ := o.fork(i == len(jobs)-1)
		rows = append(rows, o.jobRow([]Span{muted(branch)}, job, now))
	}
	if len(jobs) > commandRows {
		rows = append(rows, o.more(len(jobs)-commandRows))
	}
	return rows
}

func teammateLane(jobs []plan.Job) []Row {
	if len(jobs) == 0 {
		return nil
	}
	names := heading("Teammates")
	for _, job := range jobs {
		names.Spans = append(names.Spans, plain(" "), mention(cmp.Or(job.Name, "unnamed")))
	}
	return []Row{names}
}

func (o Options) jobRow(head []Span, job plan.Job, now time.Time) Row {
	age := muted(o.glyphs().dot + Duration(now.Sub(job.StartedAt)))
	return o.squeezed(head, plain(cmp.Or(job.Purpose, string(job.Kind))), []Span{age})
}

func laneHeading(name, counts string) Row {
	return row(Span{Text: name, Bold: true}, muted(" ("+counts+")"))
}
