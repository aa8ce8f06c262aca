package main

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

func serveIn(t *testing.T, folder string, args ...string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), "headway-board", append([]string{"serve"}, args...)...)
	command.Env = append(os.Environ(), "HOME="+folder, "CLAUDE_CONFIG_DIR="+folder)
	return command
}

// startServing returns the first line of output.
func startServing(t *testing.T, folder string) (server *exec.Cmd, link string) {
	server = serveIn(t, folder, "--port", "0")
	output, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err == nil {
		link, err = bufio.NewReader(output).ReadString('\n')
	}
	if !regexp.MustCompile(`^http://127\.0\.0\.1:\d+/\?token=\w{26,}\n$`).MatchString(link) {
		t.Fatalf("the first line is %q: %v", link, err)
	}
	return server, link
}

func TestASecondServeSaysWhereTheFirstIsUntilThatIsKilled(t *testing.T) {
	folder := t.TempDir()
	first, link := startServing(t, folder)
	second := serveIn(t, folder, "--port", "0")
	if said, err := second.Output(); string(said) != link || second.ProcessState.ExitCode() != 1 {
		t.Errorf("got %q and %v, want %q", said, err, link)
	}
	if err := first.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	_ = first.Wait() // it was killed

	third, link := startServing(t, folder)
	address, token, _ := strings.Cut(strings.TrimSpace(link), "?token=")
	request, err := http.NewRequest(http.MethodPost, address+"shutdown", nil)
	if err != nil {
		t.Fatal(err)
	}
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if err := third.Wait(); err != nil {
		t.Errorf("after /shutdown: %v", err)
	}
}

func TestServeSaysWhyItCannotHaveAPort(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	for port, want := range map[string]string{
		fmt.Sprint(taken.Addr().(*net.TCPAddr).Port): "--port 0 picks a free port",
		"65536": "from 0 to 65535",
	} {
		if said, err := serveIn(t, t.TempDir(), "--port", port).CombinedOutput(); err == nil || !strings.Contains(string(said), want) {
			t.Errorf("--port %s: got %q and %v", port, said, err)
		}
	}
}
