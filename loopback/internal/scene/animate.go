package scene

import (
	"math"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/loopback/internal/motion"
)

// animate plays a group's trace, then its `move`, then its `drive`.
func (w *World) animate(g *group) {
	if g.playback != nil {
		w.play(g)
	}
	if g.Move == nil && len(g.drive) == 0 {
		return
	}
	for _, s := range g.slots {
		if !s.alive() {
			continue
		}
		moved := s.mover != nil && w.move(s)
		driven := w.assign(objectSubject(s), s.object.Values, g.drive)
		if moved || driven {
			w.touch(s)
		}
	}
}

func (w *World) newMover(s *slot) motion.Mover {
	g, class := s.group, s.group.Class
	start := motion.Start{
		Heading: g.moveLuck.Between(0, 2*math.Pi),
		Flat:    kindAt(class.Position) == model.Vec2,
		Area:    w.Scenario.Area,
		Luck:    g.moveLuck,
	}
	start.Position, _ = s.object.Position()
	if len(class.Facing) > 0 && g.gives(class.Facing) {
		start.Heading = stage.Heading(kindAt(class.Facing), stage.Get(s.object.Values, class.Facing))
	}
	return motion.New(g.Move, start)
}

func (w *World) move(s *slot) (changed bool) {
	o := s.object
	at, _ := o.Position()
	next, direction := s.mover.Step(at, w.env.Dt)
	changed = put(o.Values, o.Class.Position, value.Vector(next))
	facing := o.Class.Facing
	if len(facing) > 0 && direction != (value.Vec{}) {
		changed = put(o.Values, facing, motion.Face(kindAt(facing), direction)) || changed
	}
	return changed
}
