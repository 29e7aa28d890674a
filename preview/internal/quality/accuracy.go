package quality

import (
	"math"

	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// A client's estimate of a field with `accuracy` hardly ever equals a value that the server had. While it is within
// its bound, it counts as the state of the tick that it is for. It counts for no later state, or a looser bound would
// make a copy seem fresher.

// ApparentDistance returns the distance that `accuracy` goes by, from some eyes to an object with these quantized
// fields. It is +Inf with no eye or no position.
func ApparentDistance(eyes []trace.Eye, class *model.Class, fields []value.Value) float64 {
	least := math.Inf(1)
	if len(class.Position) == 0 {
		return least
	}
	at := stage.Get(fields, class.Position).Vec()
	for i := range eyes {
		x, y, z := at[0]-eyes[i].Position[0], at[1]-eyes[i].Position[1], at[2]-eyes[i].Position[2]
		distance := math.Sqrt(x*x+y*y+z*z) / eyes[i].Zoom
		if distance < least {
			least = distance
		}
	}
	return least
}

// recentEyes returns a client's eyes on one of the last mostMemory ticks.
func (t *Tracker) recentEyes(client *stage.Client, tick unit.Tick) *trace.Viewpoint {
	for len(t.eyes) <= client.Index {
		t.eyes = append(t.eyes, make([]trace.Viewpoint, mostMemory))
	}
	return &t.eyes[client.Index][tick%mostMemory]
}

// followEstimate moves a copy's lastHad on, for an object that has fields with `accuracy`.
func (t *Tracker) followEstimate(client *stage.Client, c *Copy, held drive.Copy) {
	o, heard := c.Of, min(max(client.Engine.NewestTick(), held.Tick), t.now)
	t.memory = max(t.memory, min(2*(t.now-heard), mostMemory))
	if c.tick < 0 || held.Updated > c.lastHad {
		c.lastHad = held.Updated
	}
	then := len(o.states) - 1
	for then > 0 && o.states[then].from > heard {
		then--
	}
	distance := ApparentDistance(t.recentEyes(client, heard).Eyes, o.Class, o.states[then].fields)
	switch {
	case !t.closeEnough(client, o, held.Fields, &o.states[then], distance):
	case then == len(o.states)-1:
		c.lastHad = t.now
	default:
		c.lastHad = max(c.lastHad, o.states[then+1].from-1)
	}
}

func (t *Tracker) closeEnough(client *stage.Client, o *Object, held []value.Value, s *pastState, distance float64) bool {
	for _, f := range o.class.sent {
		switch {
		case value.Equal(held[f.Index], s.fields[f.Index]):
		case f.Accuracy != nil && state.Distance(f.Type, s.game[f.Index], held[f.Index]) <= f.Accuracy.Bound(distance):
		case f.When == nil || t.server.Due(client.Conn.ID(), o.ID, f):
			return false
		}
	}
	return true
}
