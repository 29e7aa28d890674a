package guarantees_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/enginetest"
)

// game is a rig with one class bound to T.
type game[T any] struct {
	*enginetest.Rig
	class *engine.Class[T]
	name  string
}

func newGame[T any](t testing.TB, class, design string) *game[T] {
	t.Helper()
	return newGameWith[T](t, class, design, engine.ServerOptions{})
}

func newGameWith[T any](t testing.TB, class, design string, options engine.ServerOptions) *game[T] {
	t.Helper()
	rig := enginetest.New(t, design, options)
	return &game[T]{rig, must(engine.Bind[T](rig.Server, class)), class}
}

// player is a client that watches the game's class, and notes what it is told.
type player[T any] struct {
	*enginetest.Peer
	*engine.Mirror[T]
	log     []string
	updates map[engine.ObjectID]int
}

func (g *game[T]) join() *player[T] {
	g.T.Helper()
	return g.play(g.Join(engine.ClientOptions{}))
}

func (g *game[T]) play(peer *enginetest.Peer) *player[T] {
	p := &player[T]{Peer: peer, updates: map[engine.ObjectID]int{}}
	p.Mirror = must(engine.Watch(p.Client, g.name, engine.Hooks[T]{
		Spawn:      func(o *engine.Proxy[T]) { p.note("spawn %d %v", o.ID(), o.Role()) },
		Update:     func(o *engine.Proxy[T]) { p.updates[o.ID()]++ },
		RoleChange: func(o *engine.Proxy[T]) { p.note("role %d %v", o.ID(), o.Role()) },
		Remove:     func(o *engine.Proxy[T], why engine.RemoveReason) { p.note("remove %d %v", o.ID(), why) },
	}))
	return p
}

func (p *player[T]) note(format string, args ...any) {
	p.log = append(p.log, fmt.Sprintf(format, args...))
}

func (p *player[T]) has(e *engine.Entity[T]) bool { return p.Find(e.ID()) != nil }

// sees returns the client's copy of an object, which it must have.
func (p *player[T]) sees(t testing.TB, e *engine.Entity[T]) T {
	t.Helper()
	if !p.has(e) {
		t.Fatalf("the client lacks object %d; its log is %q, and its error %v", e.ID(), p.log, p.Client.Err())
	}
	return p.Find(e.ID()).Get()
}

func (p *player[T]) wantLog(t testing.TB, want ...string) {
	t.Helper()
	if !slices.Equal(p.log, want) {
		t.Errorf("the client was told %q, want %q", p.log, want)
	}
}

// losing runs some ticks in which nothing reaches the player.
func (g *game[T]) losing(p *player[T], ticks int) {
	p.Down.Loss = 1
	g.Step(ticks)
	p.Down.Loss = 0
}

func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func wantReason(t testing.TB, err error, want engine.DisconnectReason) {
	t.Helper()
	var end *engine.DisconnectError
	if !errors.As(err, &end) || end.Reason != want {
		t.Fatalf("the connection's error is %v, want %v", err, want)
	}
}
