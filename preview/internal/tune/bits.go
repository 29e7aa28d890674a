package tune

import (
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// bitCount says what the bits of one run were spent on. Comparing two of them gives the saving of every proposal at
// once, where a run for each would make tuning quadratic.
type bitCount struct {
	byTarget map[string]unit.Bits         // to all clients, by target's name
	byClass  map[string]unit.Bits         // to all clients: fields, calls and their objects' addressing
	fieldsTo map[int]map[string]unit.Bits // by client's index and class: fields alone
}

// countBits traces every client of a run that has not begun.
func countBits(run stage.Run) *bitCount {
	b := &bitCount{byTarget: map[string]unit.Bits{}, byClass: map[string]unit.Bits{}, fieldsTo: map[int]map[string]unit.Bits{}}
	names, detail := targetNames(run.Design())
	for _, c := range run.Clients() {
		run.SetDetail(c, detail)
	}
	run.Observe(stage.Observer{
		Presence: func(c *stage.Client) { run.SetDetail(c, detail) },
		Packet: func(p *stage.Packet) {
			if !p.Up {
				b.add(run, names, p)
			}
		},
	})
	return b
}

func (b *bitCount) add(run stage.Run, names map[*model.Field]string, p *stage.Packet) {
	fields := b.fieldsTo[p.Client.Index]
	if fields == nil {
		fields = map[string]unit.Bits{}
		b.fieldsTo[p.Client.Index] = fields
	}
	for i := range p.Spans {
		span := &p.Spans[i]
		label := span.Label
		if label.Field != nil {
			b.byTarget[names[label.Field]] += span.Bits
		}
		if span.Depth > 0 {
			continue
		}
		if label.Field != nil {
			fields[label.Class.Name] += span.Bits
		}
		if label.Class != nil {
			b.byClass[label.Class.Name] += span.Bits
			continue
		}
		o := run.Object(span.Object)
		if o != nil {
			b.byClass[o.Class.Name] += span.Bits
		}
	}
}

// targetNames returns the target that each field, member and argument of a design belongs to, and the detail of
// tracing that tells them all apart.
func targetNames(d *model.Design) (names map[*model.Field]string, detail trace.Detail) {
	names, detail = map[*model.Field]string{}, trace.Totals
	for _, s := range d.Structs {
		for _, f := range s.Fields {
			names[f], detail = targetName(state.Holder{Struct: s, Field: f}), trace.Members
		}
	}
	for _, class := range d.Classes {
		for _, f := range class.Fields {
			names[f] = targetName(state.Holder{Class: class, Field: f})
		}
		for _, call := range class.Calls {
			for _, f := range call.Args.Fields {
				names[f], detail = targetName(state.Holder{Struct: call.Args, Field: f}), trace.Members
			}
		}
	}
	return names, detail
}
