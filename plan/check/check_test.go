package check_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/headway/headway/plan/check"
)

var lines = map[string][]string{
	"npm test": {
		"npm test", "npm run test -- --watch=false", "cd app && npm test", "npm --prefix app test", "npm -w web test",
		"CI=1 sudo -u ci env FOO=1 timeout 60s npm test 2>&1", "(cd app; npm test)", "time npm test", `bash -lc "npm test"`,
		"npm test # or cargo test", "echo '<<EOF' && npm test", "cat <<EOF\ncargo test\nEOF\nnpm test", "yes | npm test",
		"set -o pipefail; npm test | tail -5", "set -euo pipefail && npm test | tee log", "set -e\nnpm test\necho ok",
		"npm test || exit 1", "npm test || { echo failed; exit 1; }", "tsc; npm test", "npm test && npm test",
		"npm test && echo ok", "out=$(npm test)", "npm test; exit $?", "if [ -f package.json ]; then npm test; fi",
	},
	"npm build,npm test": {"npm run build && npm test"},
	"pnpm lint":          {"pnpm --filter web lint", "pnpm -r run lint", "pnpm -w lint"},
	"yarn typecheck":     {"yarn workspace web typecheck"},
	"bun check":          {"bun run check"},
	"just lint":          {"just lint"},
	"task build":         {"task -d api build"},
	"deno check":         {"deno check main.ts"},
	"make":               {"make", "make -j 4", "make -C build CC=clang"},
	"make test":          {"make -C build test", "make clean test"},
	"gradlew test":       {"./gradlew :app:test", "./gradlew.bat clean test"},
	"pytest":             {"pytest -x", "python3.12 -m pytest", "uv run --with rich pytest", ".venv/bin/pytest"},
	"jest":               {"npx -y jest@29", "yarn jest", "pnpm exec jest"},
	"rspec":              {"bundle exec rspec"},
	"phpunit":            {"php vendor/bin/phpunit"},
	"cargo clippy":       {"cargo +nightly clippy -- -D warnings"},
	"go vet":             {"go -C tools vet ./..."},
	"mvnw verify":        {"./mvnw -q clean verify"},
	"dotnet build":       {"dotnet build"},
	"claude plugin test": {"claude plugin test ."},
	"": {
		"", "grep -r jest .", `echo "run cargo test"`, "# npm test", "cat <<EOF\nnpm test\nEOF", "npm install jest", "npm", "npm run",
		"make deploy", "make -C build install", "./gradlew bootRun", "gradle run -x test", "mvn clean", "go run . test", "claude test",
		"npm test | tail -5", "npm test || true", "npm test; echo done", "npm test &", "! npm test", "npm test || exit 0",
		"npm test 'unclosed", "./make.sh", "python manage.py test", "command -v pytest", "git commit -m 'npm test'",
		strings.Repeat("(", 10_000) + "npm test", "npm test " + strings.Repeat("x", 1<<20),
	},
}

func TestTheChecksThatALinesStatusSpeaksFor(t *testing.T) {
	for want, commands := range lines {
		for _, command := range commands {
			passed, blamed := strings.Join(check.Names(command), ","), strings.Join(check.Blamed(command), ",")
			if passed != want || blamed != want {
				t.Errorf("%.80q: Names is %q and Blamed %q, want %q", command, passed, blamed, want)
			}
		}
	}
}

func FuzzNames(f *testing.F) {
	for _, command := range lines["npm test"] {
		f.Add(command)
	}
	name := regexp.MustCompile(`^[a-z]+( plugin)?( (test|build|lint|typecheck|check|clippy|vet|package|verify|validate))?$`)
	f.Fuzz(func(t *testing.T, command string) {
		for _, got := range check.Names(command) {
			if !name.MatchString(got) {
				t.Errorf("Names(%q) gave %q, which holds more than a name", command, got)
			}
		}
	})
}

func ExampleNames() {
	fmt.Printf("%q\n", check.Names("cd web && npm run build && npx vitest --token=secret"))
	fmt.Printf("%q\n", check.Names("npm test | tail -5"))
	// Output:
	// ["npm build" "vitest"]
	// []
}

func ExampleBlamed() {
	line := "npm test && git push"
	fmt.Printf("passed: %q, blamed: %q\n", check.Names(line), check.Blamed(line))
	// Output: passed: ["npm test"], blamed: []
}
