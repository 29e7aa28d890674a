package loopback_test

import (
	"testing"

	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback"
)

func TestALinkMayDifferUpAndDown(t *testing.T) {
	source := design(`duration: 3s, clients: [{name: c, link: {latency: 100ms, up: {latency: 400ms}}}],
		objects: [{name: b, class: Box, drive: {n: tick}}],
		events: [{at: 1s, client: c, link: {down: {loss: 100%}}}, {at: 2s, client: c, link: {latency: 200ms, loss: 0%}}]`)
	type fate struct {
		delay unit.Tick
		lost  bool
	}
	want := map[bool][3]fate{ // by Packet.Up, and by second
		false: {{delay: 1}, {lost: true}, {delay: 2}},
		true:  {{delay: 4}, {delay: 4}, {delay: 2}},
	}
	r, judged := startUnwatched(t, load(t, source, ""), loopback.Options{}), map[bool]int{}
	r.stage.Observe(stage.Observer{Packet: func(p *stage.Packet) {
		if p.Tick == 0 || p.Settling {
			return
		}
		judged[p.Up]++
		got := fate{delay: max(p.Arrives-p.Tick, 0), lost: p.Lost}
		if got != want[p.Up][p.Tick/10] {
			t.Errorf("tick %d, up %v: %+v", p.Tick, p.Up, got)
		}
	}})
	r.finish()
	if judged[true] < 10 || judged[false] < 10 {
		t.Errorf("packets judged: %v", judged)
	}
}
