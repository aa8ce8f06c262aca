package mdtext_test

import (
	"strings"
	"testing"

	"github.com/headway/headway/cmd/internal/mdtext"
)

func TestEscape(t *testing.T) {
	for text, want := range map[string]string{
		"Add user_id to 設定.go":      "Add user_id to 設定.go",
		"![x](http://a) <img> &lt;": `!\[x\](http://a) \<img\> \&lt;`,
		"a | b\n# c\x1b":            `a \| b \# c`,
		"_a_ *b* `c` ~~d~~ $e$ \\":  "\\_a\\_ \\*b\\* \\`c\\` \\~\\~d\\~\\~ \\$e\\$ \\\\",
		"    - item":                `\- item`,
		"12. item":                  `12\. item`,
		"12 items - all":            "12 items - all",
		"":                          "",
	} {
		if got := mdtext.Escape(text); got != want {
			t.Errorf("Escape(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestCodeOutlastsTheBackticksInIt(t *testing.T) {
	for text, fence := range map[string]string{"/src/shop": "`", "`a`": "`` ", "a``b\n": "```` "} {
		got := mdtext.Code(text)
		if inside := strings.TrimPrefix(got, fence); inside == got || !strings.HasPrefix(inside, strings.TrimSpace(text)) || strings.Contains(got, "\n") {
			t.Errorf("Code(%q) = %q", text, got)
		}
	}
}
