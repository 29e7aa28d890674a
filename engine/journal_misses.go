package engine

import (
	"math"

	"github.com/repwright/repwright/engine/internal/rewind"
	"github.com/repwright/repwright/engine/internal/server"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/engine/internal/world"
	"github.com/repwright/repwright/internal/inspect/journal"
)

// This file holds the journal's hooks that explain a miss. They are for the reader, and change nothing in a replay.

// mostRewinds bounds one tick's Rewound records, since a game may read every object for every shot.
const mostRewinds = 256

func (j *journaler) corrected(c *server.Conn, report wire.Correction) {
	o, distance := j.server.core.World.Object(report.Object), float64(report.Distance)
	if !j.on() || o == nil || !(distance >= 0) || math.IsInf(distance, 0) {
		return
	}
	field := o.Class.Model.Field(report.Field)
	if field != nil {
		tick := min(report.Tick, j.server.NextTick())
		j.add(journal.Record{Kind: journal.Corrected, Conn: c.Viewer.ID, Object: o.ID, Index: field.Index, Tick: tick, Number: distance})
	}
}

func (j *journaler) rewound(o *world.Object, seen Viewpoint) {
	if !j.on() || seen.Conn == nil || o.Owner == seen.Conn.core.Viewer || j.rewinds >= mostRewinds {
		return
	}
	j.rewinds++
	judged, drawn := seen.query(), seen.query()
	drawn.Unbounded = true
	r := journal.Rewind{Claimed: seen.Moment, Used: o.Class.Past.Clamp(judged), Judged: pastPosition(o, seen.Conn, judged)}
	if o.Class.Past.Clamp(drawn) <= seen.Moment {
		r.Seen = pastPosition(o, seen.Conn, drawn)
	}
	r.Present = pastPosition(o, nil, rewind.Query{At: Moment(j.server.NextTick())})
	j.data = journal.AppendRewind(j.data[:0], r)
	j.add(journal.Record{Kind: journal.Rewound, Conn: seen.Conn.ID(), Object: o.ID, Data: j.data})
}

// pastPosition returns nil if the object was not there, or has no position.
func pastPosition(o *world.Object, client *Conn, q rewind.Query) *[3]float64 {
	path, values := o.Class.Model.Position, o.Class.Past.Of(o, q)
	if len(path) == 0 || values == nil {
		return nil
	}
	if client != nil {
		client.core.Feed.Drawn(o, o.Class.Past.Clamp(q), values)
	}
	v := values[path[0].Index]
	for _, member := range path[1:] {
		v = v.Items()[member.Index]
	}
	return &[3]float64{v.Axis(0), v.Axis(1), v.Axis(2)}
}
