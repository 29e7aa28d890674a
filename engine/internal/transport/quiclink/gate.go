package quiclink

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/quic-go/quic-go/qlog"
	"github.com/quic-go/quic-go/qlogwriter"

	"github.com/repwright/repwright/engine/internal/transport"
)

const (
	// maxQueued is how many datagrams may wait inside quic-go, which would take 32 and never drops one.
	maxQueued = 2
	// staleUnderLoss is how long a packet may wait for the congestion window, for lossMemory after a loss.
	// Without loss the window is still growing, and is worth waiting for.
	staleUnderLoss = 100 * time.Millisecond
	lossMemory     = 2 * time.Second
	// outageTimeouts is how many of QUIC's probe timeouts in a row mean that the path is down.
	outageTimeouts = 2
	// probeEvery is the pause between datagrams on a path that is down.
	probeEvery = 250 * time.Millisecond
)

// A gate holds packets back while quic-go could not send them. It learns that from the connection's trace,
// which is the only place where quic-go tells.
//
// It also gets a connection through an outage. Full packets would fill the congestion window, and QUIC would
// then try again at intervals that double, so that 7 s of outage became 14 of silence. Small probes leave the
// window open, and the first that arrives ends the silence.
type gate struct {
	queued   atomic.Int64 // datagrams that quic-go has taken and not sent
	down     atomic.Bool
	lastLoss atomic.Int64 // as a time.Duration since start
	start    time.Time
	changed  chan struct{} // holds a token when queued or down has changed

	nextProbe time.Time
}

func newGate() *gate {
	g := &gate{start: time.Now(), changed: make(chan struct{}, 1)}
	g.lastLoss.Store(int64(-lossMemory))
	return g
}

// An opening is why await returned.
type opening uint8

const (
	packetsMayPass opening = iota
	probeDue
)

// await blocks until something may be sent. Once ctx has ended it lets everything pass.
func (g *gate) await(ctx context.Context) opening {
	for {
		var probe <-chan time.Time
		if g.queued.Load() < maxQueued {
			if !g.down.Load() {
				return packetsMayPass
			}
			probe = time.After(time.Until(g.nextProbe))
		}
		select {
		case <-ctx.Done():
			return packetsMayPass
		case <-probe:
			g.nextProbe = time.Now().Add(probeEvery)
			return probeDue
		case <-g.changed:
		}
	}
}

// stale returns the age at which a packet that has waited is dropped.
func (g *gate) stale() time.Duration {
	if time.Since(g.start)-time.Duration(g.lastLoss.Load()) < lossMemory {
		return staleUnderLoss
	}
	return transport.Stale
}

// RecordEvent implements qlogwriter.Recorder.
func (g *gate) RecordEvent(event qlogwriter.Event) {
	switch e := event.(type) {
	case qlog.PacketSent:
		for _, f := range e.Frames {
			_, isDatagram := f.Frame.(*qlog.DatagramFrame)
			if isDatagram {
				g.queued.Add(-1)
			}
		}
	case qlog.DatagramDropped:
		if e.Direction == qlog.DirectionSending {
			g.queued.Add(-1)
		}
	case qlog.PTOCountUpdated:
		g.down.Store(e.PTOCount >= outageTimeouts)
	case qlog.PacketLost:
		if e.IsMTUProbePacket { // it was too large for the path, which says nothing of congestion
			return
		}
		g.lastLoss.Store(int64(time.Since(g.start)))
	default:
		return
	}
	select {
	case g.changed <- struct{}{}:
	default:
	}
}

// AddProducer implements qlogwriter.Trace.
func (g *gate) AddProducer() qlogwriter.Recorder { return g }

// Close implements qlogwriter.Recorder.
func (g *gate) Close() error { return nil }
