package transport

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestAFullQueueKeepsTheNewestPackets(t *testing.T) {
	q := NewQueue()
	q.pushAt([]byte("lent"), time.Time{})
	lent, _ := q.pop()
	for i := range 3 * queueLength {
		q.pushAt(fmt.Append(nil, i), time.Time{})
	}
	q.End(io.EOF)
	if string(lent.packet) != "lent" {
		t.Errorf("a packet in the reader's hands became %q", lent.packet)
	}
	for i := 2 * queueLength; i < 3*queueLength; i++ {
		if e, err := q.pop(); string(e.packet) != fmt.Sprint(i) {
			t.Fatalf("popped %q, %v; want %d", e.packet, err, i)
		}
	}
	if _, err := q.pop(); !errors.Is(err, io.EOF) {
		t.Errorf("the drained queue reports %v", err)
	}
}

func TestSteadyTrafficAllocatesNothing(t *testing.T) {
	q, packet := NewQueue(), make([]byte, 1000)
	round := func() {
		q.pushAt(packet, time.Time{})
		if e, _ := q.pop(); e.packet == nil {
			t.Fatal("the packet was lost")
		}
	}
	round()
	if allocs := testing.AllocsPerRun(100, round); allocs != 0 {
		t.Errorf("%v allocations a packet", allocs)
	}
}

// slowCarrier takes longer than Stale over each packet.
type slowCarrier struct{ written chan string }

func (c slowCarrier) Write(_ context.Context, packet []byte) error {
	c.written <- string(packet)
	time.Sleep(Stale + time.Millisecond)
	return nil
}
func (c slowCarrier) Goodbye(context.Context) {}
func (c slowCarrier) Release()                {}

func TestPacketsThatWaitedTooLongAreNotWritten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		carrier := slowCarrier{make(chan string, 4)}
		link := NewLink(nil, carrier)
		link.Send([]byte("first"))
		link.Send([]byte("stale"))
		time.Sleep(Stale + time.Microsecond)
		link.Send([]byte("fresh"))
		link.Send([]byte("last")) // waits longer than Stale too, but only after Close
		link.Close()
		time.Sleep(2 * Linger) // for the last write to return
		var written []string
		for range len(carrier.written) {
			written = append(written, <-carrier.written)
		}
		if !slices.Equal(written, []string{"first", "fresh", "last"}) {
			t.Errorf("wrote %q", written)
		}
	})
}
