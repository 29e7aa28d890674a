package lookup

import (
	"bytes"
	"slices"

	"github.com/repwright/repwright/internal/design/jsonvalue"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/preview/internal/measure"
	"github.com/repwright/repwright/preview/internal/store"
	"github.com/repwright/repwright/preview/internal/tracer"
)

// sought is the object, and the field or call, that the user has selected. Either part may be missing.
type sought struct {
	lives  []*store.Life
	labels map[*trace.Label]bool // whether each stands for the member; nil if none is selected
	focus  insight.Focus
	run    *tracer.Run
}

func newSought(run *tracer.Run, f insight.Focus) *sought {
	s := &sought{lives: run.Lives.Named(f.Object), focus: f, run: run}
	class := run.Design.Class(f.Class)
	if f.Member != "" && class != nil && (len(s.lives) == 0 || s.lives[0].Class.Is(class)) {
		s.labels = map[*trace.Label]bool{}
	}
	return s
}

// is reports whether a span at depth 0 is what is sought. With nothing selected, none is.
func (s *sought) is(span *trace.Span) bool {
	if span.Depth > 0 || s.labels == nil && len(s.lives) == 0 {
		return false
	}
	if len(s.lives) > 0 && !slices.ContainsFunc(s.lives, func(l *store.Life) bool { return l.ID == span.Object }) {
		return false
	}
	if s.labels == nil {
		return true
	}
	is, known := s.labels[span.Label]
	if !known {
		is = measure.MemberOf(span.Label) == s.focus.Member && span.Label.Class.Is(s.run.Design.Class(s.focus.Class))
		s.labels[span.Label] = is
	}
	return is
}

func (s *sought) in(p *insight.Packet) bool {
	for i := range p.Spans {
		if s.is(&p.Spans[i]) {
			return true
		}
	}
	return false
}

// FindPacket returns the first or the last tick of a range on which a packet of the chosen client holds the object,
// the field or the call in focus.
func FindPacket(run *tracer.Run, f insight.Focus, in insight.Range, first bool) (tick unit.Tick, found bool) {
	wanted := newSought(run, f)
	for p := range run.Packets(Chosen(run, f.Client), in.From, in.To) {
		if wanted.in(p) {
			tick, found = p.Tick, true
		}
		if found && first {
			break
		}
	}
	return tick, found
}

// packets returns the client's recent packets, and one of them opened: the focus's own choice, or else the one at the
// cursor that holds the selection, or else the newest from the server.
func (m moment) packets(f insight.Focus) (all []*insight.Packet, opened *insight.Opened) {
	var chosen, holding, newest *insight.Packet
	wanted := newSought(m.run, f)
	for p := range m.run.Packets(m.client.Index, m.tick-recentTicks(m.design), m.tick+1) {
		kept := &insight.Packet{
			PacketID: p.PacketID, Data: bytes.Clone(p.Data), Shares: sharesOf(p.Spans), Lost: p.Lost, Arrives: p.Arrives, Holds: wanted.in(p),
		}
		all = append(all, kept)
		if f.HasPacket && p.PacketID == f.Packet {
			chosen = kept
		}
		if kept.Holds && p.Tick == m.tick {
			holding = kept
		}
		if !p.Up {
			newest = kept
		}
	}
	for _, p := range []*insight.Packet{chosen, holding, newest} {
		if p != nil {
			p.Spans = m.run.Open(m.client.Index, p.PacketID, m.world).Spans
			return all, m.open(p, wanted)
		}
	}
	return all, nil
}

func sharesOf(spans []trace.Span) (shares []insight.Share) {
	for i := range spans {
		if spans[i].Depth > 0 {
			continue
		}
		series := measure.SeriesOf(spans[i].Label)
		at, found := slices.BinarySearchFunc(shares, series, func(s insight.Share, to insight.Series) int { return int(s.Series - to) })
		if !found {
			shares = slices.Insert(shares, at, insight.Share{Series: series})
		}
		shares[at].Bits += spans[i].Bits
	}
	return shares
}

// open puts the spans of a packet into words.
func (m moment) open(p *insight.Packet, wanted *sought) *insight.Opened {
	names := namesOf(m.run)
	opened := &insight.Opened{Packet: p, Pieces: make([]insight.Piece, len(p.Spans))}
	var outer insight.Piece
	for i := range p.Spans {
		span := &p.Spans[i]
		if span.Depth == 0 {
			outer = insight.Piece{Series: measure.SeriesOf(span.Label), Member: measure.MemberOf(span.Label), Sought: wanted.is(span)}
			if span.Label.Class != nil {
				outer.Class = span.Label.Class.Name
			}
			if span.Object != 0 {
				outer.Object = names.Object(span.Object)
			}
		}
		piece := outer
		piece.Start, piece.Bits, piece.Depth, piece.Name = span.Start, span.Bits, span.Depth, span.Label.Name
		if span.Label.Type != nil {
			piece.Value = jsonvalue.Brief(span.Label.Type, span.Value, names)
		} else if outer.Series == insight.Overhead {
			piece.Value = overhead{m, p.Tick}.words(span, inside(p.Spans, i))
		}
		opened.Pieces[i] = piece
	}
	return opened
}

// inside returns the spans that lie in the one at an index.
func inside(spans []trace.Span, outer int) []trace.Span {
	end := outer + 1
	for end < len(spans) && spans[end].Depth > spans[outer].Depth {
		end++
	}
	return spans[outer+1 : end]
}
