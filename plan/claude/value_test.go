package claude

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzTextAgreesWithEncodingJSON(f *testing.F) {
	for _, seed := range []string{`""`, `"plain"`, `"a\"b\\"`, `"\/\b\f\n\r\t"`, `"\u00e9\ud83d\ude00"`, `"\ud83d\u0041\ude00"`, `"\u12`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, quoted string) {
		got := value(quoted).text()
		var want string
		if !utf8.ValidString(quoted) || quoted != strings.TrimSpace(quoted) || json.Unmarshal([]byte(quoted), &want) != nil {
			return
		}
		if got != want {
			t.Errorf("%s reads as %q, want %q", quoted, got, want)
		}
		if start := value(quoted[:len(quoted)/2]).text(); utf8.ValidString(start) && !strings.HasPrefix(want, strings.TrimSuffix(start, "\uFFFD")) {
			t.Errorf("half of %s reads as %q", quoted, start)
		}
	})
}
