package link_test

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback/internal/dice"
	"github.com/repwright/repwright/loopback/internal/link"
)

const (
	ticks = 20_000
	ms    = time.Millisecond
)

type arrival struct{ sent, tick unit.Tick }

// play sends one packet a tick at 50 Hz.
func play(conditions model.Link) (fates []stage.Fate, arrivals []arrival) {
	path := link.NewPath(50, dice.New(1, "test"))
	for tick := range unit.Tick(ticks + 100) {
		if tick < ticks {
			fates = append(fates, path.Send(tick, binary.LittleEndian.AppendUint32(nil, uint32(tick)), conditions))
		}
		path.Deliver(tick, func(packet []byte) {
			arrivals = append(arrivals, arrival{unit.Tick(binary.LittleEndian.Uint32(packet)), tick})
		})
	}
	return fates, arrivals
}

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if math.Abs(got-want) > 0.1*want {
		t.Errorf("%s is %g, want about %g", what, got, want)
	}
}

func TestLatencyRoundsUpToTicksAndNoFurther(t *testing.T) {
	for latency, want := range map[time.Duration]unit.Tick{0: 0, 1: 1, 39 * ms: 2, 40 * ms: 2, 40*ms + 1: 3} {
		fates, arrivals := play(model.Link{Latency: latency})
		for i, a := range arrivals {
			if a.tick-a.sent != want || fates[i].Arrives != a.tick {
				t.Fatalf("latency %v: %+v, foretold %+v; want a delay of %d", latency, a, fates[i], want)
			}
		}
	}
}

func TestJitterIsUniformWithinPlusAndMinus(t *testing.T) {
	_, arrivals := play(model.Link{Latency: 100 * ms, Jitter: 40 * ms})
	delays := map[unit.Tick]float64{}
	for _, a := range arrivals {
		delays[a.tick-a.sent]++
	}
	for delay := unit.Tick(4); delay <= 7; delay++ {
		near(t, "a delay's share", delays[delay]/ticks, 0.25)
	}
	if len(delays) != 4 {
		t.Errorf("the delays are %v", delays)
	}
}

func TestPacketsOfOneTickStayInOrderUnderJitter(t *testing.T) {
	path := link.NewPath(50, dice.New(1, "test"))
	for i := range byte(100) {
		path.Send(0, []byte{i}, model.Link{Latency: 100 * ms, Jitter: 90 * ms})
	}
	var got []byte
	path.Deliver(10, func(packet []byte) { got = append(got, packet...) })
	if len(got) != 100 || !slices.IsSorted(got) {
		t.Errorf("they arrived as %v", got)
	}
}

func TestLossKeepsItsShareAndItsMeanRun(t *testing.T) {
	for _, c := range []struct{ loss, burst, run float64 }{{0.2, 0, 1.25}, {0.2, 4, 4}, {0.1, 1, 1}, {0.9, 2, 9}, {1, 3, ticks}} {
		fates, arrivals := play(model.Link{Loss: c.loss, Burst: c.burst})
		var lost, runs float64
		for i, fate := range fates {
			if fate.Lost {
				if lost++; i == 0 || !fates[i-1].Lost {
					runs++
				}
			}
		}
		near(t, "the share lost", lost/ticks, c.loss)
		near(t, "the mean run", lost/runs, c.run)
		if len(arrivals) != ticks-int(lost) {
			t.Errorf("%+v: %d arrived and %g were lost", c, len(arrivals), lost)
		}
	}
}

func TestDuplicatesArriveTwice(t *testing.T) {
	_, arrivals := play(model.Link{Duplicate: 0.1})
	near(t, "the share of duplicates", float64(len(arrivals)-ticks)/ticks, 0.1)
}

func TestAReorderedPacketIsOvertaken(t *testing.T) {
	_, arrivals := play(model.Link{Reorder: 0.05})
	newest, late := unit.Tick(0), 0.0
	for _, a := range arrivals {
		if newest = max(newest, a.sent); a.sent < newest {
			late++
		}
	}
	near(t, "the share overtaken", late/ticks, 0.05)
}

func TestPacketJitterReordersThePacketsOfOneTick(t *testing.T) {
	path := link.NewPath(50, dice.New(1, "path"))
	for i := range byte(20) {
		path.Send(0, []byte{i}, model.Link{Latency: 100 * ms, PacketJitter: 10 * ms})
	}
	var order []byte
	path.Deliver(6, func(packet []byte) { order = append(order, packet[0]) })
	if len(order) != 20 || slices.IsSorted(order) {
		t.Errorf("they arrived as %v", order)
	}
}
