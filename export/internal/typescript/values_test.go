package typescript_test

import (
	"encoding/hex"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
)

// translator writes Go's values as a TypeScript game has them, in the JSON of testdata/driver.mjs.
type translator struct{ design *model.Design }

var axisNames = map[model.Kind][]string{
	model.Vec2: {"x", "y"}, model.Vec3: {"x", "y", "z"}, model.Normal: {"x", "y", "z"},
	model.Quat: {"x", "y", "z", "w"}, model.Rotator: {"pitch", "yaw", "roll"},
}

func (tr translator) gameValue(t *model.Type, v value.Value) any {
	items := []any{}
	switch t.Kind {
	case model.Bool:
		return v.Bool()
	case model.Int:
		r := t.IntRange
		if t.Unsigned() && uint64(r.Hi) >= 1<<53 {
			return map[string]any{"$int": strconv.FormatUint(uint64(v.Int()), 10)}
		}
		if r == nil || r.Lo <= -1<<53 || r.Hi >= 1<<53 {
			return map[string]any{"$int": strconv.FormatInt(v.Int(), 10)}
		}
		return float64(v.Int())
	case model.Float, model.Angle:
		return number(v.Float())
	case model.EnumKind:
		return t.Enum.Values[v.Int()]
	case model.Flags:
		for i, name := range t.Enum.Values {
			if v.Flag(i) {
				items = append(items, name)
			}
		}
		return items
	case model.String:
		return strings.ToValidUTF8(v.Text(), "\ufffd")
	case model.Bytes:
		return map[string]any{"$bytes": hex.EncodeToString([]byte(v.Text()))}
	case model.Array:
		for _, item := range v.Items() {
			items = append(items, tr.gameValue(t.Elem, item))
		}
		return items
	case model.Map:
		for _, pair := range v.Items() {
			key := tr.gameValue(t.Key, pair.Items()[0])
			if t.Key.Kind == model.Ref {
				key = float64(pair.Items()[0].Ref())
			}
			items = append(items, []any{key, tr.gameValue(t.Elem, pair.Items()[1])})
		}
		return map[string]any{"$map": items}
	case model.StructKind:
		return tr.members(t.Struct.Fields, v.Items())
	case model.OneOf:
		if v.Int() > 0 {
			s := t.Options[v.Int()-1]
			return map[string]any{"kind": s.Name, "value": tr.members(s.Fields, v.Items())}
		}
	case model.Ref:
		if v.Ref() != 0 {
			return map[string]any{"$ref": float64(v.Ref())}
		}
	case model.ClassKind:
		if v.Int() > 0 {
			return tr.design.Classes[v.Int()-1].Name
		}
	case model.Custom:
		return tr.gameValue(t.Serializer.Like, v)
	case model.Vec2, model.Vec3, model.Rotator, model.Normal, model.Quat:
		axes := map[string]any{}
		for i, name := range axisNames[t.Kind] {
			axes[name] = number(v.Axis(i))
		}
		return axes
	}
	return nil
}

func number(x float64) any {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return map[string]any{"$float": strings.NewReplacer("+", "", "Inf", "Infinity").Replace(strconv.FormatFloat(x, 'g', -1, 64))}
	}
	return x
}

func (tr translator) members(fields []*model.Field, values []value.Value) map[string]any {
	members := map[string]any{}
	for i, f := range fields {
		members[f.Name] = tr.gameValue(f.Type, values[i])
	}
	return members
}

// fields is members for a class, whose server-only fields no client has.
func (tr translator) fields(c *model.Class, values []value.Value) map[string]any {
	fields := map[string]any{}
	for i, f := range c.Fields {
		if !f.Local {
			fields[f.Name] = tr.gameValue(f.Type, values[i])
		}
	}
	return fields
}

// witness notes what a Go client's game sees.
type witness struct {
	translator
	client    *engine.Client
	events    []event
	estimates int
	latest    map[engine.ObjectID]map[string]any // each object's fields as of its last event
}

func watch(d *model.Design, c *engine.Client) *witness {
	w := &witness{client: c, translator: translator{d}, latest: map[engine.ObjectID]map[string]any{}}
	drive.ClientOf(c).OnEvent(w.note)
	return w
}

func (w *witness) note(e drive.Event) {
	w.latest[e.Object] = w.fields(e.Class, e.Values)
	if e.Kind == drive.Estimated { // it is for the tools, and runs no hook
		w.estimates++
		return
	}
	noted := event{Kind: [...]string{"spawn", "update", "notify", "role", "call", "remove"}[e.Kind], ID: uint64(e.Object)}
	switch e.Kind {
	case drive.Spawned, drive.Estimated:
	case drive.Updated:
		var names []string
		for _, i := range e.Changed {
			names = append(names, e.Class.Fields[i].Name)
		}
		slices.Sort(names)
		noted.Name = strings.Join(names, ",")
	case drive.Notified:
		noted.Name, noted.Value = e.Field.Name, w.gameValue(e.Field.Type, e.Old)
	case drive.RoleChanged:
		noted.Name = e.Role.String()
	case drive.Called:
		noted.Name, noted.Value = e.Call.Name, []any{w.members(e.Call.Args.Fields, e.Args), float64(e.Tick)}
	case drive.Removed:
		noted.Name = e.Reason.String()
	}
	w.events = append(w.events, noted)
}

// view returns the client's state, and the events since the last view.
func (w *witness) view() view {
	v := view{Events: w.events, Synced: w.client.Synced(), Errors: w.client.Stats().PacketsMalformed}
	w.events = nil
	for r := range w.client.Replicas() {
		v.Objects = append(v.Objects, object{
			ID: uint64(r.ID()), StateTick: uint64(r.StateTick()), ClassName: r.Class(), Role: r.Role().String(), Owned: r.Owned(),
			Fields: w.latest[r.ID()],
		})
	}
	return v
}
