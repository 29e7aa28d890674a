package bind_test

import (
	"math"
	"reflect"
	"strings"
	"testing"
	"unsafe"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/repwright/repwright/engine/internal/bind"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/schema"
)

// thing returns a class with the given fields, in a design that has a few types for them to use.
func thing(t testing.TB, fields string) (*model.Class, bind.Options) {
	t.Helper()
	s, err := schema.Parse("test.yaml", []byte(`
format: 1
enums:
  Team: [red, blue, green]
  Nine: [a, b, c, d, e, f, g, h, i]
structs:
  Item: {fields: {id: int, label: {type: string, default: none}, cache: {type: int, replicate: false, default: 9}}}
  Heal: {fields: {note: string, amount: {type: float, bits: 64}}}
classes:
  Thing: {fields: {`+fields+`}}`))
	if err != nil {
		t.Fatal(err)
	}
	return model.Of(s).Class("Thing"), bind.Options{Design: model.Of(s)}
}

func record[T any](t testing.TB, fields string) *bind.Record {
	t.Helper()
	class, options := thing(t, fields)
	r, err := bind.NewRecord(reflect.TypeFor[T](), class.Name, class.Fields, options)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func load[T any](r *bind.Record, x T) []value.Value {
	scratch := r.NewScratch()
	r.Load(unsafe.Pointer(&x), scratch)
	return scratch
}

type item struct {
	ID    int64
	Label string
	Cache int64
}

type heal struct {
	Note   string
	Amount float64
}

type action struct {
	Item *item
	Heal *heal
}

type Base struct {
	Alive bool
	Small int8
}

type everything struct {
	Base
	RunSpeed float32
	Where    [3]float64
	Renamed  uint16 `rep:"count"`
	Name     string
	Blob     []byte
	Key      [4]byte
	Items    []item
	Grid     [2][]int64
	Scores   map[string]item
	Action   action
	Target   unit.ObjectID
}

const everyField = `alive: bool, small: {type: int, range: [-128, 127]}, run_speed: float,
    where: {type: vec3, bits: 64}, count: {type: int, range: [0, 65535]}, name: string, blob: bytes,
    key: {type: bytes, max: 4}, items: {type: array, of: Item}, grid: {type: array, length: 2, of: {type: array, of: int}},
    scores: {type: map, key: string, of: Item}, action: {type: oneof, of: [Item, Heal]}, target: ref`

func TestAnyValueSurvivesScratchThatHeldOthers(t *testing.T) {
	r := record[everything](t, everyField)
	scratch := r.NewScratch()
	values := rapid.Make[everything]()
	for seed := range 300 {
		want := values.Example(seed)
		if seed%2 == 0 {
			want.Action.Item = nil
		} else if want.Action.Item != nil {
			want.Action.Heal = nil
		}
		r.Load(unsafe.Pointer(&want), scratch)
		var got everything
		r.Store(unsafe.Pointer(&got), scratch)
		if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
			t.Fatalf("seed %d:\n%s", seed, diff)
		}
	}
}

