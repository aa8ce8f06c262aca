package index_test

import (
	"os"
	"testing"
	"time"

	"github.com/headway/headway/cmd/headway-board/internal/store"
)

func TestWorkThatWasLeftIsNotInProgressForEver(t *testing.T) {
	busy := []string{"Plan: Build: in_progress", "  Build: in_progress", "  Test: open"}
	left := []string{"Plan: Build: open", "  Build: open", "  Test: open"}
	long := time.Now().Add(-5 * time.Hour)

	t.Run("its host has gone, until it is resumed", func(t *testing.T) {
		f := setUp(t)
		session := f.Transcript("s1", "/code/app", monday).Todos("> Build", "Test")
		file := session.Host(os.Getpid(), "busy")
		f.wantTree(busy...)
		f.Must(os.Remove(file))
		f.wantTree(left...)

		session.Host(os.Getpid(), "busy")
		session.After(time.Minute).Todos("> Build", "Test", "Ship")
		f.wantTree(append(busy, "  Ship: open")...)
	})
	t.Run("its transcript is silent, and no host runs", func(t *testing.T) {
		f := setUp(t)
		session := f.Transcript("s1", "/code/app", monday).Todos("> Build", "Test")
		f.Must(os.Chtimes(session.Path, long, long))
		f.wantTree(left...)
	})
	t.Run("but not while a host runs", func(t *testing.T) {
		f := setUp(t)
		session := f.Transcript("s1", "/code/app", monday).Todos("> Build", "Test")
		session.Host(os.Getpid(), "waiting")
		f.Must(os.Chtimes(session.Path, long, long))
		f.wantTree(busy...)
	})
	t.Run("its session has moved on", func(t *testing.T) {
		f := setUp(t)
		f.Transcript("s1", "/code/app", monday).Todos("> Build", "Test").Say("Stuck").Prompt("Why?").Say("Because").Prompt("Oh").Say("Yes")
		f.wantTree(left...)
	})
	t.Run("what a person started stays so", func(t *testing.T) {
		f := setUp(t)
		session := f.Transcript("s1", "/code/app", monday).Todos("> Build", "Test")
		f.index()
		f.Do(func(tx *store.Tx) (store.Task, error) { return tx.Start(3) })
		f.Must(os.Remove(session.Path))
		f.wantTree("Plan: Build: open", "  Build: open", "  Test: in_progress")
	})
	t.Run("so does what a fork is on", func(t *testing.T) {
		f := setUp(t)
		original := f.Transcript("s1", "/code/app", monday).Todos("> Build", "Test")
		f.Transcript("fork", "/code/app", monday).Todos("> Build", "Test")
		f.index()
		f.Must(os.Remove(original.Path))
		f.wantTree(busy...)
	})
}
