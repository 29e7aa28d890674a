package preview_test

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/preview"
	"github.com/repwright/repwright/schema"
)

const liveDesign = `
format: 1
name: yard
tick_rate: 20
structs:
  Aim:
    fields:
      pitch: {type: angle, bits: 4}
      locked: bool
      range: {type: float, precision: 2, range: [0, 100], if: locked}
classes:
  Cart:
    relevance: {within: 50}
    fields:
      position: {type: vec2, range: [-100, 100], precision: 0.01}
      aim: Aim
      load: {type: int, range: [0, 10000]}
    calls:
      Honk: {to: server, reliable: true}
  Post:
    fields:
      position: {type: vec2, range: [-100, 100], precision: 0.01}
scenarios:
  work:
    duration: 8s
    clients:
      - {name: near, view: post, link: {latency: 100ms}}
      - {name: far, view: post, budget: 4kbit, link: {latency: 50ms, jitter: 20ms, loss: 10%}}
    objects:
      - {name: post, class: Post, set: {position: [0, 0]}}
      - {name: mine, class: Cart, owner: near, set: {position: [10, 0]}, drive: {position: "position + vec2(0, 0.2)"}}
      - name: cart
        class: Cart
        count: 12
        move: {kind: wander, speed: 3}
        drive: {aim.pitch: "rand(0, 360)", aim.range: "rand(0, 100)", load: "rand(0, 90)"}
    events:
      - {at: 1s, every: 1s, from: near, object: mine, call: Honk}
  rest: {duration: 1s, clients: [{name: near}]}
`

// live is a paused session.
type live struct {
	insight.Controls
	tb testing.TB
}

func startLive(tb testing.TB, focus insight.Focus) live {
	l := live{insight.Of(preview.NewSession(loopback.Extensions{}, func() {})), tb}
	tb.Cleanup(l.Close)
	l.Play(false)
	l.Watch(focus)
	return l
}

