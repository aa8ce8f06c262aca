package web

import (
	"net/http"

	"github.com/headway/headway/cmd/headway-board/internal/config"
)

func (s *Server) getConfig(*http.Request) (any, error) { return config.Load(s.dir) }

func (s *Server) updateConfig(r *http.Request) (any, error) {
	body, err := readBody(r)
	if err != nil {
		return nil, err
	}
	return config.Update(s.dir, body)
}

type settingGroup struct {
	Title    string    `json:"title"`
	Settings []setting `json:"settings"`
}

type setting struct {
	Key   string `json:"key"`
	Label string `json:"label"`
	Help  string `json:"help"`
	Cost  string `json:"cost,omitempty"` // set if it spends tokens, or changes how many are spent
}

var settingGroups = []settingGroup{
	{"Board", []setting{
		{Key: "exclude", Label: "Projects to leave out", Help: "One folder, folder name or pattern on each line, such as ~/clients. " +
			"What is on the board already stays until you run headway-board forget."},
		{Key: "port", Label: "Port", Help: "From the next start. 0 picks a free one."},
	}},
	{"Inference", []setting{
		{
			Key: "infer", Label: "Infer tasks after each turn", Help: "For sessions that keep no list. Such tasks are marked as inferred, and may be wrong.",
			Cost: "Each analysis is a call through your own Claude Code, on your plan or API key, " +
				"with a digest of the turn and your open tasks, of other projects too. Nothing below costs anything until an analysis runs.",
		},
		{Key: "model", Label: "Model", Help: "Such as haiku or sonnet.", Cost: "Larger models cost more for each token."},
		{Key: "maxPromptChars", Label: "Digest sent", Help: "Characters at most.", Cost: "About one token for every four characters."},
		{Key: "minDeltaChars", Label: "Least new transcript", Help: "Bytes. Less waits for a later turn.", Cost: "Lower means more calls."},
		{Key: "minSummaryChars", Label: "Shortest digest", Help: "Characters. A shorter one is not sent.", Cost: "Lower means more calls."},
		{Key: "maxTurns", Label: "Turns of one analysis", Help: "At most.", Cost: "Each turn sends the prompt again."},
		{Key: "maxSummaryChars", Label: "Digest made", Help: "Characters at most, before it is cut for sending."},
		{Key: "analysisTimeout", Label: "Time limit", Help: "Milliseconds to wait for an answer."},
	}},
	{"Lists", []setting{
		{Key: "recentSessionsLimit", Label: "Sessions in TASKS.md", Help: "The latest ones."},
		{Key: "recentCompletedLimit", Label: "Finished tasks in TASKS.md", Help: "The latest ones."},
		{Key: "recentLinksLimit", Label: "Session links in the API", Help: "The latest ones."},
	}},
}

// describeSettings answers with all that the settings panel shows.
func (s *Server) describeSettings(*http.Request) (any, error) {
	values, err := config.Load(s.dir)
	return object{
		"groups": settingGroups, "values": values, "defaults": config.Default(),
		"overridden": config.Overridden(), "file": s.dir.Path(config.FileName),
	}, err
}
