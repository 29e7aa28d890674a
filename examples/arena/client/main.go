//go:build cgo

// Command client plays the arena in a window.
package main

import (
	"context"
	"flag"
	"log"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"

	"github.com/repwright/repwright/examples/arena/client/internal/screen"
	"github.com/repwright/repwright/examples/arena/internal/game"
	"github.com/repwright/repwright/examples/arena/internal/player"
)

func main() {
	addr := flag.String("server", "127.0.0.1:7777", "the server: a UDP address, or a ws:// URL")
	name := flag.String("name", "player", "your name, under which the server keeps your score")
	room := flag.String("room", "", "the room to join, if not the main one")
	path := flag.String("schema", "", "the server's schema, if that is not the built-in one")
	flag.Parse()
	log.SetFlags(0)
	design, err := game.Load(*path)
	if err != nil {
		log.Fatal(err)
	}

	p, err := player.Dial(context.Background(), design, *addr, *room, *name)
	if err != nil {
		log.Fatal(err)
	}
	defer p.Close()

	app.SetMetadata(fyne.AppMetadata{ID: "repwright.arena", Name: "Arena", Migrations: map[string]bool{"fyneDo": true}})
	desktop := app.New()
	window := desktop.NewWindow("Arena")
	s := screen.New(window, p.Say)
	desktop.Lifecycle().SetOnExitedForeground(s.ReleaseKeys)

	// Frames run on the window's goroutine, so that it alone touches the player.
	frames := &fyne.Animation{Duration: time.Second, RepeatCount: fyne.AnimationRepeatForever}
	frames.Tick = func(float32) {
		err := p.Update(time.Now(), s.Input())
		s.Show(p.Scene())
		if err != nil {
			s.ShowEnd(err)
			frames.Stop()
		}
	}
	desktop.Lifecycle().SetOnStarted(frames.Start)
	window.Resize(fyne.NewSize(1120, 660))
	window.ShowAndRun()
}
