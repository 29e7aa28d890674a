package channel

import (
	"errors"
	"io"
	"os"
	"slices"
	"time"

	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// Link is engine.Link.
type Link interface {
	Send(packet []byte)
	Receive() ([]byte, error)
	Close() error
}

// Recorded marks, by being embedded in it, a Link that plays a recording.
type Recorded struct {
	Design *model.Design // of the client that made the recording
}

func (r Recorded) recorded() *model.Design { return r.Design }

// RecordedDesign returns the design of the recording that a link plays, or nil for any other link.
func RecordedDesign(link Link) *model.Design {
	player, plays := link.(interface{ recorded() *model.Design })
	if !plays {
		return nil
	}
	return player.recorded()
}

// Keepalive is the longest that a connected peer stays quiet.
const Keepalive = 250 * time.Millisecond

// ReadLimit returns the most packets that a server reads from one client at a time, so that no client can slow
// the others' ticks.
func ReadLimit(tickRate int) int { return max(64, 1000/tickRate) }

// goodbyes is how often a goodbye is sent, since nothing acknowledges it.
const goodbyes = 3

// malformedRun is how many bad packets in a row end a connection. A single one is only refused.
const malformedRun = 16

// Port joins a Channel to its link.
type Port struct {
	Channel
	Link     Link
	Protocol *wire.Protocol
	Hooks    *trace.Hooks // nil when nobody is watching
	Heard    time.Duration
	OnCall   func(trace.CallEvent) // nil when nobody is watching

	inbox     [][]byte // its buffers are kept
	malformed int      // in a row
}

// Serve makes the port a server's end of a connection that speaks that protocol.
func (p *Port) Serve(protocol *wire.Protocol) {
	p.Protocol, p.WritesShort, p.rosters.chained = protocol, protocol.Number >= wire.Second, protocol.ChainsAll
}

// Detail returns how much the hooks want of each packet.
func (p *Port) Detail() trace.Detail {
	if p.Hooks == nil {
		return trace.Off
	}
	return p.Hooks.Detail
}

// Poll reads up to most packets. It returns them in the order to apply them, valid until the next Poll: data
// packets by sequence, so that those reordered within a frame all count, and then control packets. The End is
// set once the link has ended.
func (p *Port) Poll(most int) (packets [][]byte, end *wire.End) {
	count := 0
	for ; count < most; count++ {
		packet, err := p.Link.Receive()
		if p.Tap != nil {
			p.Tap.Received(packet, err)
		}
		if errors.Is(err, io.EOF) {
			end = wire.Ended(wire.Closed, "the peer closed the link")
		} else if errors.Is(err, os.ErrDeadlineExceeded) {
			end = wire.Ended(wire.Timeout, "%v", err)
		} else if err != nil {
			end = wire.Ended(wire.Link, "%v", err)
		}
		if packet == nil || err != nil {
			break
		}
		p.Stats.PacketsReceived++
		p.Stats.BytesReceived += int64(len(packet))
		if count == len(p.inbox) {
			p.inbox = append(p.inbox, nil)
		}
		p.inbox[count] = append(p.inbox[count][:0], packet[:min(len(packet), unit.MaxPacket+1)]...)
	}
	p.Sort(p.inbox[:count])
	return p.inbox[:count], end
}

// Sort puts packets in the order that Poll gives them.
func (p *Port) Sort(packets [][]byte) {
	if len(packets) > 1 {
		slices.SortStableFunc(packets, func(a, b []byte) int { return p.order(a) - p.order(b) })
	}
}

func (p *Port) order(packet []byte) int {
	if len(packet) < 2 || wire.IsControl(packet) {
		return Window + 1
	}
	return p.Ahead(packet)
}

var errSize = errors.New("it is not of a packet's size")

// Admit reports whether a data packet is worth reading. The End is as for Refuse.
func (p *Port) Admit(packet []byte) (bool, *wire.End) {
	if len(packet) < 2 || len(packet) > unit.MaxPacket {
		return false, p.Refuse(errSize)
	}
	if p.Ahead(packet) == 0 {
		p.Stats.PacketsIgnored++
		return false, nil
	}
	return true, nil
}

// Refuse counts a malformed packet. It returns an End when the peer sends nothing else.
func (p *Port) Refuse(cause error) *wire.End {
	p.Stats.PacketsMalformed++
	p.malformed++
	if p.malformed < malformedRun {
		return nil
	}
	return wire.Ended(wire.Violation, "%d malformed packets in a row; of the last, %v", malformedRun, cause)
}

// Accept is Channel.Accept, and notes that the peer is alive.
func (p *Port) Accept(h Header, now time.Duration, fates Fates) {
	p.Heard, p.malformed = now, 0
	p.Channel.Accept(h, now, fates)
}

// SendControl sends a control packet.
func (p *Port) SendControl(packet []byte, tick unit.Tick) {
	var spans []trace.Span
	if p.Detail() != trace.Off {
		spans = []trace.Span{{Bits: unit.Bits(len(packet)) * 8, Label: trace.Handshake}}
	}
	p.send(trace.Packet{Tick: tick, Data: packet, Spans: spans})
}

// SayGoodbye tells the peer why the connection ends.
func (p *Port) SayGoodbye(end *wire.End, tick unit.Tick) {
	packet := wire.Goodbye(end)
	for range goodbyes {
		p.SendControl(packet, tick)
	}
}

func (p *Port) send(packet trace.Packet) {
	p.Stats.PacketsSent++
	p.Stats.BytesSent += int64(len(packet.Data))
	if p.Hooks != nil && p.Hooks.Packet != nil {
		p.Hooks.Packet(packet)
	}
	if p.Tap != nil {
		p.Tap.Sent(packet.Data)
	}
	p.Link.Send(packet.Data)
}
