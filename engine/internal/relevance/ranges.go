package relevance

import (
	"slices"

	"github.com/repwright/repwright/engine/internal/proximity"
	"github.com/repwright/repwright/engine/internal/world"
	"github.com/repwright/repwright/internal/design/model"
)

// ranges is the index behind `within`.
type ranges struct {
	zones   []*zone
	byClass []*zone // nil for a class that needs no index
}

// zone holds the objects of all classes with one `within`. It has a grid for that distance, and one for each
// shorter sight, made when the first view needs it.
type zone struct {
	within  float64
	objects []*world.Object // by body; nil where free
	spare   []proximity.Body
	reaches []float64
	grids   []*proximity.Grid // by reach
}

func newRanges(w *world.World) ranges {
	r := ranges{byClass: make([]*zone, len(w.Classes))}
	for i, class := range w.Classes {
		within := class.Model.Relevance.Within
		if within == 0 || class.Model.Role == model.RoleNone {
			continue
		}
		at := slices.IndexFunc(r.zones, func(z *zone) bool { return z.within == within })
		if at < 0 {
			at, r.zones = len(r.zones), append(r.zones, &zone{within: within})
		}
		r.byClass[i] = r.zones[at]
	}
	return r
}

func (z *zone) grid(view *world.View) *proximity.Grid {
	reach := min(z.within, view.Sight)
	i := slices.Index(z.reaches, reach)
	if i >= 0 {
		return z.grids[i]
	}
	grid := proximity.New(reach)
	for body, o := range z.objects {
		if o != nil {
			grid.Add(proximity.Body(body), o.Position)
		}
	}
	z.reaches, z.grids = append(z.reaches, reach), append(z.grids, grid)
	return grid
}

func (r *ranges) add(o *world.Object) {
	z := r.byClass[o.Class.Model.Index]
	if z == nil {
		return
	}
	last := len(z.spare) - 1
	if last >= 0 {
		o.Body, z.spare = z.spare[last], z.spare[:last]
	} else {
		o.Body, z.objects = proximity.Body(len(z.objects)), append(z.objects, nil)
	}
	z.objects[o.Body] = o
	for _, grid := range z.grids {
		grid.Add(o.Body, o.Position)
	}
}

func (r *ranges) move(moves []world.Move) {
	for i := range moves {
		move := &moves[i]
		for _, grid := range r.byClass[move.Class].grids {
			grid.MoveBody(move.Body, move.To)
		}
	}
}

func (r *ranges) remove(o *world.Object) {
	if o.Body < 0 {
		return
	}
	z := r.byClass[o.Class.Model.Index]
	for _, grid := range z.grids {
		grid.Remove(o.Body)
	}
	z.objects[o.Body], z.spare = nil, append(z.spare, o.Body)
	o.Body = -1
}

// announce queues an object on every viewer that may have it in range.
func (r *ranges) announce(o *world.Object) {
	if o.Body >= 0 {
		for _, grid := range r.byClass[o.Class.Model.Index].grids {
			grid.Announce(o.Body)
		}
	}
}

// look opens, moves and closes a viewer's eyes to match its views.
func (r *ranges) look(v *world.Viewer) {
	for _, view := range v.Retired {
		for i, eye := range view.Eyes {
			r.zones[i].grid(view).Close(eye)
		}
		view.Eyes = nil
	}
	clear(v.Retired)
	v.Retired = v.Retired[:0]
	for _, view := range v.Views {
		for i, z := range r.zones {
			if i < len(view.Eyes) {
				z.grid(view).Move(view.Eyes[i], view.Position)
			} else {
				view.Eyes = append(view.Eyes, z.open(view, v))
			}
		}
	}
}

func (z *zone) open(view *world.View, v *world.Viewer) *proximity.Eye {
	return z.grid(view).Open(view.Position, func(body proximity.Body) { v.Queue = append(v.Queue, z.objects[body]) })
}

// survey queues everything that a viewer may have in range.
func (r *ranges) survey(v *world.Viewer) {
	for _, view := range v.Views {
		for i, eye := range view.Eyes {
			r.zones[i].grid(view).Survey(eye)
		}
	}
}

func (r *ranges) sweep() {
	for _, z := range r.zones {
		for _, grid := range z.grids {
			grid.Sweep()
		}
	}
}
