package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/repwright/repwright/examples/arena/internal/game"
	"github.com/repwright/repwright/examples/arena/internal/player"
	"github.com/repwright/repwright/examples/arena/internal/web"
	"github.com/repwright/repwright/internal/test/browser"
	"github.com/repwright/repwright/schema"
)

const patience = time.Minute

// page is the arena's page in a browser.
type page struct {
	browser.Tab
	t *testing.T
}

func (b page) join(url, name string) {
	b.t.Helper()
	b.Do(chromedp.Navigate(url), chromedp.SendKeys("#name", name+"\r"))
}

func (b page) key(event input.DispatchKeyEventType, code string) {
	b.t.Helper()
	if _, err := chromedp.Call(b.Context, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: event, Code: code, Key: code}); err != nil {
		b.t.Fatal(err)
	}
}

// pawn returns where the page draws the first pawn that a selector names.
func (b page) pawn(selector string) (pawn game.Pawn, found bool) {
	b.t.Helper()
	at := &pawn.Position
	_, err := fmt.Sscanf(b.Read(`document.querySelector("`+selector+`")?.getAttribute("transform")`), "translate(%g %g)", &at.X, &at.Y)
	at.Y = -at.Y
	return pawn, err == nil
}

// pace joins over UDP and walks in a square, saying a line on each round. It returns the newest scene.
func pace(t *testing.T, addr, name, line string) func() player.Scene {
	p, err := player.Dial(t.Context(), builtIn(t), addr, "", name)
	if err != nil {
		t.Fatal(err)
	}
	var scene atomic.Pointer[player.Scene]
	scene.Store(&player.Scene{})
	go func() {
		defer p.Close()
		ways := []game.Input{{Right: 1}, {Up: 1}, {Right: -1}, {Up: -1}}
		for tick := 0; t.Context().Err() == nil && p.Update(time.Now(), ways[tick/15%4]) == nil; tick++ {
			if scene.Store(new(p.Scene())); tick%60 == 30 {
				_ = p.Say(line) // it fails until the pawn has arrived
			}
			time.Sleep(game.TickTime)
		}
	}()
	return func() player.Scene { return *scene.Load() }
}

func TestABrowserPlaysInTheSameMatch(t *testing.T) {
	b := page{browser.Open(t), t}
	h, stop := start(t)
	const name, line = "<i>bob</i>", "<img src=x onerror=alert(1)>"
	bobSees := pace(t, h.udpAddr.String(), name, line)
	b.join("http://"+h.httpAddr.String(), "ada")

	const own, other = ".pawn.own", ".pawn:not(.own)"
	var ada, bob game.Pawn
	b.Until("each sees both", func() (found bool) {
		if ada, found = b.pawn(own); found {
			bob, found = b.pawn(other)
		}
		return found && len(bobSees().Others) == 1
	})
	b.Until("the page shows bob moving", func() bool {
		now, _ := b.pawn(other)
		return game.Distance(now.Position, bob.Position) > 1
	})

	key, way := "KeyD", 1.0
	if ada.Position.X > 0 {
		key, way = "ArrowLeft", -1
	}
	b.key(input.DispatchKeyEventTypeKeyDown, key)
	b.Until("bob sees ada move", func() bool { return (bobSees().Others[0].Position.X-ada.Position.X)*way > 0.25 })
	b.key(input.DispatchKeyEventTypeKeyUp, key)
	b.Until("they agree on where she stopped", func() bool {
		now, _ := b.pawn(own)
		return game.Distance(now.Position, bobSees().Others[0].Position) < 0.001
	})

	b.key(input.DispatchKeyEventTypeKeyDown, "Space")
	b.Until("the page draws a bolt", func() bool { return b.Read(`document.querySelector(".bolt")`) != "" })
	b.key(input.DispatchKeyEventTypeKeyUp, "Space")
	b.Until("the bolts are gone", func() bool { return b.Read(`document.querySelector(".bolt")`) == "" })

	b.key(input.DispatchKeyEventTypeKeyDown, "Enter")
	b.Do(chromedp.KeyEvent("wasd & co\r"))
	b.Until("bob hears ada", func() bool { return slices.Contains(bobSees().Chat, player.Line{Speaker: "ada", Text: "wasd & co"}) })
	b.Until("bob's name and words show as text", func() bool {
		return strings.Contains(b.Read(`document.querySelector("#chat").textContent`), name+line) &&
			strings.Contains(b.Read(`document.querySelector("#scores").textContent`), name) &&
			strings.Contains(b.Read(`document.querySelector("#actors").textContent`), name)
	})
	if markup := b.Read(`document.querySelector("i, img")?.outerHTML`); markup != "" {
		t.Errorf("a player's text became %s", markup)
	}

	stop()
	b.Until("the page says that the match is over", func() bool { return b.Read(`document.querySelector("#problem").innerText`) != "" })
}

func TestAStalePageIsRefusedReadably(t *testing.T) {
	b := page{browser.Open(t), t}
	h, _ := start(t)
	design, err := os.ReadFile("../arena.yaml")
	if err != nil {
		t.Fatal(err)
	}
	old, err := schema.Parse("old.yaml", []byte(strings.Replace(string(design), "range: [0, 6]", "range: [0, 5]", 1)))
	if err != nil {
		t.Fatal(err)
	}
	handler, err := web.Handler(old)
	if err != nil {
		t.Fatal(err)
	}
	mux := http.NewServeMux()
	mux.Handle("/", handler)
	mux.Handle("/play", h.web.Handler)
	stale := httptest.NewServer(mux)
	defer stale.Close()

	b.join(stale.URL, "ada")
	b.Until("the page names what differs", func() bool {
		return b.Read(`document.querySelector("#problem").innerText`) == "Reload this page: the server has a different schema: class Pillar differs"
	})
}
