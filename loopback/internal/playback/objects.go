package playback

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/design/keys/limit"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/journal"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/unit"
)

// remembered is how long an object that is gone can still be looked up, unless the game named it.
const remembered = 2 * time.Minute

// object is a captured object. It has the id that it had on the captured server.
type object struct {
	stage.Object
	captured *model.Class
	reported bool // to the observers, as spawned

	// The latest answers of the game's callbacks, by captured connection.
	visible map[unit.ConnID]bool
	scores  map[unit.ConnID]float64
}

// objects holds those whose class has a match.
type objects struct {
	byID    map[unit.ObjectID]*object
	byName  map[string]*object // those that the game named
	listed  []*object          // by id; some are gone
	changed []*object          // spawned or ended, and not yet reported
	buried  []*object          // oldest first
	lastID  unit.ObjectID
	groups  map[string]bool // those that the scenario lists
	writes  journal.Writes  // the current tick's

	alive  int
	values int64 // in those that are alive
}

func newObjects() objects {
	return objects{byID: map[unit.ObjectID]*object{}, byName: map[string]*object{}, groups: map[string]bool{}}
}

func (p *Player) spawn(r *journal.Record) {
	all := &p.objects
	if p.err != nil {
		return
	}
	if r.Object <= all.lastID || r.Index >= len(p.source.design.Classes) {
		p.check(errors.New("an object has a wrong id or class"))
		return
	}
	all.lastID = r.Object
	class := p.match.Classes[r.Index].Reader
	if class == nil {
		return
	}
	all.alive++
	all.values += class.Values
	if all.alive > limit.Objects || all.values > limit.WorldValues {
		p.failTooLarge()
		return
	}
	if p.exact {
		p.markWritesBefore(r.Object)
	}
	o := &object{captured: p.source.design.Classes[r.Index]}
	o.Object = stage.Object{
		Name: class.Name + ":" + strconv.FormatUint(uint64(r.Object), 10), Group: class.Name, ID: r.Object,
		Class: class, Values: defaults(class.Fields), Spawned: p.tick,
	}
	p.Side.SpawnAs(o.ID, class, o.Values)
	o.Engine = p.Server.Object(o.ID)
	all.byID[o.ID], all.listed, all.changed = o, append(all.listed, o), append(all.changed, o)
}

func (p *Player) failTooLarge() {
	p.fail(fmt.Errorf("cannot play %s: it has more than %d objects at once, or more than %d values in them",
		p.config.Path, limit.Objects, limit.WorldValues))
}

func defaults(fields []*model.Field) []value.Value {
	values := make([]value.Value, len(fields))
	for i, f := range fields {
		values[i] = f.Type.Default
	}
	return values
}

// markWritesBefore marks the objects that the game had edited when it spawned one, so that the tick reads them all
// in the captured order.
func (p *Player) markWritesBefore(spawned unit.ObjectID) {
	unmarked := p.objects.writes.List[p.replay.marked:]
	p.markWrites(p.replay.marked + slices.IndexFunc(unmarked, func(w journal.Write) bool { return w.Object == spawned }))
}

// markWrites marks the objects of the tick's first writes.
func (p *Player) markWrites(count int) {
	writes := p.objects.writes.List
	for ; p.replay.marked < min(count, len(writes)); p.replay.marked++ {
		o := p.objects.byID[writes[p.replay.marked].Object]
		if o != nil {
			o.Engine.MarkDirty()
		}
	}
}

// write gives the objects their values of the current tick.
func (p *Player) write() {
	for _, w := range p.objects.writes.List {
		o := p.objects.byID[w.Object]
		if o != nil && o.captured == w.Class {
			links := p.match.Classes[w.Class.Index].Fields.Links
			for i := range links {
				to := links[i].Reader
				if to != nil {
					o.Values[to.Index] = links[i].Convert(w.Values[i])
				}
			}
			o.Engine.MarkDirty()
		}
	}
	p.objects.writes.List, p.replay.marked = p.objects.writes.List[:0], 0
}

// changeObject ignores the engine's errors. Either the captured server returned the same to the game, or the
// design was edited so that the other object or the prioritizer is not there.
func (p *Player) changeObject(o *object, r *journal.Record) {
	var conn *engine.Conn
	l := p.lines[r.Conn]
	if l != nil {
		conn = l.conn
	}
	switch {
	case r.Kind == journal.Ended:
		p.end(o, r.Flag)
	case r.Kind == journal.OwnerSet:
		p.setOwner(o, conn, p.objects.byID[r.Parent])
	case r.Kind == journal.PrioritySet:
		p.setPriority(o, r)
	case r.Kind == journal.CallMade && !p.skipping:
		p.callClients(o, r)
	case r.Kind == journal.Teleported:
		o.Engine.Teleport()
	case r.Kind == journal.ObjectNamed:
		o.Name, p.objects.byName[r.Name] = r.Name, o
		if r.Group != "" {
			o.Group = r.Group
		}
	case conn == nil:
	case r.Kind == journal.Reset:
		o.Engine.ResetVisibility(conn)
	case r.Kind == journal.Overridden && r.Flag:
		o.Engine.Show(conn)
	case r.Kind == journal.Overridden:
		o.Engine.Hide(conn)
	}
}