// liveSchema returns the design with pairs of old and new text replaced.
func liveSchema(tb testing.TB, edits ...string) *schema.Schema {
	tb.Helper()
	s, err := schema.Parse("yard.yaml", []byte(strings.NewReplacer(edits...).Replace(liveDesign)))
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

func (l live) load(edits ...string) *insight.Snapshot {
	l.Load(liveSchema(l.tb, edits...))
	return l.settled()
}

func (l live) settled() *insight.Snapshot {
	for !l.Idle() {
		time.Sleep(200 * time.Microsecond)
	}
	if problem := l.Snapshot().Problem; problem != "" {
		l.tb.Fatal(problem)
	}
	return l.Snapshot()
}

func (l live) at(tick unit.Tick) *insight.Snapshot {
	l.Seek(tick)
	return l.settled()
}

func packetBytes(s *insight.Snapshot) (all [][]byte) {
	for _, p := range s.Detail.Packets {
		all = append(all, p.Data)
	}
	return all
}

func TestLiveCostsAreThoseOfTheCommandLine(t *testing.T) {
	result, err := preview.Simulate(t.Context(), liveSchema(t), preview.SimOptions{})
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range result.Clients {
		now := startLive(t, insight.Focus{Client: want.Name}).load()
		bits := map[string]int64{}
		for depth, row := range now.Overall.All() {
			if depth == 2 && !row.Up && row.Bits > 0 {
				bits[row.Path] = int64(row.Bits)
			}
		}
		for name, n := range want.Bits {
			if n == 0 {
				bits[name] = 0
			}
		}
		if diff := cmp.Diff(want.Bits, bits); diff != "" {
			t.Errorf("%s: bits differ (-sim +live):\n%s", want.Name, diff)
		}
		timeline, wait := 0.0, 0.0
		for _, b := range now.Survey.Buckets {
			timeline += b.Total() * (b.To - b.From) * 1000 / 8
		}
		if len(now.Survey.Waits) > 0 {
			wait = 1000 * now.Survey.Waits[0].Seconds
		}
		for name, pair := range map[string][2]float64{
			"kbit/s": {now.Overall.Down.Kbps, want.KbpsDown}, "kbit/s up": {now.Overall.Up.Kbps, want.KbpsUp},
			"the timeline's bytes": {timeline, float64(want.BytesDown)}, "the longest wait": {wait, want.MaxWaitMS},
			"the peak": {now.Survey.Clients[i].Peak, want.PeakKbpsDown},
		} {
			if math.Abs(pair[0]-pair[1]) > 1e-3*pair[1] {
				t.Errorf("%s: %s is %v, and sim gives %v", want.Name, name, pair[0], pair[1])
			}
		}
		if now.Survey.Converged != result.Converged {
			t.Errorf("converged is %v, and sim gives %v", now.Survey.Converged, result.Converged)
		}
	}
}

func TestGoingBackShowsTheTickAsItFirstWas(t *testing.T) {
	l := startLive(t, insight.Focus{View: insight.PacketsView, Client: "far", Object: "cart3"})
	l.load()
	l.at(20)
	l.Change(insight.Change{Kind: insight.SetBudget, Client: "far", Budget: 6000})
	l.at(30)
	l.Change(insight.Change{Kind: insight.MoveView, Client: "far", Point: insight.Point{X: 30}})
	l.Change(insight.Change{Kind: insight.AddClient, Client: "far"})
	first := l.at(70)
	l.at(150)
	for _, udp := range []bool{false, true} {
		l.SetUDP(udp)
		again := l.at(70)
		if !cmp.Equal(packetBytes(first), packetBytes(again)) || len(packetBytes(first)) < 70 {
			t.Errorf("UDP %v: other packets were sent the second time", udp)
		}
		if diff := cmp.Diff(first.Detail.Why.Lines, again.Detail.Why.Lines); diff != "" {
			t.Errorf("UDP %v: another answer the second time:\n%s", udp, diff)
		}
	}
	if c := l.at(15).Detail; c.Client().Budget != 4000 || len(c.Clients) != 2 {
		t.Errorf("before the changes, the clients are %+v", c.Clients)
	}
}

func TestAnEditKeepsTheCursorAndComparesLikeForLike(t *testing.T) {
	l := startLive(t, insight.Focus{})
	l.load()
	l.at(50)
	l.Pin(true)
	if got := l.load("name: yard", "name: other").Overall.Comparison(); got != "costs the same" {
		t.Errorf("with only the name changed, it %s", got)
	}
	now := l.load("duration: 8s", "duration: 3s")
	if got := now.Overall; got.Comparison() != "costs the same" || got.To != 3 || now.Tick != 50 {
		t.Errorf("cut to 3 s, at tick %d, it %s up to %v s", now.Tick, got.Comparison(), got.To)
	}
	now = l.load("      load: {type: int, range: [0, 10000]}\n", "", `, load: "rand(0, 90)"`, "")
	if gone := now.Overall.Find("Cart", "load"); gone == nil || gone.Bits != 0 || gone.Before.Bits == 0 {
		t.Errorf("a deleted field's row is %+v", gone)
	}
	l.Watch(insight.Focus{Client: "far"})
	if now = l.load(); now.Baseline.Client != "far" || now.Overall.Comparison() != "costs the same" {
		t.Errorf("for another client, the baseline is %s's, and it %s", now.Baseline.Client, now.Overall.Comparison())
	}
	l.SetScenario("rest")
	if now = l.settled(); now.Pinned || now.Ticks != 20 || now.Tick != 0 {
		t.Errorf("in another scenario the state is %+v", now.State)
	}
}

func TestCostsCanFollowTheCursor(t *testing.T) {
	l := startLive(t, insight.Focus{Span: insight.AtCursor})
	l.load()
	var sum unit.Bits
	for tick := unit.Tick(7); tick < 60; tick += 20 {
		sum += l.at(tick).Costs.Down.Bits
	}
	l.Watch(insight.Focus{Span: insight.UpToCursor})
	if now := l.settled(); now.Costs.Down.Bits != sum || now.Costs.To != 3 || sum >= now.Overall.Down.Bits {
		t.Errorf("three seconds sum to %d bits, and up to %v s there are %d", sum, now.Costs.To, now.Costs.Down.Bits)
	}
}

func TestErrorIsMeasuredDownToMembersThatAreSent(t *testing.T) {
	costs := startLive(t, insight.Focus{}).load().Overall
	rows := map[string]*insight.Row{}
	for _, row := range costs.All() {
		rows[row.Path] = row
	}
	if pitch := rows["Cart.aim.pitch"]; !pitch.Degrees || pitch.Error.Worst > 11.25 || pitch.Error.Worst < 11 || pitch.Most > 12 {
		t.Errorf("an angle in steps of 22.5 degrees has %+v", pitch.Figures)
	}
	if withheld := rows["Cart.aim.range"]; withheld != nil && withheld.Error.Samples > 0 {
		t.Errorf("a member that is never sent has an error of %v", withheld.Error.Worst)
	}
	if mean := rows["Cart.aim.pitch"].Error.Mean(); math.Abs(mean-22.5/4) > 0.8 {
		t.Errorf("the mean error is %v, and a quarter of a step is %v", mean, 22.5/4)
	}
}

func TestStalenessAndDriftFollowTheLatency(t *testing.T) {
	l := startLive(t, insight.Focus{View: insight.WorldView, Object: "mine"})
	l.load()
	now := l.at(100)
	// Two ticks of latency, at 0.2 a tick.
	if q := now.Detail.Why.Quality; q.Stale != 0.1 || math.Abs(q.Drift-0.4) > 0.011 {
		t.Errorf("a moving object has %+v", q)
	}
	copies := now.World.Panes[0].Copies
	if post := copies[slices.IndexFunc(copies, func(c insight.Copy) bool { return c.Name == "post" })]; post.Quality != (insight.Quality{}) {
		t.Errorf("an object at rest has %+v", post.Quality)
	}
	if carts := now.Survey.Classes[0]; carts.StaleMS.Max != 100 {
		t.Errorf("over the run, carts have %+v", carts)
	}
	l.Change(insight.Change{Kind: insight.SetLoss, Client: "near", Link: model.Link{Loss: 1}})
	if q := l.at(140).Detail.Why.Quality; q.Stale != 2 {
		t.Errorf("two seconds into a blackout, it has %+v", q)
	}
}

func TestHintsNameTheirCause(t *testing.T) {
	const drive = `drive: {position: "position + vec2(0, 0.2)"}}`
	for name, c := range map[string]struct {
		client string
		edits  []string
		kind   insight.HintKind
		text   string // "" when there must be no such hint
	}{
		"clamped":          {"near", []string{"[0, 10000]", "[0, 50]"}, insight.Altered, "Cart.load was clamped"},
		"within range":     {"near", nil, insight.Altered, ""},
		"unused range":     {"near", nil, insight.UnusedRange, "Cart.load uses only 0 to 90 of [0, 10000]"},
		"used range":       {"near", []string{"[0, 10000]", "[0, 100]"}, insight.UnusedRange, ""},
		"over budget":      {"far", nil, insight.OverBudget, "far has more to receive"},
		"another's budget": {"near", nil, insight.OverBudget, "far has more to receive"},
		"long wait":        {"far", []string{"count: 12", "count: 60"}, insight.LongWait, "in far's queue"},
		"no wait":          {"near", []string{"budget: 4kbit", "budget: 64kbit"}, insight.LongWait, ""},
		"steady":           {"near", nil, insight.Flicker, ""},
		"flicker": {
			"far", []string{drive, `drive: {position: "vec2(50 + sin(time * 6), 0)"}}`}, insight.Flicker, "far loses mine to `within`",
		},
		"respawn": {
			"far", []string{drive, `drive: {position: "position + vec2(5, 0)"}, lifetime: 600ms, respawn: 200ms}`}, insight.Flicker, "",
		},
	} {
		t.Run(name, func(t *testing.T) {
			var found []string
			for _, h := range startLive(t, insight.Focus{Client: c.client}).load(c.edits...).Survey.Hints {
				if h.Kind == c.kind {
					found = append(found, h.Text)
				}
			}
			if all := strings.Join(found, "\n"); !strings.Contains(all, c.text) || (c.text == "") != (all == "") {
				t.Errorf("the hints are %q, want %q", found, c.text)
			}
		})
	}
}

func TestAPlayingRunStartsOverAndKeepsLiveChanges(t *testing.T) {
	l := startLive(t, insight.Focus{})
	l.load()
	l.at(150)
	l.Change(insight.Change{Kind: insight.SetBudget, Budget: 9000})
	l.Change(insight.Change{Kind: insight.SetBudget, Budget: 7000})
	l.settled()
	l.SetSpeed(8)
	l.Play(true)
	for l.Snapshot().Tick >= 150 {
		time.Sleep(time.Millisecond)
	}
	l.Play(false)
	now := l.at(0)
	if now.Changes != 1 || now.Detail.Clients[0].Budget != 7000 || now.Survey.Buckets[0].Budget != 7 {
		t.Errorf("in the second round there are %d changes, and the clients are %+v", now.Changes, now.Detail.Clients)
	}
}

func TestHistoryStaysBoundedInALongRun(t *testing.T) {
	l := startLive(t, insight.Focus{View: insight.PacketsView})
	l.load("duration: 8s", "duration: 10m", "count: 12", "count: 1")
	now := l.at(11000)
	if p, s := now.Detail.Packets, now.Survey; len(p) > 400 || len(s.Buckets) > 1200 || !s.Finished {
		t.Errorf("it shows %d packets and %d buckets", len(p), len(s.Buckets))
	}
}

func TestARecordingCostsWhatWasSent(t *testing.T) {
	var file bytes.Buffer
	result, err := preview.Simulate(t.Context(), liveSchema(t), preview.SimOptions{Record: &file})
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "yard.rec")
	l := startLive(t, insight.Focus{})
	for _, size := range []int{file.Len(), file.Len() / 2} {
		if err := os.WriteFile(path, file.Bytes()[:size], 0o600); err != nil {
			t.Fatal(err)
		}
		if err := l.OpenRecording(path); err != nil {
			t.Fatal(err)
		}
		got, want := int64(l.settled().Overall.Find("Cart", "aim").Bits), result.Clients[0].Bits["Cart.aim"]
		if whole := size == file.Len(); whole && got != want || !whole && (got == 0 || got >= want) {
			t.Errorf("%d of %d bytes hold %d bits of Cart.aim, and %d were sent", size, file.Len(), got, want)
		}
	}
}
