package match_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/headway/headway/match"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

var rewordings = [][2]string{
	{"Wire the routes", "wire the routes."},
	{"Wire the routes", "Wire up the routes"},
	{"Wire the routes", "Wire the routes into the server"},
	{"Add the handler", "Add the request handler"},
	{"Add the handler", "Create the handler"},
	{"Add the handler", "Adding handlers"},
	{"Add the handler", "Step 1: Add the handler"},
	{"Add the handler", "✅ Add the `handler` (done)"},
	{"Write tests for the API", "Write the API tests"},
	{"Write tests for the API", "Write unit tests for the API"},
	{"Run lint and tests", "Run tests and lint"},
	{"Run lint/tests", "Run lint and tests"},
	{"Run the full test suite", "Run the test suite"},
	{"Implement user authentication", "Implement user auth"},
	{"Validate the input", "Input validation"},
	{"Set up the database", "Setup database"},
	{"Add rate limiting", "Add rate-limiting"},
	{"Add the user service", "Add UserService"},
	{"Add the hadnler", "Add the handler"},
	{"Migrate the calendr", "Migrate the calendar"},
	{"Update the databse schema", "Update the database schema"},
	{"Fix src/api/routes.go", "Fix routes.go"},
	{"Update the README", "Update README.md"},
	{"Fix lint errors", "Fix 12 lint errors"},
	{"Fix the build", "Fix the build (PR #12, waiting for a runner to be free)"},
	{"Add internationalization", "Add new web app UI internationalization"},
	{"Cap the size of uploaded images (blocked)", "Cap the size of large uploaded images"},
	{"Добавить обработчик запросов", "Добавить обработчики запроса"},
	{"添加用户登录接口", "添加用户的登录接口功能"},
	{"設定画面を追加する", "設定画面の追加"},
	{"로그인 테스트 작성", "로그인 테스트를 작성"},
}

var siblings = [][2]string{
	{"Write tests for the API", "Write tests for the UI"},
	{"Write thorough unit tests for the user login endpoint", "Write thorough unit tests for the admin login endpoint"},
	{"Run tests (unit)", "Run tests (integration)"},
	{"Write API tests", "Write tests (UI)"},
	{"Migrate shard 1", "Migrate shard 2"},
	{"Migrate shard 1", "Migrate shard 11"},
	{"Phase 1 task 2", "Phase 2 task 1"},
	{"Upgrade to v1.2", "Upgrade to v1.3"},
	{"Review part A", "Review part B"},
	{"Add C++ bindings", "Add C# bindings"},
	{"Update user.go", "Update users.go"},
	{"Update app.ts", "Update app.tsx"},
	{"Update api/index.ts", "Update web/index.ts"},
	{"Refactor the src/api module", "Refactor the src/api/admin module"},
	{"Create the user-api package", "Create the user-admin-api package"},
	{"Add the reader", "Add the header"},
	{"Add the contact page", "Add the contract page"},
	{"Add the login page", "Add the logout page"},
	{"Add the sign in page", "Add the sign up page"},
	{"Add authentication", "Add authorization"},
	{"Implement serialization", "Implement deserialization"},
	{"Add the microservice", "Add the macroservice"},
	{"Enable the cache", "Disable the cache"},
	{"Write the docs", "Build the docs"},
	{"Add the login endpoint", "Add tests for the login endpoint"},
	{"Run the tests", "Run the tests again"},
	{"Fix lint errors", "Fix the remaining lint errors"},
	{"Cache the response", "Do not cache the response"},
	{"Convert JSON to YAML", "Convert YAML to JSON"},
	{"Copy the backups to S3", "Copy the backups from S3"},
	{"Написать тесты для клиента", "Написать тесты для сервера"},
	{"为用户接口编写单元测试", "为订单接口编写单元测试"},
	{"ユーザー画面のテストを書く", "ログイン画面のテストを書く"},
	{"🚀", "🐛"},
	{strings.Repeat("設", 99) + "甲", strings.Repeat("設", 99) + "乙"},
}

func pairs(old, fresh string) bool { return match.Pair([]string{old}, []string{fresh})[0] == 0 }

func TestRewordingsPair(t *testing.T) {
	for _, c := range rewordings {
		if !pairs(c[0], c[1]) {
			t.Errorf("%q does not pair with %q", c[0], c[1])
		}
	}
}

func TestSiblingsNeverMatch(t *testing.T) {
	for _, c := range siblings {
		if pairs(c[0], c[1]) || pairs(c[1], c[0]) || match.Same(c[0], c[1]) {
			t.Errorf("%q matches %q", c[0], c[1])
		}
	}
}

func TestMoreOrLessWorkIsAnotherStep(t *testing.T) {
	for _, c := range [][2]string{
		{"Add the parser, the printer and the checker", "Add the parser"},
		{"Fix the imports in a.go", "Fix the imports in a.go and b.go"},
		{"Migrate the batch", "Migrate batch 2"},
		{"Update", "Update every page of the public site"},
	} {
		if pairs(c[0], c[1]) {
			t.Errorf("%q pairs with %q", c[0], c[1])
		}
	}
}

func TestSameIsStricterThanPair(t *testing.T) {
	short, long := "Fix the build", "Fix the build (waiting for a free runner)"
	if !pairs(short, long) || match.Same(short, long) {
		t.Errorf("pairs: %t, same: %t; want only the first", pairs(short, long), match.Same(short, long))
	}
}

