package shell

import (
	"crypto/tls"
	"encoding/pem"
	"fmt"
	"math"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/capture"
	"github.com/repwright/repwright/engine/memlink"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/schema"
	"github.com/repwright/repwright/ui/internal/parts"
	"github.com/repwright/repwright/ui/internal/surface"
)

const dots = `format: 1
name: dots
tick_rate: 10
classes:
  Dot:
    fields:
      count: {type: float, range: [0, 1000], precision: 0.001, tolerance: 1}
`

// dotServer is a game with one client, which the test ticks.
type dotServer struct {
	*capture.Inspector
	tick func()
}

func newDotServer(t *testing.T, o capture.InspectOptions) *dotServer {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	s, err := schema.Parse("dots.yaml", []byte(dots))
	check(err)
	server, err := engine.NewServer(s, engine.ServerOptions{})
	check(err)
	class, err := engine.Bind[struct{ Count float64 }](server, "Dot")
	check(err)
	now := time.Unix(0, 0)
	network := memlink.New(memlink.Options{Now: func() time.Time { return now }})
	server.Listen(network)
	client, err := engine.NewClient(s, network.Dial(memlink.Conditions{}).Client, engine.ClientOptions{})
	check(err)
	inspector, err := capture.Inspect(server, "127.0.0.1:0", o)
	check(err)
	t.Cleanup(func() { inspector.Close() })
	for range 20 {
		class.Spawn(class.Defaults())
	}
	return &dotServer{inspector, func() {
		now = now.Add(100 * time.Millisecond)
		for dot := range class.All() {
			dot.Edit().Count = 500 + 100*math.Sin(float64(server.NextTick())/3+float64(dot.ID()))
		}
		check(client.Update(now))
		server.Tick(now)
	}}
}

// playUntil ticks the server a hundred times a second, until a condition holds in the editor.
func (d *dotServer) playUntil(r *rig, what string, holds func() bool) {
	r.t.Helper()
	r.until(what, func() bool {
		d.tick()
		time.Sleep(10 * time.Millisecond)
		return holds()
	})
}

// fillIn types over the boxes of the top dialog, in their order.
func (r *rig) fillIn(texts ...string) {
	for i, text := range texts {
		shown[*parts.Box](r)[i].SetText(text)
	}
}

func (r *rig) says(words string) bool {
	return slices.ContainsFunc(shown[*parts.Paragraph](r), func(p *parts.Paragraph) bool { return strings.Contains(p.String(), words) })
}

func (r *rig) statusDraws(text string) bool { return draws(r.views.Status().(*surface.Surface), text) }

func TestAServerIsAttachedToTunedOnAndSaved(t *testing.T) {
	server, r := newDotServer(t, capture.InspectOptions{}), opened(t, dots)
	for range 20 {
		server.tick()
	}
	r.menu("Attach to Server…")
	r.enter(server.Addr().String())
	server.playUntil(r, "the server is measured", func() bool {
		return r.showsServer() && r.server.Length() > 8*time.Second && r.statusDraws("live") && r.statusDraws("client1")
	})
	r.pick("Go to…", "Dot.count")
	r.untilMeasured("count")

	r.menu("Tune…")
	r.tap("Accept")
	r.wantWords("of the server at " + server.Addr().String())
	r.wantSound()
	if r.text() == dots {
		t.Error("accepting changed nothing")
	}

	r.menu("Save Capture…")
	r.press(fyne.KeyReturn)
	r.until("it is saved", func() bool { return strings.HasPrefix(r.status.text.Text, "Saved") })
	temporary := r.server.Path
	r.menu("Detach")
	r.until("it has detached", func() bool { return strings.HasPrefix(r.status.text.Text, "Detached") && !r.statusDraws("live") })
	if !r.showsServer() || r.dialogs.Busy() {
		t.Error("what the server sent is no longer shown")
	}

	r.openAny(r.path("playtest.capture"))
	r.tap("Add as Scenario")
	r.wantSound()
	r.wantText("playtest: {capture: ")
	r.until("the scenario runs", func() bool { return r.views.Scenario() == "playtest" && r.statusDraws("simulating") })
	r.choose("Links", "replaced")
	r.fill("Loss", "5%")
	r.wantText("file: ", "link: {latency: 0ms, loss: 5%}")
	r.choose("Links", "as captured")
	if strings.Contains(r.text(), "link") {
		t.Errorf("the link is still replaced:\n%s", r.text())
	}
	r.menu("Back to the Server")
	if !r.showsServer() {
		t.Error("there is no way back to the server")
	}

	r.menu("Save")
	r.pick("New…", "empty")
	if _, err := os.Stat(temporary); err == nil || r.server != nil {
		t.Error("the stream's file outlives its design")
	}
}

