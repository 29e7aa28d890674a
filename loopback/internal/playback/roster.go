package playback

import (
	"cmp"
	"fmt"
	"math"
	"strconv"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/inspect/journal"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback/internal/scene"
)

// maxPlaces bounds the clients in the part of a capture that is played.
const maxPlaces = 100_000

// roster gives each captured connection a place. Connections of one name share a place, one after the other.
type roster struct {
	read   int // of the file's roster
	stays  map[unit.ConnID]*stay
	byName map[string]*scene.Place
	latest map[*scene.Place]*stay
}

// stay is a connection's time on the captured server.
type stay struct {
	name, group string
	left        unit.Tick
	joined      bool
	wire        engine.Wire
	place       *scene.Place // nil if the stay is outside the part that is played
}

func newRoster() roster {
	return roster{stays: map[unit.ConnID]*stay{}, byName: map[string]*scene.Place{}, latest: map[*scene.Place]*stay{}}
}

func (r *roster) stay(conn unit.ConnID) *stay {
	if r.stays[conn] == nil {
		r.stays[conn] = &stay{left: math.MaxInt64}
	}
	return r.stays[conn]
}

// updateRoster adds the places of the clients that the file has gained.
func (p *Player) updateRoster() {
	roster := &p.roster
	records := p.source.Roster[roster.read:]
	roster.read += len(records)
	for _, r := range records { // a name may be given after the client has joined
		switch {
		case r.Kind == journal.ClientNamed && r.Conn != 0:
			s := roster.stay(r.Conn)
			s.name, s.group = r.Name, r.Group
		case r.Kind == journal.Left && r.Flag:
			roster.stay(r.Conn).left = r.Tick
		}
	}
	for _, r := range records {
		switch {
		case len(roster.byName) > maxPlaces:
			p.fail(fmt.Errorf("cannot play %s: the part that is played has more than %d clients", p.config.Path, maxPlaces))
			return
		case r.Kind == journal.ClientNamed && r.Conn == 0:
			p.placeNamed(r.Name, r.Group)
		case r.Kind == journal.Joined:
			p.roster.stay(r.Conn).wire = engine.Wire(r.Index)
			p.placeStay(r.Conn, r.Tick)
		}
	}
}

func (p *Player) placeStay(conn unit.ConnID, joined unit.Tick) {
	s := p.roster.stay(conn)
	first := !s.joined // each checkpoint repeats who has joined
	s.joined = true
	if !first || s.left < p.source.start || joined >= p.source.last() && !p.Live() {
		return
	}
	number := strconv.FormatUint(uint64(conn), 10)
	s.place = p.placeNamed(cmp.Or(s.name, "client"+number), s.group)
	earlier := p.roster.latest[s.place]
	if earlier != nil && earlier.left > joined {
		s.place = p.placeNamed(s.place.Name+"-"+number, s.group)
	}
	p.roster.latest[s.place] = s
}

func (p *Player) placeNamed(name, group string) *scene.Place {
	if p.roster.byName[name] == nil {
		place := p.AddPlace(stage.Client{Name: name, Group: cmp.Or(group, "clients"), Budget: p.source.Head.Server.Budget})
		place.Join = math.MaxInt64 // only the capture lets it in
		s := &seat{}
		if p.config.Link != nil {
			place.Link, s.ownLink = *p.config.Link, true
		}
		if p.config.Budget != nil {
			place.Budget, s.ownBudget = *p.config.Budget, true
		}
		p.roster.byName[name], p.seats[place] = place, s
	}
	return p.roster.byName[name]
}
