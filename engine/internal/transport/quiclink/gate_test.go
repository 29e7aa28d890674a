package quiclink

import (
	"testing"
	"testing/synctest"

	"github.com/quic-go/quic-go/qlog"

	"github.com/repwright/repwright/engine/internal/transport"
)

func TestALostMTUProbeIsNotCongestion(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := newGate()
		g.RecordEvent(qlog.PacketLost{IsMTUProbePacket: true})
		if g.stale() != transport.Stale {
			t.Errorf("after a lost probe, a packet may wait %v", g.stale())
		}
		g.RecordEvent(qlog.PacketLost{})
		if g.stale() != staleUnderLoss {
			t.Errorf("after a lost packet, a packet may wait %v", g.stale())
		}
	})
}
