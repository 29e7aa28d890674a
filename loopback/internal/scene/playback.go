package scene

import (
	"cmp"
	"slices"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback/internal/script"
)

// playback is how far a group has got through its script.
type playback struct {
	*script.Script
	start unit.Tick
	next  int // index into Writes
	// awaiting holds the references whose latest row names an object that is not alive.
	awaiting map[traceCell]*slot
}

// traceCell is one column of one object.
type traceCell struct {
	object *slot
	column *model.TraceColumn
}

func (w *World) startPlayback(g *group, start unit.Tick) {
	g.playback = &playback{Script: g.trace, start: start, awaiting: map[traceCell]*slot{}}
	for i, s := range g.slots {
		for _, life := range g.playback.Lives[i] {
			w.planBirth(s, w.Rate.Time(start+life.First), 0)
		}
	}
}

// lifeFrom returns the life of a member that begins on a tick.
func (p *playback) lifeFrom(member int, tick unit.Tick) script.Life {
	lives := p.Lives[member]
	i, _ := slices.BinarySearchFunc(lives, tick-p.start, func(l script.Life, first unit.Tick) int { return cmp.Compare(l.First, first) })
	return lives[i]
}

// rewind starts a trace over, with new objects.
func (w *World) rewind(g *group) {
	for _, s := range g.slots {
		if s.alive() {
			w.end(s, false)
		}
	}
	w.startPlayback(g, w.tick)
}

func (w *World) play(g *group) {
	p := g.playback
	for ; p.next < len(p.Writes) && p.start+p.Writes[p.next].Tick <= w.tick; p.next++ {
		write := &p.Writes[p.next]
		s, v := g.slots[write.Member], write.Value
		if !s.alive() {
			continue
		}
		if kindAt(write.Column.Path) == model.Ref {
			target := w.names[v.Text()]
			member, found := p.Members[v.Text()]
			if found {
				target = g.slots[member]
			}
			v = target.ref()
			w.await(p, traceCell{s, write.Column}, target)
		}
		if put(s.object.Values, write.Column.Path, v) {
			w.touch(s)
		}
	}
}

// await has a reference set when its target comes, unless a later row names another first.
func (w *World) await(p *playback, cell traceCell, target *slot) {
	if target == nil || target.alive() {
		delete(p.awaiting, cell)
		return
	}
	if p.awaiting[cell] == target {
		return
	}
	p.awaiting[cell] = target
	target.await(cell.column.Path, cell.object.index, func() {
		s := cell.object
		if s.group.playback == p && p.awaiting[cell] == target && s.alive() {
			delete(p.awaiting, cell)
			put(s.object.Values, cell.column.Path, target.ref())
			w.touch(s)
		}
	})
}