func TestAttachingNeedsTheTokenAndOffersTheServersSchema(t *testing.T) {
	site := httptest.NewTLSServer(nil) // for its certificate
	site.Close()
	server := newDotServer(t, capture.InspectOptions{TLS: &tls.Config{Certificates: site.TLS.Certificates}, Token: "open sesame"})
	r := newRig(t)
	r.Start("")
	r.writeFile("server.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: site.Certificate().Raw})))
	r.menu("Attach to Server…")
	address := server.Addr().String()
	for complaint, texts := range map[string][]string{
		"a host and a port":  {"localhost", "", "", ""},
		"one side uses TLS":  {address, "", "open sesame", ""},
		"the token is wrong": {address, "", "guess", r.path("server.pem")},
	} {
		r.fillIn(texts...)
		r.tap("Attach")
		r.until("it says "+complaint, func() bool { return r.says(complaint) })
	}
	r.fillIn(address, "", "open sesame", r.path("server.pem"))
	r.tap("Attach")
	server.playUntil(r, "it is attached", func() bool { return r.showsServer() && r.statusDraws("live") })
	r.wantText("name: dots")
	if strings.Contains(r.text(), "scenarios") {
		t.Errorf("the design names the temporary file:\n%s", r.text())
	}

	server.Close()
	r.until("it has noticed the end", func() bool { return strings.HasPrefix(r.status.text.Text, "Detached") })
}

func TestACaptureOpensWithItsOwnSchema(t *testing.T) {
	r := newRig(t)
	s, err := schema.Parse("dots.yaml", []byte(dots))
	if err != nil {
		t.Fatal(err)
	}
	var file strings.Builder
	run, err := loopback.Start(s, loopback.Options{Capture: &file})
	if err != nil || run.Finish(t.Context()) != nil {
		t.Fatal(err, run.Err())
	}
	r.writeFile("night.bin", file.String())
	r.Start(r.path("night.bin"))
	r.wantSound()
	r.wantText("name: dots", "night.bin")
	r.until("it replays exactly", func() bool { return r.statusDraws("exact") })

	r.writeFile("torn.capture", file.String()[:30]+"?"+file.String()[31:])
	r.openAny(r.path("torn.capture"))
	r.wantWords("torn.capture is damaged")
}

func TestATraceIsImportedWithACorrectedGuess(t *testing.T) {
	r := opened(t, game)
	csv := "t,car,x,y,z,fuel\n"
	for row := range 40 {
		csv += fmt.Sprintf("%d,%c,%.2f,1.5,%.2f,%d\n", row/2*50, 'a'+row%2, float64(row)*1.25, float64(row)*-0.75, 90-row)
	}
	r.writeFile("lap.csv", csv)
	r.menu("Import Trace…")
	r.enter("lap.csv")
	r.until("the file is read", func() bool { return r.says("2 objects for 1.00 s") })
	columns := shown[*surface.Surface](r)[0]
	if !draws(columns, "position.x") || !draws(columns, "0.00  1.25") {
		t.Errorf("the columns show %v", columns.Labels())
	}

	pickers := shown[*parts.Choice](r)
	pickers[slices.IndexFunc(pickers, func(c *parts.Choice) bool { return slices.Contains(c.Options, "us") })].SetSelected("s")
	r.until("the time is in seconds", func() bool { return r.says("2 objects for 951 s") })
	pickers[0].SetSelected("(none)")
	pickers[3].SetSelected("car")
	pickers[slices.IndexFunc(pickers, func(c *parts.Choice) bool { return slices.Contains(c.Options, "us") })].SetSelected("(guess)")
	pickers[slices.IndexFunc(pickers, func(c *parts.Choice) bool { return slices.Equal(c.Options, []string{"(guess)", "z", "y"}) })].SetSelected("y")
	r.fillIn("fast")
	r.until("it complains", func() bool { return r.says(`"fast" is not a frame rate`) })
	r.fillIn("20")
	r.until("the file is read again", func() bool { return r.button("Import") != nil })
	r.Window.Canvas().Focus(columns)
	r.press(fyne.KeyEnd)
	r.press(fyne.KeyReturn)
	r.until("the fuel is left out", func() bool { return draws(columns, "left out, as asked") })

	r.tap("Import")
	r.wantSound()
	r.wantText("up: y", "time: null", "frame_rate: 20", "id: car")
	r.pick("Go to…", "Body.position")
	r.untilMeasured("position")
	r.menu("Save")
	r.enter(r.path("lap.yaml"))
	if saved := r.readFile("lap.yaml"); !strings.Contains(saved, "file: lap.csv") || strings.Contains(saved, "fuel") {
		t.Errorf("saved\n%s", saved)
	}
}
