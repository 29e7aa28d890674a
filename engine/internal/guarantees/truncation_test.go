package guarantees_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/enginetest"
)

const letters = `
classes:
  Scroll:
    baseline: sent
    fields: {open: bool, text: {type: bytes, max: 2000, when: net.owner}}
    calls:
      Read: {to: all, args: {n: int}}
      Seal: {to: client, reliable: true, args: {n: int}}
      Sign: {to: server, reliable: true, args: {n: int}}
      Wave: {to: server, args: {n: int}}`

// exchange plays a connection from hello to goodbye, with every kind of block in it. Each packet is preceded by
// its first n bytes, for each n that cut returns true for. It returns all that either side sent and was told.
func exchange(t *testing.T, cut func(n int) bool) (packets [][]byte, told string) {
	g := newGame[scroll](t, "Scroll", letters)
	p := g.play(g.Dial(g.Schema, engine.ClientOptions{Token: []byte("token")})).listen("Read", "Seal")
	for _, name := range []string{"Sign", "Wave"} {
		check(g.class.Handle(name, func(n int) { p.note("%s %d", name, n) }))
	}
	p.Impair(1, 0, 0)
	var cuts [2]int64
	for way, lane := range []*enginetest.Lane{p.Down, p.Up} {
		lane.Keep = true
		lane.Drop = func(packet []byte) bool {
			for n := range packet {
				if cut(n) {
					lane.Later(packet[:n])
					cuts[way]++
				}
			}
			return false
		}
	}
	kept := g.class.Spawn(scroll{Text: make([]byte, 1100)}, engine.OwnedBy(p.Conn))
	brief := g.class.Spawn(scroll{})
	for tick := range 24 {
		switch brief.Edit().Open = tick%2 == 0; tick {
		case 8, 12, 13:
			check(brief.SetOwner([]engine.Owner{p.Conn, nil}[tick%2]))
		case 16:
			brief.Destroy()
		}
		check(kept.Call([]string{"Read", "Seal"}[tick%2], tick))
		if proxy := p.Find(kept.ID()); proxy != nil {
			check(proxy.Call([]string{"Sign", "Wave"}[tick%2], tick))
		}
		g.Step(1)
	}
	p.Up.Drop = nil
	g.Step(1)
	p.Conn.Close("the end")
	goodbyes := cuts[0]
	equal(t, "the packets that the server refused", p.Conn.Stats().PacketsMalformed, cuts[1])
	g.Step(2)
	if refused := p.Client.Stats().PacketsMalformed; refused < goodbyes {
		t.Errorf("the client refused %d packets of %d", refused, goodbyes)
	}
	return slices.Concat(p.Down.Sent, p.Up.Sent), strings.Join(p.log, "\n") + "\n" + p.Client.Err().Error()
}

func TestEveryTruncationOfAPacketIsRefusedAndChangesNothing(t *testing.T) {
	wantPackets, want := exchange(t, func(int) bool { return false })
	// Each run tries few enough lengths that the bad packets in a row do not end the connection.
	const stride = 100
	for first := range stride {
		packets, told := exchange(t, func(n int) bool { return n%stride == first })
		if told != want || !slices.EqualFunc(packets, wantPackets, bytes.Equal) {
			t.Fatalf("after cuts at byte %d the packets differ, or the game was told\n%s\nwant\n%s", first, told, want)
		}
	}
}