func TestLoadingWhatDidNotGrowAllocatesNothing(t *testing.T) {
	r := record[everything](t, everyField)
	x := everything{Name: "a", Blob: []byte("xyz"), Items: make([]item, 9), Action: action{Heal: &heal{Note: "n"}}}
	scratch := load(r, x)
	if n := testing.AllocsPerRun(50, func() {
		x.Where[0]++
		x.Items[3].ID++
		r.Load(unsafe.Pointer(&x), scratch)
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestSwitchingAnOptionLeavesTheSchemasDefaultsAlone(t *testing.T) {
	type short struct{ ID int64 }
	type long struct{ Note string }
	type state struct {
		Action struct {
			Item *short
			Heal *long
		}
	}
	r := record[state](t, "action: {type: oneof, of: [Item, Heal]}")
	var a, b state
	a.Action.Item, b.Action.Heal = &short{1}, &long{"changed"}
	scratch := r.NewScratch()
	for _, x := range []*state{&a, &b, &a} {
		r.Load(unsafe.Pointer(x), scratch)
	}
	if got := scratch[0].Items()[1].Text(); got != "none" {
		t.Errorf("the omitted label is %q", got)
	}
}

func TestApplyingKeepsLocalMembersAndEarlierCopies(t *testing.T) {
	type state struct {
		One    item
		Items  []item
		Scores map[string]item
		Action action
	}
	r := record[state](t, `one: Item, items: {type: array, of: Item}, scores: {type: map, key: string, of: Item},
    action: {type: oneof, of: [Item, Heal]}`)
	mine, sent, kept := item{1, "old", 77}, item{2, "new", 9}, item{2, "new", 77}
	fresh := func() state {
		held := mine
		return state{mine, []item{mine}, map[string]item{"a": mine}, action{Item: &held}}
	}
	got := fresh()
	earlier := got
	for i, v := range load(r, state{sent, []item{sent, sent}, map[string]item{"a": sent, "b": sent}, action{Item: &sent}}) {
		r.Apply(unsafe.Pointer(&got), i, v)
	}
	want := state{kept, []item{kept, sent}, map[string]item{"a": kept, "b": sent}, action{Item: &kept}}
	if diff := cmp.Diff(want, got) + cmp.Diff(fresh(), earlier); diff != "" {
		t.Error(diff)
	}
}

func TestVectorsGoByAxisNamesThenByOrder(t *testing.T) {
	type state struct {
		Turn struct {
			W float32
			V [3]float32
		}
		Look struct{ Yaw, Pitch, Roll float64 }
		Spot struct{ A, B float64 }
	}
	var x state
	x.Turn.W, x.Turn.V = 4, [3]float32{1, 2, 3}
	x.Look.Pitch, x.Look.Yaw, x.Look.Roll = 1, 2, 3
	x.Spot.A, x.Spot.B = 1, 2
	got := load(record[state](t, "turn: quat, look: rotator, spot: vec2"), x)
	for i, want := range []value.Vec{{1, 2, 3, 4}, {1, 2, 3}, {1, 2}} {
		if got[i].Vec() != want {
			t.Errorf("field %d is %v, want %v", i, got[i].Vec(), want)
		}
	}
}

func TestNamesAreIndexesOrStrings(t *testing.T) {
	type state struct {
		A     string
		B     uint8
		Bits  uint8
		List  []string
		Class string
	}
	r := record[state](t, "a: Team, b: Team, bits: {type: flags, of: Team}, list: {type: flags, of: Team}, class: class")
	want := state{"green", 1, 0b101, []string{"red", "green"}, "Thing"}
	values := load(r, want)
	for i, n := range []int64{2, 1, 5, 5, 1} {
		if values[i].Int() != n {
			t.Errorf("field %d is %d, want %d", i, values[i].Int(), n)
		}
	}
	var got state
	r.Store(unsafe.Pointer(&got), values)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestIntegersSaturateAndNeverWrap(t *testing.T) {
	type state struct {
		Big   uint64
		Small int8
	}
	r := record[state](t, "big: {type: int, range: [0, 9]}, small: {type: int, range: [0, 9]}")
	if got := load(r, state{Big: math.MaxUint64})[0].Int(); got != math.MaxInt64 {
		t.Errorf("the largest uint64 became %d", got)
	}
	var got state
	r.Store(unsafe.Pointer(&got), []value.Value{value.Int(-5), value.Int(300)})
	if got != (state{0, 127}) {
		t.Errorf("got %+v", got)
	}
}

func TestAMisfitNamesTheFieldAndTheCure(t *testing.T) {
	for _, c := range []struct {
		fields string
		state  any
		want   string
	}{
		{"health: int", struct{ Helth int64 }{}, `field Helth matches nothing in Thing (tag it ` + "`rep:\"-\"`" + ` to leave it out); did you mean "health"?`},
		{"health: int", struct {
			A int64 `rep:"hp"`
		}{}, `is tagged "hp", which Thing lacks`},
		{"a_b: bool, ab: bool", struct{ AB bool }{}, `could be "a_b" or "ab"`},
		{"alive: bool, small: bool", struct {
			Base
			ALIVE bool
		}{}, `field ALIVE matches "alive", and so does field Alive`},
		{"alive: bool", struct{ *Base }{}, "embedded pointer"},
		{"n: {type: int, range: [0, 255]}", struct{ N int8 }{}, "field N, for Thing.n: int8 cannot hold the range [0, 255]"},
		{"n: {type: int, range: [-1, 1]}", struct{ N uint64 }{}, "cannot hold the range [-1, 1]"},
		{"n: int", struct{ N int32 }{}, "use int64, or give the int a range"},
		{"n: int", struct{ N float64 }{}, "use an integer type"},
		{"n: {type: float, range: [0, 1000000], precision: 0.001}", struct{ N float32 }{}, "use float64"},
		{"n: {type: vec2, bits: 64}", struct{ N [2]float32 }{}, "use float64 components"},
		{"n: vec3", struct{ N [2]float64 }{}, "use engine.Vec3"},
		{"n: {type: flags, of: Nine}", struct{ N uint8 }{}, "the 9 flags of Nine"},
		{"n: {type: array, of: bool}", struct{ N [64]bool }{}, "use a slice"},
		{"n: {type: array, of: Item}", struct{ N []struct{ ID string } }{}, "for Thing.n: items: field ID, for Item.id: string"},
		{"n: {type: oneof, of: [Item]}", struct{ N struct{ Item item } }{}, "a pointer field for each of Item"},
		{"n: ref", struct{ N int }{}, "use engine.ObjectID"},
		{"n: bool", 7, "use a struct"},
	} {
		class, options := thing(t, c.fields)
		_, err := bind.NewRecord(reflect.TypeOf(c.state), class.Name, class.Fields, options)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%T for %s: got %v, want %s", c.state, c.fields, err, c.want)
		}
	}
}
