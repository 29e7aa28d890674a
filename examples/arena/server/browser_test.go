package main

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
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
	"github.com/repwright/repwright/schema"
)

const patience = time.Minute

// browser is a tab of headless Chromium. Anything that the page throws or logs as an error fails the test.
type browser struct {
	t   *testing.T
	ctx context.Context
}

func openBrowser(t *testing.T) browser {
	names := []string{"chromium", "chromium-browser", "google-chrome", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"}
	found := slices.IndexFunc(names, func(name string) bool { _, err := exec.LookPath(name); return err == nil })
	if testing.Short() || found < 0 {
		t.Skip("this needs Chromium, which `make test` installs, and no -short")
	}
	// chromedp makes a fresh profile, and gives up the sandbox only as root, where Chromium cannot have one.
	options := []chromedp.ExecAllocatorOption{chromedp.ExecPath(names[found]), chromedp.StartTimeout(patience)}
	for _, flag := range []string{
		"headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
		"disable-component-update", "disable-sync", "disable-dev-shm-usage",
	} {
		options = append(options, chromedp.Flag(flag, true))
	}
	ctx, stop := chromedp.NewExecAllocator(t.Context(), options...)
	ctx, _ = chromedp.NewContext(ctx)
	messages, done := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(done)
		for m, err := range messages {
			if err == nil && (m.IsException() || m.Type == "error") {
				t.Errorf("the page logged: %s", m)
			}
		}
	}()
	t.Cleanup(func() { stop(); <-done })
	return browser{t, ctx}
}

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

func (b browser) join(url, name string) {
	b.t.Helper()
	b.do(chromedp.Navigate(url), chromedp.SendKeys("#name", name+"\r"))
}

// read returns a JavaScript expression's value as text, or "" if it has none.
func (b browser) read(expression string) string {
	b.t.Helper()
	text, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+" ?? '')"))
	if err != nil {
		b.t.Fatal(err)
	}
	return text
}

func (b browser) key(event input.DispatchKeyEventType, code string) {
	b.t.Helper()
	if _, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: event, Code: code, Key: code}); err != nil {
		b.t.Fatal(err)
	}
}

// pawn returns where the page draws the first pawn that a selector names.
func (b browser) pawn(selector string) (pawn game.Pawn, found bool) {
	b.t.Helper()
	at := &pawn.Position
	_, err := fmt.Sscanf(b.read(`document.querySelector("`+selector+`")?.getAttribute("transform")`), "translate(%g %g)", &at.X, &at.Y)
	at.Y = -at.Y
	return pawn, err == nil
}

func (b browser) until(what string, holds func() bool) {
	b.t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(game.TickTime) {
		if time.Now().After(deadline) {
			b.t.Fatalf("gave up waiting until %s; the page reads:\n%s", what, b.read("document.body.innerText"))
		}
	}
}

// pace joins over UDP and walks in a square, saying a line on each round. It returns the newest scene.
func pace(t *testing.T, addr, name, line string) func() player.Scene {
	p, err := player.Dial(t.Context(), builtIn(t), addr, name)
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
	b := openBrowser(t)
	b.do(chromedp.Navigate("about:blank")) // starting may be slow, and nobody should time out meanwhile
	h, stop := start(t)
	const name, line = "<i>bob</i>", "<img src=x onerror=alert(1)>"
	bobSees := pace(t, h.udpAddr.String(), name, line)
	b.join("http://"+h.httpAddr.String(), "ada")

	const own, other = ".pawn.own", ".pawn:not(.own)"
	var ada, bob game.Pawn
	b.until("each sees both", func() (found bool) {
		if ada, found = b.pawn(own); found {
			bob, found = b.pawn(other)
		}
		return found && len(bobSees().Others) == 1
	})
	b.until("the page shows bob moving", func() bool {
		now, _ := b.pawn(other)
		return game.Distance(now.Position, bob.Position) > 1
	})

	key, way := "KeyD", 1.0
	if ada.Position.X > 0 {
		key, way = "ArrowLeft", -1
	}
	b.key(input.DispatchKeyEventTypeKeyDown, key)
	b.until("bob sees ada move", func() bool { return (bobSees().Others[0].Position.X-ada.Position.X)*way > 0.25 })
	b.key(input.DispatchKeyEventTypeKeyUp, key)
	b.until("they agree on where she stopped", func() bool {
		now, _ := b.pawn(own)
		return game.Distance(now.Position, bobSees().Others[0].Position) < 0.001
	})

	b.key(input.DispatchKeyEventTypeKeyDown, "Enter")
	b.do(chromedp.KeyEvent("wasd & co\r"))
	b.until("bob hears ada", func() bool { return slices.Contains(bobSees().Chat, player.Line{Speaker: "ada", Text: "wasd & co"}) })
	b.until("bob's name and words show as text", func() bool {
		return strings.Contains(b.read(`document.querySelector("#chat").textContent`), name+line) &&
			strings.Contains(b.read(`document.querySelector("#scores").textContent`), name) &&
			strings.Contains(b.read(`document.querySelector("#actors").textContent`), name)
	})
	if markup := b.read(`document.querySelector("i, img")?.outerHTML`); markup != "" {
		t.Errorf("a player's text became %s", markup)
	}

	stop()
	b.until("the page says that the match is over", func() bool { return b.read(`document.querySelector("#problem").innerText`) != "" })
}

func TestAStalePageIsRefusedReadably(t *testing.T) {
	b := openBrowser(t)
	h, _ := start(t)
	design, err := os.ReadFile("../arena.yaml")
	if err != nil {
		t.Fatal(err)
	}
	old, err := schema.Parse("old.yaml", []byte(strings.Replace(string(design), "range: [0, 6]", "range: [0, 5]", 1)))
	if err != nil {
		t.Fatal(err)
	}
	page, err := web.Handler(old)
	if err != nil {
		t.Fatal(err)
	}
	mux := http.NewServeMux()
	mux.Handle("/", page)
	mux.Handle("/play", h.web.Handler)
	stale := httptest.NewServer(mux)
	defer stale.Close()

	b.join(stale.URL, "ada")
	b.until("the page names what differs", func() bool {
		return b.read(`document.querySelector("#problem").innerText`) == "Reload this page: the server has a different schema: class Pillar differs"
	})
}
