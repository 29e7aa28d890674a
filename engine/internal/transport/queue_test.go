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
	q := newQueue()
	q.push([]byte("lent"), time.Time{})
	lent, _ := q.pop()
	for i := range 3 * queueLength {
		q.push(fmt.Append(nil, i), time.Time{})
	}
	q.end(io.EOF)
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
	q, packet := newQueue(), make([]byte, 1000)
	round := func() {
		q.push(packet, time.Time{})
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
func (c slowCarrier) Release()                { close(c.written) }

func TestPacketsThatWaitedTooLongAreNotWritten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		carrier := slowCarrier{make(chan string, 3)}
		link := NewLink(nil, carrier)
		link.Send([]byte("first"))
		link.Send([]byte("stale"))
		time.Sleep(Stale)
		link.Send([]byte("fresh"))
		link.Close()
		var written []string
		for packet := range carrier.written {
			written = append(written, packet)
		}
		if !slices.Equal(written, []string{"first", "fresh"}) {
			t.Errorf("wrote %q", written)
		}
	})
}
