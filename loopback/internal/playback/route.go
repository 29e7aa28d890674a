package playback

import (
	"slices"

	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback/internal/dice"
	"github.com/repwright/repwright/loopback/internal/scene"
)

// Route is one direction of a captured client's link. It keeps packets in order: the server counts one that was
// overtaken as lost, so the history has it as that.
type Route struct {
	player *Player
	place  *scene.Place
	up     bool
	luck   *dice.Stream

	tick   unit.Tick // of the last data packet
	count  int       // of data packets on that tick
	flying []flight
}

type flight struct {
	arrives unit.Tick
	data    []byte
}

// NewRoute returns an empty route.
func (p *Player) NewRoute(place *scene.Place, up bool) *Route {
	return &Route{player: p, place: place, up: up, luck: p.Luck("captured link", place.Name), tick: -1}
}

// Open reports whether packets take this route, and not a link that the user has set.
func (r *Route) Open() bool {
	s := r.player.seats[r.place]
	return s.line != nil && !s.ownLink
}

// Send decides a packet's fate and puts a copy on its way. Handshakes and goodbyes arrive at once, since the
// capture says when the client joined and left.
func (r *Route) Send(now unit.Tick, packet []byte) stage.Fate {
	p, arrives := r.player, now
	history, captured := &p.seats[r.place].line.history, p.capturedTick(now)
	switch {
	case p.Side.IsControl(packet):
	case r.up && captured < p.source.end() && history.losesUp(captured):
		return stage.Fate{Lost: true}
	case r.up:
		arrives = max(p.runTick(history.heard(captured)), now+1)
	case r.loses(history, now):
		return stage.Fate{Lost: true}
	default:
		arrives += p.Rate.First(p.source.rate.Time(history.down))
	}
	last := len(r.flying) - 1
	if last >= 0 {
		arrives = max(arrives, r.flying[last].arrives)
	}
	r.flying = append(r.flying, flight{arrives, slices.Clone(packet)})
	return stage.Fate{Arrives: arrives}
}

func (r *Route) loses(h *history, now unit.Tick) bool {
	p := r.player
	if now != r.tick {
		r.tick, r.count = now, 0
		r.luck.Turn(uint64(now))
	}
	captured := p.capturedTick(now)
	lost, known := h.lost(captured, r.count)
	r.count++
	switch {
	case known:
		return lost
	case captured >= p.source.end():
		return false // so that the run can settle
	case !h.knows(captured) && !p.source.follow && p.readUntil < p.source.End:
		return true // the server heard nothing for longestFate
	}
	return !p.exact && r.luck.Float() < h.loss // the captured server sent nothing on this tick
}

// Deliver hands over the packets that have arrived by a tick.
func (r *Route) Deliver(now unit.Tick, to func(packet []byte)) {
	for len(r.flying) > 0 && r.flying[0].arrives <= now {
		to(r.flying[0].data)
		r.flying[0], r.flying = flight{}, r.flying[1:]
	}
}