func (p *Player) end(o *object, tornOff bool) {
	if o.Gone {
		return
	}
	if tornOff {
		o.Engine.TearOff()
	} else {
		o.Engine.Destroy()
	}
	o.Gone, o.TornOff, o.Ended = true, tornOff, p.tick
	p.objects.alive--
	p.objects.values -= o.Class.Values
	p.objects.buried = append(p.objects.buried, o)
	if o.reported {
		p.objects.changed = append(p.objects.changed, o)
	}
}

func (p *Player) setOwner(o *object, conn *engine.Conn, parent *object) {
	var owner engine.Owner
	switch {
	case parent != nil:
		owner = parent.Engine
	case conn != nil:
		owner = conn
	}
	if err := o.Engine.SetOwner(owner); err != nil {
		_ = o.Engine.SetOwner(nil) // the user removed that client, so the object has no owner
	}
}

func (p *Player) setPriority(o *object, r *journal.Record) {
	o.Engine.SetPriority(r.Number)
	o.Engine.SetAlwaysScored(r.Flag)
	name := r.Name
	declared := o.Class.Prioritizer
	if r.Index == 0 && declared != nil {
		name = declared.Name
	}
	if err := o.Engine.SetPrioritizer(name); err != nil {
		p.unmatched(name + ": the design has no such prioritizer, so objects keep their own")
	}
}

// reportObjects tells the observers what was spawned and what ended, now that names and values are set.
func (p *Player) reportObjects() {
	all := &p.objects
	for _, o := range all.changed {
		if !o.reported && o.Gone && p.tick == 0 {
			continue // its whole life was before the start
		}
		if !o.reported && o.Gone {
			o.Gone = false
			p.report(o)
			o.Gone = true
		}
		p.report(o)
	}
	clear(all.changed)
	all.changed = all.changed[:0]
	if p.tick == 0 {
		p.fitArea()
	}

	for len(all.buried) > 0 && p.Rate.Time(p.tick-all.buried[0].Ended) > remembered {
		delete(all.byID, all.buried[0].ID)
		all.buried = all.buried[1:]
	}
	if len(all.listed) > 2*(len(all.byID)-len(all.buried))+64 {
		all.listed = slices.DeleteFunc(all.listed, func(o *object) bool { return o.Gone })
	}
}

func (p *Player) report(o *object) {
	if !p.objects.groups[o.Group] {
		p.objects.groups[o.Group] = true
		p.Scenario.Objects = append(slices.Clip(p.Scenario.Objects), &model.ObjectGroup{Decl: model.Decl{Name: o.Group}, Class: o.Class})
	}
	o.reported = true
	if p.OnObject != nil {
		p.OnObject(&o.Object)
	}
}

// fitArea widens the scenario's area to hold the objects, so that a view of the world starts with all in sight.
func (p *Player) fitArea() {
	area := &p.Scenario.Area
	for o := range p.Objects() {
		at, placed := o.Position()
		if placed && at[0]-at[0] == 0 && at[1]-at[1] == 0 { // finite
			area.X1, area.X2 = min(area.X1, at[0]), max(area.X2, at[0])
			area.Y1, area.Y2 = min(area.Y1, at[1]), max(area.Y2, at[1])
		}
	}
}

// Objects implements stage.Run.
func (p *Player) Objects() iter.Seq[*stage.Object] {
	return func(yield func(*stage.Object) bool) {
		for _, o := range p.objects.listed {
			if !o.Gone && !yield(&o.Object) {
				return
			}
		}
	}
}

// Object implements stage.Run.
func (p *Player) Object(id unit.ObjectID) *stage.Object {
	o := p.objects.byID[id]
	if o != nil {
		return &o.Object
	}
	return nil
}

// Find implements stage.Run. Any class and id, as in "Pawn:12", counts as a known name, since only playing the
// capture can tell whether it has that object.
func (p *Player) Find(name string) (found *stage.Object, known bool) {
	if o := p.objects.byName[name]; o != nil {
		return &o.Object, true
	}
	if _, named := p.source.ObjectNames[name]; named {
		return nil, true
	}
	className, number, _ := strings.Cut(name, ":")
	class := p.Design.Class(className)
	id, err := strconv.ParseUint(number, 10, 64)
	if class == nil || err != nil {
		return nil, false
	}
	if o := p.Object(unit.ObjectID(id)); o != nil && o.Class == class {
		return o, true
	}
	return nil, true
}

// ObjectNames implements stage.Run. It leaves out the objects with no name of their own that are not alive now.
func (p *Player) ObjectNames() []string {
	names := slices.Collect(maps.Keys(p.source.ObjectNames))
	for o := range p.Objects() {
		names = append(names, o.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
