package link

import (
	"slices"
	"sort"
	"time"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback/internal/dice"
)

// Path is one direction of an impaired link.
type Path struct {
	rate unit.TickRate
	luck *dice.Stream

	tick   unit.Tick // of the last packet sent; -1 before the first
	jitter float64   // in [-1, 1), shared by that tick's packets, which leave as one burst
	losing bool      // the last packet was lost

	flying []flight // in order of arrival
	spare  [][]byte
}

type flight struct {
	arrives time.Duration
	data    []byte
}

// NewPath returns an empty path that draws its packets' fates from luck.
func NewPath(rate unit.TickRate, luck *dice.Stream) *Path {
	return &Path{rate: rate, luck: luck, tick: -1}
}

// Send decides a packet's fate and puts a copy on its way.
func (p *Path) Send(now unit.Tick, packet []byte, link model.Link) stage.Fate {
	if now != p.tick {
		// A page a tick: a design that sends more or fewer packets still meets the same bad moments.
		p.luck.Turn(uint64(now))
		p.tick, p.jitter = now, p.luck.Between(-1, 1)
	}
	loss, duplicate, reorder, late := p.luck.Float(), p.luck.Float(), p.luck.Float(), p.luck.Float()
	p.losing = loss < lossChance(link, p.losing)
	if p.losing {
		return stage.Fate{Lost: true}
	}

	fate := stage.Fate{Duplicated: duplicate < link.Duplicate, Reordered: reorder < link.Reorder}
	period := float64(p.rate.Time(1))
	delay := link.Latency + time.Duration(p.jitter*float64(link.Jitter))
	if link.PacketJitter > 0 { // drawn only then, so that other links keep the luck that they always had
		delay += time.Duration(p.luck.Between(-1, 1) * float64(link.PacketJitter))
	}
	arrives := p.rate.Time(now) + max(0, delay)
	if fate.Reordered {
		arrives += 2*(link.Jitter+link.PacketJitter) + time.Duration((1.5+late)*period)
	}
	p.launch(packet, arrives)
	if fate.Duplicated {
		p.launch(packet, arrives+time.Duration(2*late*period))
	}
	fate.Arrives = p.rate.First(arrives)
	return fate
}

// lossChance is a two-state Gilbert model, in which runs of losses have the mean length link.Burst and make
// up the share link.Loss. Where a share is too high for runs so short, the share wins.
func lossChance(link model.Link, losing bool) float64 {
	if link.Burst == 0 || link.Loss <= 0 || link.Loss >= 1 {
		return link.Loss
	}
	odds := link.Loss / (1 - link.Loss)
	run := max(link.Burst, odds, 1)
	if losing {
		return 1 - 1/run
	}
	return odds / run
}

func (p *Path) launch(packet []byte, arrives time.Duration) {
	var buffer []byte
	last := len(p.spare) - 1
	if last >= 0 {
		buffer, p.spare = p.spare[last], p.spare[:last]
	}
	at := sort.Search(len(p.flying), func(i int) bool { return p.flying[i].arrives > arrives })
	p.flying = slices.Insert(p.flying, at, flight{arrives, append(buffer[:0], packet...)})
}

// Deliver hands over the packets that have arrived by a tick, in order. A packet is valid during the call.
func (p *Path) Deliver(now unit.Tick, to func(packet []byte)) {
	due, count := p.rate.Time(now), 0
	for ; count < len(p.flying) && p.flying[count].arrives <= due; count++ {
		to(p.flying[count].data)
		p.spare = append(p.spare, p.flying[count].data)
	}
	p.flying = slices.Delete(p.flying, 0, count)
}
