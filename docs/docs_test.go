package docs_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

// read returns the files that match some patterns, by path.
func read(t *testing.T, patterns ...string) map[string]string {
	t.Helper()
	files := map[string]string{}
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(pattern)
		if len(paths) == 0 {
			t.Fatalf("no file matches %s", pattern)
		}
		for _, path := range paths {
			data, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			files[path] = string(data)
		}
	}
	return files
}

func pages(t *testing.T) map[string]string {
	t.Helper()
	return read(t, "*.md", "../*.md", "../plugin/*.md")
}

// An example runs as a test by being an excerpt of one.
func TestExamplesAreExcerptsOfTests(t *testing.T) {
	words := func(code string) string { return strings.Join(strings.Fields(code), " ") }
	var tested []string
	for _, source := range read(t, "../*/example_test.go", "../plan/*/example_test.go", "../cmd/internal/e2e/testdata/listener/hooks/*.ts") {
		tested = append(tested, words(source))
	}
	for path, page := range pages(t) {
		for _, example := range regexp.MustCompile("(?s)```(?:go|ts)\n(.*?)```").FindAllStringSubmatch(page, -1) {
			if !slices.ContainsFunc(tested, func(source string) bool { return strings.Contains(source, words(example[1])) }) {
				t.Errorf("%s has an example that no test runs:\n%s", path, example[1])
			}
		}
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	for path, page := range pages(t) {
		for _, link := range regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`).FindAllStringSubmatch(page, -1) {
			target := path
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(path), link[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", path, err)
			} else if link[2] != "" && !slices.Contains(anchorsOf(read(t, target)[target]), link[2]) {
				t.Errorf("%s: %s has no heading #%s", path, target, link[2])
			}
		}
	}
}

func anchorsOf(page string) (anchors []string) {
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(strings.ToLower(page), -1) {
		anchors = append(anchors, strings.ReplaceAll(regexp.MustCompile(`[^\w -]`).ReplaceAllString(heading[1], ""), " ", "-"))
	}
	return anchors
}

func TestReadmeListsEveryPage(t *testing.T) {
	readme := read(t, "../README.md")["../README.md"]
	for path := range read(t, "*.md") {
		if !strings.Contains(readme, "(docs/"+path+")") {
			t.Errorf("%s is not listed", path)
		}
	}
}

func TestSettingsPageAgreesWithTheManifest(t *testing.T) {
	const manifest = "../plugin/.claude-plugin/plugin.json"
	files := read(t, manifest, "settings.md")
	settings := gjson.Get(files[manifest], "userConfig").Map()
	if rows := strings.Count(files["settings.md"], "\n| `"); rows != len(settings) {
		t.Errorf("the page has %d settings, and the manifest %d", rows, len(settings))
	}
	for name, setting := range settings {
		if row := "| `" + name + "` | `" + setting.Get("default").String() + "` |"; !strings.Contains(files["settings.md"], row) {
			t.Errorf("no row starts with %s", row)
		}
	}
}
