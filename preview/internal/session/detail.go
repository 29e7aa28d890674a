package session

import (
	"fmt"
	"slices"

	"github.com/repwright/repwright/internal/design/jsonvalue"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/preview/internal/measure"
	"github.com/repwright/repwright/preview/internal/why"
)

func (p *player) detail(f insight.Focus) *insight.Detail {
	now := p.next() - 1
	d := &insight.Detail{Design: p.design, Tick: now, From: now - historyTicks(p.design), Chosen: -1}
	for i, c := range p.stage.Clients() {
		_, moved := p.written[c.Name]
		d.Clients = append(d.Clients, insight.Client{
			Name: c.Name, Presence: c.Presence.String(), Present: c.Present(),
			Budget: c.Budget, Rate: p.meters[i].Rate(), Link: c.Link, Moved: moved,
		})
	}
	c := p.inFocus(f)
	if c == nil {
		return d
	}
	d.Chosen = c.Index
	selected, _ := p.stage.Find(f.Object)
	if f.Object != "" {
		d.Why = p.why(c, selected, f)
	}
	switch f.View {
	case insight.PrioritiesView:
		d.Queue = p.queue(c, selected)
	case insight.RelevanceView:
		d.Matrix = p.matrix(c, f.Rows)
	case insight.PacketsView:
		var opened *insight.Packet
		d.Packets, opened = p.watcherOf(c).packets(f)
		d.Opened = open(opened, p.names())
	}
	return d
}

func (p *player) names() jsonvalue.Names {
	return jsonvalue.Names{Design: p.design, Object: func(id unit.ObjectID) string {
		if o := p.stage.Object(id); o != nil {
			return o.Name
		}
		return unnamed(id)
	}}
}

func unnamed(id unit.ObjectID) string { return fmt.Sprint("#", id) }

func (p *player) why(c *stage.Client, o *stage.Object, f insight.Focus) *insight.Why {
	if o == nil {
		return &insight.Why{Object: f.Object, Lines: []string{f.Object + " does not exist at this tick."}}
	}
	var field *model.Field
	w := &insight.Why{Object: o.Name, Class: o.Class}
	if class := p.design.Class(f.Class); class != nil && o.Class.Is(class) {
		if field = o.Class.Field(f.Member); field != nil {
			w.Field = field.Name
		}
	}
	answer := why.Ask(p.stage, c, o, field)
	w.Relevant, w.Step, w.Lines = answer.Relevant, answer.Step, answer.Lines
	var held []value.Value
	var due []bool
	if c.Present() {
		held, _ = c.Side.Fields(o.ID, nil)
		due = p.server.Explain(c.Conn.ID(), o.ID).Due
		served := p.watcherOf(c).served(p.next() - unit.Tick(p.design.TickRate))
		w.Held, w.Quality = len(held) > 0, p.copyOf(c, o, served[o.ID]).Quality
	}
	w.Fields = fieldStates(o.Class, p.server.State(o.ID, nil), held, due, p.names())
	return w
}

// fieldStates sets two sides' values beside each other. Either side may have none.
func fieldStates(class *model.Class, server, client []value.Value, due []bool, names jsonvalue.Names) []insight.FieldState {
	states := make([]insight.FieldState, len(class.Fields))
	for i, f := range class.Fields {
		s := &states[i]
		s.Name, s.Due = f.Name, f.Derive != nil || i < len(due) && due[i]
		if i < len(server) && f.Derive == nil {
			s.Server = jsonvalue.Brief(f.Type, server[i], names)
		}
		if i < len(client) && !f.Local {
			s.Client = jsonvalue.Brief(f.Type, client[i], names)
			s.Same = s.Server == "" || value.Equal(server[i], client[i])
		}
	}
	return states
}

func (p *player) queue(c *stage.Client, selected *stage.Object) *insight.Queue {
	w := p.watcherOf(c)
	q := &insight.Queue{Lengths: w.lengths()}
	for _, queued := range w.queueAt(p.next() - 1) {
		if o := p.stage.Object(queued.Object); o != nil {
			q.Entries = append(q.Entries, insight.QueueEntry{Queued: queued, Name: o.Name, Class: insight.Series(o.Class.Index)})
		}
	}
	if selected != nil {
		q.History = w.turns(selected.ID)
	}
	return q
}

// matrix asks the server only about the rows in sight.
func (p *player) matrix(chosen *stage.Client, rows insight.Rows) *insight.Matrix {
	var relevant []unit.ObjectID
	if rows.RelevantOnly && chosen.Present() {
		relevant = p.server.Relevant(chosen.Conn.ID(), nil)
		slices.Sort(relevant)
	}
	m := &insight.Matrix{First: rows.First}
	for o := range p.stage.Objects() {
		if _, has := slices.BinarySearch(relevant, o.ID); rows.RelevantOnly && !has || rows.Class != "" && rows.Class != o.Class.Name {
			continue
		}
		if m.Total >= rows.First && len(m.Rows) < rows.Count {
			m.Rows = append(m.Rows, insight.MatrixRow{Name: o.Name, Class: insight.Series(o.Class.Index), Answers: p.answers(o)})
		}
		m.Total++
	}
	return m
}

func (p *player) answers(o *stage.Object) []insight.Answer {
	answers := make([]insight.Answer, len(p.stage.Clients()))
	for i, c := range p.stage.Clients() {
		if c.Present() {
			e := p.server.Explain(c.Conn.ID(), o.ID)
			answers[i] = insight.Answer{Present: true, Relevant: e.Relevant, Step: e.Step}
		}
	}
	return answers
}

// open puts the spans of a packet, which may be nil, into words.
func open(p *insight.Packet, names jsonvalue.Names) *insight.Opened {
	if p == nil {
		return nil
	}
	opened := &insight.Opened{Packet: p, Pieces: make([]insight.Piece, len(p.Spans))}
	var outer insight.Piece
	for i, span := range p.Spans {
		if span.Depth == 0 {
			outer = insight.Piece{Series: measure.SeriesOf(span.Label), Member: measure.MemberOf(span.Label)}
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
		}
		opened.Pieces[i] = piece
	}
	return opened
}
