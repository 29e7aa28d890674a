package playback

import (
	"errors"

	"github.com/repwright/repwright/internal/inspect/journal"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/unit"
)

// reportMiss passes on a Corrected or a Rewound record, if the run has its client and its object.
func (p *Player) reportMiss(r *journal.Record) {
	l, o := p.lines[r.Conn], p.objects.byID[r.Object]
	if p.skipping || l == nil || l.place == nil || o == nil {
		return
	}
	if r.Kind == journal.Rewound {
		rewind, err := journal.ReadRewind(r.Data)
		if p.check(err) {
			rewind.Claimed, rewind.Used = p.runMoment(rewind.Claimed), p.runMoment(rewind.Used)
			p.Hooks.Rewound(l.place, stage.Rewind{Object: o.ID, Rewind: rewind})
		}
		return
	}
	if r.Index >= len(o.captured.Fields) {
		p.check(errors.New("it names a field that the class lacks"))
		return
	}
	field := p.match.Classes[o.captured.Index].Fields.Links[r.Index].Reader
	if field != nil {
		tick := unit.Tick(p.runMoment(unit.Moment(r.Tick)))
		p.Hooks.Corrected(l.place, stage.Correction{Object: o.ID, Field: field, Tick: tick, Distance: r.Number})
	}
}

func (p *Player) runMoment(captured unit.Moment) unit.Moment {
	return (captured - unit.Moment(p.source.start)) * unit.Moment(p.Rate) / unit.Moment(p.source.rate)
}
