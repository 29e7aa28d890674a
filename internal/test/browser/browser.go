// Package browser gives tests a tab of headless Chromium.
package browser

import (
	"context"
	"os/exec"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// patience bounds every wait. It is long, so that a slow machine passes.
const patience = time.Minute

// Tab is one page. Anything that the page throws or logs as an error fails the test.
type Tab struct {
	// Context is for chromedp's own calls.
	Context context.Context

	t *testing.T
}

// Open starts Chromium until the test ends, or skips the test.
func Open(t *testing.T) Tab {
	names := []string{"chromium", "chromium-browser", "google-chrome", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"}
	found := slices.IndexFunc(names, func(name string) bool { _, err := exec.LookPath(name); return err == nil })
	if testing.Short() || found < 0 {
		t.Skip("this needs Chromium, which `make test` installs, and no -short")
	}
	// chromedp makes a fresh profile, and gives up the sandbox only as root, where Chromium cannot have one.
	options := []chromedp.ExecAllocatorOption{chromedp.ExecPath(names[found]), chromedp.StartTimeout(patience)}
	for _, flag := range []string{
		"headless", "disable-gpu", "no-first-run", "disable-background-networking",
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
	tab := Tab{ctx, t}
	tab.Do(chromedp.Navigate("about:blank")) // starting may be slow, and nobody should time out meanwhile
	return tab
}

// Do runs some actions.
func (b Tab) Do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.Context, patience)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

// Read returns a JavaScript expression's value as text, or "" if it has none.
func (b Tab) Read(expression string) string {
	b.t.Helper()
	text, err := chromedp.Run(b.Context, chromedp.Evaluate[string]("String("+expression+" ?? '')"))
	if err != nil {
		b.t.Fatal(err)
	}
	return text
}

// Until waits for a condition.
func (b Tab) Until(what string, holds func() bool) {
	b.t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(30 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("gave up waiting until %s; the page reads:\n%s", what, b.Read("document.body.innerText"))
		}
	}
}
