package guarantees_test

import (
	"slices"
	"testing"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/schema"
)

// FuzzPackets splices bytes into the packets of a live connection, so that they get past the header.
func FuzzPackets(f *testing.F) {
	f.Add(true, uint8(9), uint8(4), []byte{0xff, 0x13, 0x77})
	f.Add(false, uint8(5), uint8(5), []byte{0, 0, 0, 0, 0, 0, 0, 0, 1})
	f.Add(true, uint8(0), uint8(0), []byte{7, 0, 1, 1, 0, 0, 0, 0, 0})
	s := busySchema(f)
	f.Fuzz(func(t *testing.T, down bool, tick, at uint8, splice []byte) {
		g, p, play := busy(t, s)
		lane := p.Up
		if down {
			lane = p.Down
		}
		lane.Drop = func(packet []byte) bool {
			if g.Server.NextTick() != engine.Tick(tick%20) {
				return false
			}
			keep := min(int(at), len(packet))
			lane.Later(slices.Concat(packet[:keep], splice, packet[min(keep+len(splice), len(packet)):]))
			return true
		}
		bystander := g.join()
		for range 30 {
			if p.Conn.Err() == nil {
				play()
			}
		}
		check(bystander.Conn.Err())
		check(bystander.Client.Err())
	})
}

// pausedGame is a busy game in which each side is waiting for the other's next packet.
type pausedGame struct {
	*game[talker]
	player   *player[talker]
	down, up []byte // the packets that were held back
}

func pause(t testing.TB, s *schema.Schema) *pausedGame {
	g, p, play := busy(t, s)
	p.Impair(0, 0, 0)
	play()
	play()
	paused := &pausedGame{game: g, player: p}
	p.Down.Drop = func(packet []byte) bool { paused.down = slices.Clone(packet); return true }
	p.Up.Drop = func(packet []byte) bool { paused.up = slices.Clone(packet); return true }
	play()
	p.Down.Drop, p.Up.Drop = nil, nil
	return paused
}

// offer gives one side a packet, and reports whether it ignored or refused that.
func (g *pausedGame) offer(down bool, packet []byte) (rejected bool) {
	rejections := func(s engine.LinkStats) int64 { return s.PacketsIgnored + s.PacketsMalformed }
	p := g.player
	if down {
		before := rejections(p.Client.Stats())
		p.Down.Inject(packet)
		return p.Client.Receive(g.Now()) == nil && rejections(p.Client.Stats()) > before
	}
	before := rejections(p.Conn.Stats())
	p.Up.Inject(packet)
	g.Server.Receive(g.Now())
	return p.Conn.Err() == nil && rejections(p.Conn.Stats()) > before
}

// FuzzOnePacket is much faster than FuzzPackets. A rejected packet changes nothing, so one game serves many runs.
func FuzzOnePacket(f *testing.F) {
	s := busySchema(f)
	first := pause(f, s)
	f.Add(true, first.down)
	f.Add(false, first.up)
	if first.offer(false, first.up) || first.offer(true, first.down) {
		f.Fatal("the game's own packets were rejected")
	}
	var g *pausedGame
	f.Fuzz(func(t *testing.T, down bool, packet []byte) {
		if g == nil {
			g = pause(t, s)
		}
		if !g.offer(down, packet) {
			g.Step(1)
			g = nil
		}
	})
}
