package plan

import (
	"cmp"
	"slices"
	"time"
)

func (c JobStarted) apply(t *Tracker, _ string) {
	now := t.s.Clock.Now
	job := t.editJob(c.ID)
	if job == nil {
		t.s.Jobs = latest(append(slices.Clip(t.s.Jobs), Job{ID: c.ID, StartedAt: now}), maxJobs)
		job = &t.s.Jobs[len(t.s.Jobs)-1]
	}
	job.Kind, job.Background, job.ActiveAt = c.Kind, c.Background, now
	job.Name = cmp.Or(cleanTo(c.Name, maxListName), job.Name)
	job.Purpose = cmp.Or(Clean(c.Purpose), job.Purpose)
}

func (c JobActive) apply(t *Tracker, _ string) {
	if job := t.editJob(c.ID); job != nil {
		job.Doing, job.ActiveAt = cmp.Or(Clean(c.Doing), job.Doing), t.s.Clock.Now
	}
}

func (c JobEnded) apply(t *Tracker, _ string) {
	t.s.Jobs = without(t.s.Jobs, func(job Job) bool { return job.ID == c.ID })
}

func (c JobsInherited) apply(t *Tracker, _ string) {
	t.s.Jobs = latest(without(c.Jobs, func(job Job) bool { return !job.Background && job.Kind != Teammate }), maxJobs)
}

// heardFrom notes that a subagent is alive.
func (t *Tracker) heardFrom(agent string) {
	if agent != "" {
		JobActive{ID: agent}.apply(t, "")
	}
}

// endForegroundJobs drops the subagents that cannot outlive a turn, in case
// their end was never reported.
func (t *Tracker) endForegroundJobs() {
	t.s.Jobs = without(t.s.Jobs, func(job Job) bool { return job.Kind == Subagent && !job.Background })
}

// editJob returns a job that no Status shares, or nil if the ID is unknown.
func (t *Tracker) editJob(id string) *Job {
	i := slices.IndexFunc(t.s.Jobs, func(job Job) bool { return job.ID == id })
	if i < 0 {
		return nil
	}
	t.s.Jobs = slices.Clone(t.s.Jobs)
	return &t.s.Jobs[i]
}

// liveJobs leaves out the subagents that have been silent too long to be
// believed. Commands and teammates are silent by nature.
func liveJobs(jobs []Job, now time.Time) []Job {
	return without(jobs, func(job Job) bool { return job.Kind == Subagent && now.Sub(job.ActiveAt) > MaxSilence })
}

// without returns jobs less those that are gone, copying only if there are any.
func without(jobs []Job, gone func(Job) bool) []Job {
	if !slices.ContainsFunc(jobs, gone) {
		return jobs
	}
	return slices.DeleteFunc(slices.Clone(jobs), gone)
}

func countSubagents(jobs []Job) int {
	count := 0
	for i := range jobs {
		if jobs[i].Kind == Subagent {
			count++
		}
	}
	return count
}