func TestPair(t *testing.T) {
	for _, c := range []struct {
		name, before, after string
		want                []int
	}{
		{"reordered", "a|b|c", "c|a|b", []int{2, 0, 1}},
		{"repeats pair in order", "x|Test|Fix|Test", "Test|Test|Fix|Test", []int{1, 3, 2, -1}},
		{"the identical title wins", "Add the handler", "Add handler|Add the handler", []int{-1, 0}},
		{"the same words beat more words", "Add the handler", "Add the request handler|Add handler", []int{-1, 0}},
		{"reworded repeats pair in order", "Run the tests|Run the tests", "Run tests|Run tests", []int{0, 1}},
		{"a split step", "Write tests", "Write API tests|Write UI tests", []int{-1, -1}},
		{"merged steps", "Write API tests|Write UI tests", "Write tests", []int{-1}},
		{"reworded siblings keep apart", "Test the API|Test the UI", "Test UI|Test API", []int{1, 0}},
	} {
		if got := match.Pair(strings.Split(c.before, "|"), strings.Split(c.after, "|")); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
	if got := match.Pair(nil, []string{"a"}); !slices.Equal(got, []int{-1}) {
		t.Errorf("with nothing before: got %v", got)
	}
}

func numbered(format string, count int) []string {
	titles := make([]string, count)
	for i := range titles {
		titles[i] = fmt.Sprintf(format, i)
	}
	return titles
}

func TestPairFindsEachRewordingAmongManySiblings(t *testing.T) {
	after := numbered("Move the table %d into the new schema", 500)
	slices.Reverse(after)
	for i, j := range match.Pair(numbered("Move table %d to the new schema", 500), after) {
		if j != 499-i {
			t.Errorf("%q pairs with %d", after[i], j)
		}
	}
}

func TestTerms(t *testing.T) {
	terms := func(text string) []uint32 { return slices.Collect(match.Terms(text)) }
	got, want := terms("Wiring the userRoutes in `api/http_server`"), terms("wire user route API HTTP servers")
	if len(got) != 6 || !slices.Equal(got, want) {
		t.Errorf("got %v, want the six of %v", got, want)
	}
	// Stored outlines hold terms, so a change here is a change of format.
	if got := terms("route"); got[0] != 706175788 {
		t.Errorf("the term of \"route\" is %d", got[0])
	}
}

func TestPairProperties(t *testing.T) {
	word := rapid.SampledFrom(strings.Fields("Add create the tests API UI for to from 1 2 a.go ( ) — set up setup 設 定"))
	list := rapid.SliceOfN(rapid.Map(rapid.SliceOfN(word, 0, 6), func(w []string) string { return strings.Join(w, " ") }), 0, 12)
	rapid.Check(t, func(t *rapid.T) {
		before, after := list.Draw(t, "before"), list.Draw(t, "after")
		got := match.Pair(before, after)
		for i, j := range got {
			if j >= 0 && (slices.Index(got, j) != i || !pairs(before[j], after[i])) {
				t.Fatalf("%v: %d is used twice, or pairs only in company", got, j)
			}
			if first := slices.Index(before, after[i]); first >= 0 && slices.Index(after, after[i]) == i && j != first {
				t.Fatalf("%v: %d misses its identical title", got, i)
			}
		}
	})
}

func TestAnotherNumberOrFileNeverMatches(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`([a-z]{2,9} ){0,12}`)
		subject := rapid.SampledFrom([]string{"%d", "#%d", "(%d)", "v%d", "page%d.html"}).Draw(t, "subject")
		format := text.Draw(t, "start") + subject + " " + text.Draw(t, "end")
		n := rapid.SliceOfNDistinct(rapid.IntRange(0, 9999), 2, 2, rapid.ID).Draw(t, "numbers")
		if a, b := fmt.Sprintf(format, n[0]), fmt.Sprintf(format, n[1]); pairs(a, b) {
			t.Fatalf("%q pairs with %q", a, b)
		}
	})
}

func FuzzSame(f *testing.F) {
	for _, c := range slices.Concat(rewordings, siblings) {
		f.Add(c[0], c[1])
	}
	f.Fuzz(func(t *testing.T, a, b string) {
		if same := match.Same(a, b); same != match.Same(b, a) || same && !pairs(a, b) {
			t.Errorf("Same is %t, reversed %t, and Pair %t", same, match.Same(b, a), pairs(a, b))
		}
	})
}

func BenchmarkPair(b *testing.B) {
	list := numbered("Move table %d to the new schema and check its rows", 30)
	revised := slices.Clone(list)
	for i := 0; i < 30; i += 6 {
		revised[i] = fmt.Sprintf("Move the large table %d into the new schema, checking rows", i)
	}
	for _, c := range []struct {
		name          string
		before, after []string
	}{
		{"30 unchanged", list, list},
		{"30 with 5 reworded", list, revised},
		{"500 all new", numbered("Move table %d to the new schema", 500), numbered("Translate page %d of the manual", 500)},
		{"500 siblings", numbered("Move table a%d to the new schema", 500), numbered("Move table b%d to the new schema", 500)},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				match.Pair(c.before, c.after)
			}
		})
	}
}
