package scene

import (
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/unit"
)

// playback is how far a group has got through its script.
type playback struct {
	*script
	start unit.Tick
	next  int // index into writes
	// awaiting holds the references whose latest row names an object that is not alive.
	awaiting map[traceCell]*slot
}

// traceCell is one column of one object.
type traceCell struct {
	object *slot
	column *model.TraceColumn
}

func (w *World) startPlayback(g *group, start unit.Tick) {
	g.playback = &playback{script: w.scripts[g.ObjectGroup], start: start, awaiting: map[traceCell]*slot{}}
	for i, s := range g.slots {
		w.planBirth(s, w.Rate.Time(start+g.playback.lives[i].first), 0)
	}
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
	for ; p.next < len(p.writes) && p.start+p.writes[p.next].tick <= w.tick; p.next++ {
		write := &p.writes[p.next]
		s, v := g.slots[write.member], write.value
		if !s.alive() {
			continue
		}
		if kindAt(write.column.Path) == model.Ref {
			target := w.names[v.Text()]
			if member, found := p.members[v.Text()]; found {
				target = g.slots[member]
			}
			v = target.ref()
			w.await(p, traceCell{s, write.column}, target)
		}
		if put(s.object.Values, write.column.Path, v) {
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
	target.awaited = append(target.awaited, func() {
		if s := cell.object; s.group.playback == p && p.awaiting[cell] == target && s.alive() {
			delete(p.awaiting, cell)
			put(s.object.Values, cell.column.Path, target.ref())
			w.touch(s)
		}
	})
}
