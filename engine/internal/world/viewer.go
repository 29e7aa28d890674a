package world

import (
	"cmp"
	"math"
	"slices"

	"github.com/repwright/repwright/engine/internal/bitset"
	"github.com/repwright/repwright/engine/internal/proximity"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
)

// Viewer is a client as the rules see it.
type Viewer struct {
	ID       unit.ConnID
	Stale    bitset.Set[unit.Slot] // the objects that have something unsent
	Outboxes []Outbox              // by slot, over OutboxSize
	// Drifting holds the objects whose estimates have to be reviewed in full on this tick.
	Drifting bitset.Set[unit.Slot]
	Values   []value.Value // `client`
	Demo     bool
	// Changed reports that it has just joined, or that Values or Demo changed, since the last tick.
	Changed bool
	// Overrode reports that Overrides changed since the last tick.
	Overrode bool
	// Queue holds the objects whose relevance to it has to be decided again.
	Queue     []*Object
	Overrides map[*Object]bool

	// Views holds the cameras, and the owned objects with sight, that have a position on this tick.
	Views   []*View
	cameras []*View
	scouts  map[*Object]*View
	// Retired holds the views that have left Views, until the index has been told.
	Retired []*View
	owned   map[*Object]struct{} // directly
	rebuild bool

	// Conn is the connection that it stands for.
	Conn any
}

// View is a place that a client looks from.
type View struct {
	Object    *Object // nil for a point
	Position  proximity.Point
	Direction proximity.Point // of unit length
	Sight     float64         // +Inf when it has no limit
	Zoom      float64         // it divides the distances that `accuracy` goes by
	// Eyes is the relevance index's own record of it.
	Eyes []*proximity.Eye
}

// Camera says where a view is: at an object, or at a point.
type Camera struct {
	Object              *Object
	Position, Direction proximity.Point
	Zoom                float64 // 0 stands for 1
}

// NewViewer returns a viewer that has not joined yet.
func (w *World) NewViewer(id unit.ConnID) *Viewer {
	v := &Viewer{ID: id, Changed: true}
	for _, f := range w.Layout.Design.Client {
		v.Values = append(v.Values, f.Type.Default)
	}
	return v
}

// Join starts replicating to a viewer.
func (w *World) Join(v *Viewer) {
	i, _ := slices.BinarySearchFunc(w.Viewers, v, func(a, b *Viewer) int { return cmp.Compare(a.ID, b.ID) })
	w.Viewers = slices.Insert(w.Viewers, i, v)
	for o := range v.Overrides {
		if o.Gone {
			delete(v.Overrides, o)
		}
	}
}

// Leave forgets a viewer. What it owned has no owner.
func (w *World) Leave(v *Viewer) {
	w.Viewers = slices.DeleteFunc(w.Viewers, func(other *Viewer) bool { return other == v })
	for o := range v.owned {
		w.adopt(o, nil, nil)
	}
	for o := range v.Overrides {
		o.overrides--
	}
	v.Retired = append(v.Retired, v.Views...)
	v.Views, v.cameras, v.scouts, v.Overrides = nil, nil, nil, nil
}

// Settled reports that the rules have run since the game last changed what the viewer is or where it looks from.
func (v *Viewer) Settled() bool { return !v.Changed && !v.rebuild && !v.Overrode }

// Override shows or hides an object for this viewer.
func (v *Viewer) Override(o *Object, shown bool) {
	if v.Overrides == nil {
		v.Overrides = map[*Object]bool{}
	}
	if _, had := v.Overrides[o]; !had {
		o.overrides++
	}
	v.Overrides[o], v.Overrode = shown, true
	v.Queue = append(v.Queue, o)
}

// DropOverride undoes Override.
func (v *Viewer) DropOverride(o *Object) {
	if _, had := v.Overrides[o]; had {
		o.overrides--
		delete(v.Overrides, o)
		v.Overrode = true
		v.Queue = append(v.Queue, o)
	}
}

// Overridden returns the game's own answer for an object, if it gave one.
func (v *Viewer) Overridden(o *Object) (shown, set bool) {
	if o.overrides > 0 {
		shown, set = v.Overrides[o]
	}
	return shown, set
}

