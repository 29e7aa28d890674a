package typescript_test

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/repwright/repwright/engine/rooms"
	"github.com/repwright/repwright/internal/test/browser"
	"github.com/repwright/repwright/schema"
)

// page is testdata/page.mjs in Chromium.
type page struct {
	browser.Tab
	t *testing.T
}

func openPage(t *testing.T, s *schema.Schema) page {
	tab, folder := browser.Open(t), filepath.Dir(module(t, s))
	write(t, filepath.Join(folder, "page.mjs"), must(os.ReadFile("testdata/page.mjs")))
	write(t, filepath.Join(folder, "index.html"), []byte(`<link rel="icon" href="data:,"><script type="module" src="page.mjs"></script>`))
	web := httptest.NewServer(http.FileServer(http.Dir(folder)))
	t.Cleanup(web.Close)
	tab.Do(chromedp.Navigate(web.URL))
	return page{tab, t}
}

func (p page) run(format string, args ...any) { p.Read(fmt.Sprintf(format, args...)) }

// expect waits until an expression has a value.
func (p page) expect(expression, want string) {
	p.t.Helper()
	p.Until(expression+" is "+want, func() bool {
		p.run(`document.body.innerText = %s + "\n" + log`, expression)
		return p.Read(expression) == want
	})
}

// playThroughACut checks that calls run once and in order, both ways, and that the seat stays the same object.
func (p page) playThroughACut(m *machine) {
	p.t.Helper()
	p.expect("log.includes('spawn')", "true")
	p.run("ping(1, 2)")
	p.expect("pongs", "1,2")
	p.run("log.splice(0)")
	m.cut()
	p.run("ping(3, 4)")
	p.expect("pongs", "1,2,3,4")
	p.expect("[seat.fields.pings, seat.replicated, client.reconnecting]", "4,true,false")
	p.expect("[...new Set(log)]", "reconnecting,reconnected") // a slow machine may need to resume twice
}

func TestRoomsAndTransportsInChromium(t *testing.T) {
	s := parse(t, echoDesign)
	p, directory := openPage(t, s), rooms.NewMemoryDirectory()
	front, back := startMachine(t, s, directory, time.Minute), startMachine(t, s, directory, time.Minute)
	check(back.Open(t.Context(), "red"))

	t.Log("a login refuses in its own words")
	p.run(`play(joinRoom("ws://%s/play", {room: "red", token: "barley"}))`, front.webSocket)
	p.expect("log", "refused: wrong word")

	t.Log("a client follows a redirect, and resumes where its room is")
	p.run(`play(joinRoom("ws://%s/play", {room: "red", token: "sésame"}))`, front.webSocket)
	p.playThroughACut(back)
	p.expect("client.room", "red")

	t.Log("it plays over WebTransport, and resumes over a WebSocket when datagrams are blocked")
	blocked := must(net.ListenPacket("udp", "127.0.0.1:0"))
	defer blocked.Close()
	p.run(`(globalThis.opened = [], play(joinRoom("first", {room: "red", token: "sésame", open() {
		const [host, fallbackAfter] = opened.length === 0 ? [%q, 50000] : [%q, 200];
		opened.push(overWebTransport("https://" + host, {certificateHash: %q, fallback: "ws://%s", fallbackAfter}));
		return opened.at(-1);
	}})))`, back.webTransport, blocked.LocalAddr(), back.certificateHash, back.webSocket)
	p.playThroughACut(back)
	p.expect("[opened[0].transport, opened.at(-1).transport]", "webtransport,websocket")

	t.Log("a server's goodbye ends it, with no attempt to resume")
	p.run(`play(joinRoom("https://%s", {room: "blue", token: "sésame",
		open: (url) => overWebTransport(url, {certificateHash: %q, fallback: false})}))`, front.webTransport, front.certificateHash)
	p.expect("log.includes('spawn')", "true")
	front.stop()
	p.expect("client.ended?.reason", "closed")
}

func TestAClientThatCannotResumeSaysSo(t *testing.T) {
	s := parse(t, echoDesign)
	p, m := openPage(t, s), startMachine(t, s, nil, 2*time.Second)
	// The server refuses a resume that the page has spoiled.
	p.run(`play(joinRoom("ws://%s", {room: "red", token: "sésame", open(address) {
		const link = overWebSocket(address.includes("://") ? address : "ws://" + address), {send} = link;
		link.send = (packet) => send(packet[0] === 255 && packet[1] === 2 ? packet.with(-1, ~packet.at(-1)) : packet);
		return link;
	}}))`, m.webSocket)
	p.expect("log.includes('spawn')", "true")
	m.cut()
	p.expect("client.ended?.reason", "link")
	if detail := p.Read("client.ended.detail"); !strings.HasPrefix(detail, "could not resume: ") {
		t.Errorf("it ended with %q", detail)
	}
}
