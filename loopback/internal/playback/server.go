package playback

import (
	"maps"
	"slices"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/journal"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/schema"
)

// newServer makes the server, and decides whether the replay can be exact.
func (p *Player) newServer(s *schema.Schema, options engine.ServerOptions) (*engine.Server, error) {
	captured := p.source.Head.Server
	options.Budget, options.MaxPendingBytes = captured.Budget, captured.MaxPendingBytes
	p.Info.Reason = p.whyNotExact(model.Of(s))
	if p.Info.Reason == "" {
		server, err := engine.NewServer(s, p.exactOptions(options))
		if err != nil {
			return nil, err
		}
		if server.Fingerprint() == captured.Fingerprint {
			p.exact, p.Info.Exact = true, true
			return server, nil
		}
		p.Info.Reason = "the server's custom serializers are not those registered here"
	}

	options.Prioritizers = maps.Clone(options.Prioritizers)
	if options.Prioritizers == nil {
		options.Prioritizers = map[string]engine.Prioritizer{}
	}
	for _, name := range captured.Prioritizers {
		declared := model.Of(s).Prioritizer(name)
		standsIn := declared != nil && (declared.Kind != model.CustomPrioritizer || declared.Like != nil)
		if options.Prioritizers[name] == nil && !standsIn {
			options.Prioritizers[name] = p.score
		}
	}
	return engine.NewServer(s, options)
}

func (p *Player) whyNotExact(design *model.Design) string {
	records := p.checkpoint.Records
	pristine := len(records) > 0 && records[0].Kind == journal.Began && records[0].Flag
	switch {
	case !p.source.hasSchemaOf(design):
		return "the design differs from the server's"
	case p.source.start > p.source.First:
		return "it starts in the middle of the capture"
	case !pristine:
		return "the capture starts in mid-game"
	case p.config.Link != nil || p.config.Budget != nil:
		return "the scenario sets the clients' link or budget"
	case p.config.Wire != 0 && slices.ContainsFunc(p.source.Roster, p.joinedOnOtherWire):
		return "a client spoke another wire than the one that is asked for"
	case p.config.Follow:
		return "the capture is still being written"
	case p.config.Simulate:
		return "runs that are compared must all be played alike"
	}
	return ""
}

func (p *Player) joinedOnOtherWire(r journal.Record) bool {
	return r.Kind == journal.Joined && engine.Wire(r.Index) != p.config.Wire
}

func (p *Player) exactOptions(options engine.ServerOptions) engine.ServerOptions {
	captured := p.source.Head.Server
	options.MaxClients, options.Timeout = captured.MaxClients, captured.Timeout
	options.Accept, options.OnConnect, options.OnDisconnect = p.accept, p.connected, p.disconnected
	options.Prioritizers = map[string]engine.Prioritizer{}
	for _, name := range captured.Prioritizers {
		options.Prioritizers[name] = p.score
	}
	return options
}

// takeAnswers keeps the latest that the game's callbacks said of each object and client.
func (p *Player) takeAnswers(records []journal.Record) {
	for i := range records {
		r := &records[i]
		if r.Kind != journal.SightTested && r.Kind != journal.Scored {
			continue
		}
		o := p.objects.byID[r.Object]
		switch {
		case o == nil:
		case r.Kind == journal.SightTested:
			o.visible = with(o.visible, r.Conn, r.Flag)
		default:
			o.scores = with(o.scores, r.Conn, r.Number)
		}
	}
}

func with[T any](answers map[unit.ConnID]T, conn unit.ConnID, answer T) map[unit.ConnID]T {
	if answers == nil {
		answers = map[unit.ConnID]T{}
	}
	answers[conn] = answer
	return answers
}

// score is an engine.Prioritizer that repeats the game's.
func (p *Player) score(client *engine.Conn, batch []engine.Candidate) {
	l := p.byConn[client.ID()]
	for i := 0; l != nil && i < len(batch); i++ {
		score, known := p.objects.byID[batch[i].Object.ID()].scores[l.id]
		if known {
			batch[i].Score = score
		}
	}
}

// sightAnswers repeats the game's LineOfSight. Where that was never asked, the scenario's walls answer, which may
// be nil.
func (p *Player) sightAnswers(walls func(from, to engine.Vec3) bool) func(unit.ConnID, unit.ObjectID, [3]float64, [3]float64) bool {
	return func(conn unit.ConnID, id unit.ObjectID, from, to [3]float64) bool {
		if l, o := p.byConn[conn], p.objects.byID[id]; l != nil && o != nil {
			visible, known := o.visible[l.id]
			if known {
				return visible
			}
		}
		if walls != nil && !p.exact {
			return walls(vec3(from), vec3(to))
		}
		if p.source.Head.Server.LineOfSight && !p.exact {
			p.unmatched("net.line_of_sight: where the server never tested a line it counts as clear, unless the scenario has walls")
		}
		return true
	}
}

func vec3(v [3]float64) engine.Vec3 { return engine.Vec3{X: v[0], Y: v[1], Z: v[2]} }
