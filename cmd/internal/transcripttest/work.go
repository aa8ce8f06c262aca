package transcripttest

import (
	"fmt"
	"strings"
	"time"
)

// Work adds whole turns until the transcript has at least size bytes. In each,
// Claude finishes a list of six tasks by reading, editing and testing, in about
// half a megabyte and ten minutes. Most of the bytes are tool results.
func (s *Session) Work(size int64) {
	for s.size < size {
		s.After(time.Minute).Plan(planSteps)
		s.After(5 * time.Second).Answer(prose(12))
	}
}

const planSteps = 6

// Plan starts a turn with a list of six tasks, and finishes so many of them.
func (s *Session) Plan(finished int) {
	first := s.tasks + 1
	s.Prompt(prose(3))
	s.After(8*time.Second).Create(
		"Read the existing handlers", "Add the orders handler", "Wire the routes",
		"Validate the request body", "Write tests for the handler", "Update the documentation")
	for task := first; task < first+finished; task++ {
		s.After(2*time.Second).Update(task, "in_progress")
		s.Step(task)
		s.After(3*time.Second).Update(task, "completed")
	}
}

// Step adds the work of one task, which varies with n.
func (s *Session) Step(n int) {
	path := fmt.Sprintf("%s/internal/orders/part%d.go", s.Cwd, n%17)
	for _, lines := range []int{60 + n%5*40, 150 + n%3*150} {
		source := code(lines)
		call := s.After(6*time.Second).Call("Read", Object{"file_path": path})
		s.Result(call, source, Object{"type": "text", "file": Object{"filePath": path, "content": source, "numLines": lines}})
	}
	s.After(9*time.Second).reply(Object{"type": "text", "text": prose(4)}, "tool_use")

	before, after := code(8), code(20)
	call := s.After(time.Duration(15+n%4*10)*time.Second).Call("Edit", Object{"file_path": path, "old_string": before, "new_string": after})
	s.Result(call, "The file "+path+" has been updated.",
		Object{"filePath": path, "oldString": before, "newString": after, "originalFile": code(200)})

	output := strings.Repeat("ok  \texample.com/shop/internal/orders\t0.214s\n", 20+n%7*10)
	call = s.After(4*time.Second).Call("Bash", Object{"command": "go vet ./... && go test ./... 2>&1 | tail -80", "description": "Run the tests"})
	s.After(20*time.Second).Result(call, output, Object{"stdout": output, "stderr": "", "interrupted": false})
}

// code has the quotes, tabs and line ends that JSON has to escape.
func code(lines int) string {
	const sample = "// find returns the order with an id, if the customer may see it.\n" +
		"func (s *Store) find(ctx context.Context, id int) (Order, error) {\n" +
		"\torder, err := s.orders.Get(ctx, id)\n" +
		"\tif err != nil {\n" +
		"\t\treturn Order{}, fmt.Errorf(\"finding order %d: %w\", id, err)\n" +
		"\t}\n" +
		"\treturn order, s.access.Check(ctx, order.Customer)\n" +
		"}\n"
	return strings.Repeat(sample, lines/strings.Count(sample, "\n"))
}

func prose(sentences int) string {
	return strings.Repeat("The orders endpoint should check its input before it reaches the store. ", sentences)
}
