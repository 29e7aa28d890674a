package main

import (
	"context"
	"crypto/tls"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/repwright/repwright/engine/netcode"
	"github.com/repwright/repwright/engine/quic"
	"github.com/repwright/repwright/examples/arena/internal/game"
	"github.com/repwright/repwright/examples/arena/internal/player"
	"github.com/repwright/repwright/internal/test/csharptest"
	"github.com/repwright/repwright/schema"
)

// botReport is what testdata/BotGame.cs answers.
type botReport struct {
	Pawn, Kills, Links, Matched, Malformed int
	Ended                                  *struct{ Reason, Detail string }
}

// duel is a server on netcode, with the C# bot and a Go player that stands still.
type duel struct {
	botReport
	t      *testing.T
	bot    *csharptest.Process
	target *player.Player
	stop   func()
}

func startDuel(t *testing.T, bot *csharptest.Process, design, save string) *duel {
	const anyPort = "127.0.0.1:0"
	path := filepath.Join(t.TempDir(), "arena.yaml")
	check(t, os.WriteFile(path, []byte(design), 0o600))
	h, err := open(config{udp: anyPort, http: anyPort, save: save, schema: path})
	check(t, err)
	certificate, err := quic.SelfSigned()
	check(t, err)
	listener, err := netcode.Listen(anyPort, netcode.Options{TLS: &tls.Config{Certificates: []tls.Certificate{certificate}}})
	check(t, err)
	h.rooms.Listen(listener)
	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan error, 1)
	go func() { ended <- h.run(ctx) }()

	d := &duel{t: t, bot: bot}
	d.stop = func() {
		stop()
		d.until("the server has ended", func() bool { return d.Ended != nil && len(ended) > 0 })
		check(t, <-ended)
	}
	d.target, err = player.Dial(t.Context(), h.schema, h.udpAddr.String(), "", "target")
	check(t, err)
	bot.Ask(t, map[string]any{"Do": "Join", "Address": listener.Addr().String(), "Certificate": certificate.Certificate[0]}, &d.botReport)
	return d
}

func (d *duel) until(what string, holds func() bool) {
	d.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); {
		if time.Now().After(deadline) || d.Malformed > 0 {
			d.t.Fatalf("gave up waiting until %s: %+v, %v", what, d.botReport, d.Ended)
		}
		_ = d.target.Update(time.Now(), game.Input{}) // it ends when the server does
		d.bot.Ask(d.t, map[string]any{"Do": "Play"}, &d.botReport)
	}
}

func TestTheCSharpBotPlaysThroughAReconnectAndAPatch(t *testing.T) {
	text, err := os.ReadFile("../arena.yaml")
	check(t, err)
	first := string(text) + "\nversion: 1\n"
	second := string(text) + "\nversion: 2\noldest_version: 1\n"
	for before, after := range map[string]string{
		"Aim: {type: angle, bits: 8}": "Aim: {type: angle, bits: 11}",
		"[[-32, 32], [-20, 20]]":      "[[-64, 64], [-40, 40]]",
		"\n      health: {":           "\n      armor: {type: int, default: 5}\n      health: {",
		"\nclasses:\n":                "\nclasses:\n  Flag: {fields: {taken: bool}}\n",
	} {
		if !strings.Contains(second, before) {
			t.Fatalf("the design no longer has %q", before)
		}
		second = strings.Replace(second, before, after, 1)
	}
	shipped, err := schema.Parse("arena.yaml", []byte(first))
	check(t, err)

	csharptest.ForEachRuntime(t, func(t *testing.T, runtime csharptest.Runtime) {
		program := runtime.Build(t, t.TempDir(), map[string]*schema.Schema{"Arena": shipped}, "../csharp/Bot.cs", "testdata/BotGame.cs")
		bot, save := program.Start(t, "Arena.BotGame"), filepath.Join(t.TempDir(), "arena.save")
		d := startDuel(t, bot, first, save)
		d.until("a predicted bolt is the server's", func() bool { return d.Matched > 0 })
		before := d.botReport
		bot.Ask(t, map[string]any{"Do": "Cut"}, &d.botReport)
		d.until("it resumes, and scores", func() bool { return d.Links > before.Links && d.Kills > before.Kills })
		if d.Pawn != before.Pawn || d.Ended != nil {
			t.Errorf("its pawn was %d, and is %d; the end is %v", before.Pawn, d.Pawn, d.Ended)
		}
		d.stop()

		before = d.botReport
		d = startDuel(t, bot, second, save)
		d.until("the same build scores after the patch", func() bool { return d.Kills > before.Kills && d.Matched > 0 })
		d.stop()
	})
}