// SetCameras replaces the views that the game gives. One that stays with its object, or stays a point, is
// moved rather than replaced, so that setting cameras on every tick is cheap.
func (v *Viewer) SetCameras(cameras []Camera) {
	for i, camera := range cameras {
		if i == len(v.cameras) {
			v.cameras = append(v.cameras, nil)
		}
		if old := v.cameras[i]; old == nil || old.Object != camera.Object {
			v.unview(old)
			v.cameras[i] = newView(camera.Object)
			v.rebuild = true
			if camera.Object != nil {
				v.Queue = append(v.Queue, camera.Object)
			}
		}
		v.cameras[i].Zoom = cmp.Or(camera.Zoom, 1)
		if camera.Object == nil {
			v.cameras[i].Position, v.cameras[i].Direction = camera.Position, unitOrAhead(camera.Direction)
		}
	}
	for _, old := range v.cameras[len(cameras):] {
		v.unview(old)
	}
	v.cameras = v.cameras[:len(cameras)]
}

func newView(o *Object) *View {
	view := &View{Object: o, Direction: ahead, Sight: math.Inf(1), Zoom: 1}
	if o != nil && o.Class.Model.Sight > 0 {
		view.Sight = o.Class.Model.Sight
	}
	return view
}

func (v *Viewer) unview(view *View) {
	if view == nil {
		return
	}
	v.Retired, v.rebuild = append(v.Retired, view), true
	if view.Object != nil {
		v.Queue = append(v.Queue, view.Object)
	}
}

func (v *Viewer) addScout(o *Object) {
	if v.scouts == nil {
		v.scouts = map[*Object]*View{}
	}
	v.scouts[o], v.rebuild = newView(o), true
}

func (v *Viewer) dropScout(o *Object) {
	v.unview(v.scouts[o])
	delete(v.scouts, o)
}

// ViewsFrom reports whether one of the viewer's cameras is that object.
func (v *Viewer) ViewsFrom(o *Object) bool {
	for _, view := range v.cameras {
		if view.Object == o {
			return true
		}
	}
	return false
}

// Look brings a viewer's Views up to date, after Commit.
func (w *World) Look(v *Viewer) {
	for _, view := range v.Views {
		if o := view.Object; o != nil && o.Fate != Alive {
			v.Retired, v.rebuild = append(v.Retired, view), true
		}
	}
	if v.rebuild {
		v.listViews()
	}
	for _, view := range v.Views {
		if o := view.Object; o != nil {
			view.Position = o.Position
			path := o.Class.Model.Facing
			if len(path) > 0 {
				view.Direction = direction(path[len(path)-1].Type.Kind, w.member(o, o.History.Current(), path))
			}
		}
	}
}

func (v *Viewer) listViews() {
	v.rebuild, v.Views = false, v.Views[:0]
	for o, view := range v.scouts {
		if o.Fate != Alive {
			delete(v.scouts, o)
		} else if o.Placed() {
			v.Views = append(v.Views, view)
		}
	}
	slices.SortFunc(v.Views, func(a, b *View) int { return ByID(a.Object, b.Object) })
	for _, view := range v.cameras {
		if o := view.Object; o == nil || o.Fate == Alive && o.Placed() {
			v.Views = append(v.Views, view)
		}
	}
}

var ahead = proximity.Point{X: 1}

func unitOrAhead(p proximity.Point) proximity.Point {
	length := math.Sqrt(p.Dot(p))
	if !(length > 0) || math.IsInf(length, 0) {
		return ahead
	}
	return proximity.Point{X: p.X / length, Y: p.Y / length, Z: p.Z / length}
}

// direction returns where a facing field looks. Unturned, that is along +x.
func direction(kind model.Kind, v value.Value) proximity.Point {
	const radians = math.Pi / 180
	switch c := v.Vec(); kind {
	case model.Angle:
		sin, cos := math.Sincos(c[0] * radians)
		return proximity.Point{X: cos, Y: sin}
	case model.Rotator:
		up, level := math.Sincos(c[0] * radians)
		sin, cos := math.Sincos(c[1] * radians)
		return proximity.Point{X: level * cos, Y: level * sin, Z: up}
	case model.Quat:
		x, y, z, w := c[0], c[1], c[2], c[3]
		return unitOrAhead(proximity.Point{ // float64 keeps a product from being fused, which processors round differently
			X: 1 - 2*(float64(y*y)+float64(z*z)), Y: 2 * (float64(x*y) + float64(w*z)), Z: 2 * (float64(x*z) - float64(w*y)),
		})
	case model.Bool, model.Int, model.Float, model.Vec2, model.Vec3, model.Normal, model.EnumKind, model.Flags,
		model.String, model.Bytes, model.Array, model.Map, model.StructKind, model.OneOf, model.Ref, model.ClassKind,
		model.Custom:
	}
	return unitOrAhead(point(v))
}
