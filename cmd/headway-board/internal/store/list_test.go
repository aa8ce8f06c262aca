package store_test

import (
	"cmp"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/headway/headway/cmd/headway-board/internal/boardtest"
	"github.com/headway/headway/cmd/headway-board/internal/store"
)

func TestSearchInAnyScript(t *testing.T) {
	board := boardtest.New(t)
	for _, title := range []string{
		"Fix the café's LOGIN form", "ログイン設定画面を直す", "修复用户登录", "로그인을 고친다", "Исправить Вход",
		"إصلاح الدخول", "लॉगिन ठीक करें", "แก้ไขการเข้าสู่ระบบ", "Ship it 🚀", `Quote "NEAR" AND c++ in auth_token.go`,
	} {
		board.Add(store.Draft{Title: title})
	}
	board.Add(store.Draft{Title: "Other", Notes: "in the\nnotes", Tags: []string{"backend"}})
	board.Do(comment(11, "remember the zebra"))

	for search, want := range map[string][]store.ID{
		"cafe": {1}, "cafe\u0301": {1}, "log FORM": {1}, "ＬＯＧＩＮ": {1}, "ogin": nil, "login zebra": nil,
		"設": {2}, "設定": {2}, "画面を": {2}, "定設": nil, "ﾛｸﾞｲﾝ": {2}, "登录": {3}, "그인": {4}, "вход": {5}, "الدخول": {6},
		"ठीक": {7}, "ระบบ": {8}, "🚀": {9}, `"near" and`: {10}, "c++ quote": {10}, "auth_token.go": {10}, "token": {10},
		"notes": {11}, "backend": {11}, "zebra": {11}, "zebra -": {11}, `"`: nil, "*": nil, "a OR b": nil, "text:(": nil,
	} {
		var got []store.ID
		for _, task := range board.List(store.Filter{Search: search}).Tasks {
			got = append(got, task.ID)
		}
		equal(t, "search for "+search, got, want)
	}

	board.Do(update(1, store.Patch{Title: new("Renamed")}))
	board.Do(remove(11))
	equal(t, "matches of an old title", board.List(store.Filter{Search: "login"}).Total, 0)
	equal(t, "matches of a deleted task", board.List(store.Filter{Search: "zebra"}).Total, 0)
}

func FuzzSearch(f *testing.F) {
	board := boardtest.New(f)
	board.Add(store.Draft{Title: "Fix the 設定"})
	for _, seed := range []string{`"`, "fix*", "NEAR(a b)", "設 ＂", "^a + b", "\x00"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, search string) {
		err := board.Store.Read(t.Context(), func(tx *store.Tx) error {
			_, err := tx.List(store.Filter{Search: search})
			return err
		})
		if err != nil && !store.Refused(err) {
			t.Errorf("search for %q: %v", search, err)
		}
	})
}

// The board is large enough for every choice of index, and changes between
// listings, so that the tallies have to keep up.
func TestAListingEqualsFilteringEveryTask(t *testing.T) {
	const tasks = 10_000
	board := boardtest.New(t)
	board.Fill(tasks)
	for i := range store.ID(1500) {
		id := 1 + i*7919%tasks
		_, err := board.Try([]operation{
			complete(id), remove(id), block(id, 1+id/2), update(id, store.Patch{ParentID: new(store.ID(0))}),
			update(id, store.Patch{Tags: &[]string{"tag0", "tag1"}, Board: new("team"), Status: new(store.Ready)}),
		}[i%5])
		if !store.Refused(err) {
			board.Must(err)
		}
	}
	all := board.List(store.Filter{}).Tasks

	board.Must(flag.Set("rapid.seed", "1"))
	rapid.Check(t, func(rt *rapid.T) {
		pick := func(values ...string) string {
			return rapid.SampledFrom(append([]string{"", ""}, values...)).Draw(rt, "")
		}
		f := store.Filter{
			Statuses: rapid.SliceOfN(rapid.SampledFrom(store.Statuses()), 0, 3).Draw(rt, "statuses"),
			Priority: store.Priority(pick("high")), Project: pick("/code/app0", "/none"), Tag: pick("tag0", "tag25"),
			Board: pick("team", "default"), Search: pick("the", "test", "module12"), TopLevel: pick("yes") != "", Recent: pick("yes") != "",
			Limit: rapid.IntRange(1, 60).Draw(rt, "limit"), Offset: rapid.SampledFrom([]int{0, 7, 1200}).Draw(rt, "offset"),
		}
		want := slices.DeleteFunc(slices.Clone(all), func(task store.Task) bool { return !passes(task, f) })
		if f.Search != "" {
			slices.Reverse(want)
		} else if f.Recent {
			slices.SortFunc(want, func(a, b store.Task) int { return cmp.Or(b.UpdatedAt.Compare(a.UpdatedAt), cmp.Compare(b.ID, a.ID)) })
		}
		page := board.List(f)
		if page.Total != len(want) && (!page.AtLeast || page.Total > len(want)) {
			rt.Errorf("%+v: total %d, want %d", f, page.Total, len(want))
		}
		want = want[min(f.Offset, len(want)):min(f.Offset+f.Limit, len(want))]
		if fmt.Sprint(page.Tasks) != fmt.Sprint(want) {
			rt.Errorf("%+v:\ngot  %v\nwant %v", f, page.Tasks, want)
		}
	})
}

func passes(task store.Task, f store.Filter) bool {
	return (len(f.Statuses) == 0 || slices.Contains(f.Statuses, task.Status)) &&
		cmp.Or(f.Priority, task.Priority) == task.Priority && cmp.Or(f.Project, task.Project) == task.Project &&
		cmp.Or(f.Board, task.Board) == task.Board && (f.Tag == "" || slices.Contains(task.Tags, f.Tag)) &&
		(!f.TopLevel || task.ParentID == 0) && strings.Contains(" "+strings.ToLower(task.Title), " "+f.Search)
}
