package expression_test

import (
	"testing"

	"github.com/repwright/repwright/internal/design/expression"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

var (
	team  = &model.Enum{Decl: model.Decl{Name: "Team"}, Values: []string{"red", "blue", "green"}}
	actor = &model.Class{Decl: model.Decl{Name: "Actor"}}
	pawn  = &model.Class{Decl: model.Decl{Name: "Pawn"}, Index: 1, Parent: actor}

	intType    = &model.Type{Kind: model.Int}
	floatType  = expression.NumberType
	boolType   = expression.BoolType
	teamType   = &model.Type{Kind: model.EnumKind, Enum: team}
	flagsType  = &model.Type{Kind: model.Flags, Enum: team}
	vec3Type   = &model.Type{Kind: model.Vec3}
	aimType    = &model.Type{Kind: model.Rotator}
	stringType = &model.Type{Kind: model.String}

	shot = &model.Struct{Decl: model.Decl{Name: "Shot"}, Fields: []*model.Field{
		field("hit", 0, boolType), field("damage", 1, &model.Type{Kind: model.Int, Default: value.Int(5)}),
	}}
	idle       = &model.Struct{Decl: model.Decl{Name: "Idle"}}
	shotType   = &model.Type{Kind: model.StructKind, Struct: shot}
	actionType = &model.Type{Kind: model.OneOf, Options: []*model.Struct{idle, shot}}
)

func field(name string, index int, t *model.Type) *model.Field {
	return &model.Field{Decl: model.Decl{Name: name}, Index: index, Type: t}
}

func vector(axes ...float64) value.Value {
	var v value.Vec
	copy(v[:], axes)
	return value.Vector(v)
}

type views struct{}

func (views) Distance() float64 { return 12.5 }
func (views) Facing() float64   { return -1 }
func (views) LineOfSight() bool { return true }

// world returns a scope with a field of every kind, and values for them.
func world() (expression.Scope, *model.Env) {
	scope := expression.Scope{Inputs: ^model.Input(0), Args: []*model.Field{field("amount", 0, intType)}, Design: &model.Design{
		Enums: []*model.Enum{team}, Classes: []*model.Class{actor, pawn}, Client: []*model.Field{field("team", 0, teamType)},
	}}
	env := &model.Env{
		Args: []value.Value{value.Int(3)}, Client: []value.Value{value.Int(1)}, Self: 9, Net: model.NetOwner, Views: views{},
		Time: 2, Dt: 0.5, Tick: 4, Index: 7, Random: func() float64 { return 0.25 },
	}
	add := func(name string, t *model.Type, v value.Value) {
		scope.Fields, env.Fields = append(scope.Fields, field(name, len(scope.Fields), t)), append(env.Fields, v)
	}
	hit := value.List(value.Bool(true), value.Int(30))
	add("health", intType, value.Int(80))
	add("huge", intType, value.Int(1<<62+1))
	add("speed", floatType, value.Float(2.5))
	add("alive", boolType, value.Bool(true))
	add("team", teamType, value.Int(0))
	add("allies", flagsType, value.Value{}.WithFlag(0).WithFlag(2))
	add("position", vec3Type, vector(3, 4, 0))
	add("flat", &model.Type{Kind: model.Vec2}, vector(3, 4))
	add("aim", aimType, vector(10, 20, 30))
	add("spin", &model.Type{Kind: model.Quat}, vector(0, 0, 0, 1))
	add("name", stringType, value.Text("zoë"))
	add("items", &model.Type{Kind: model.Array, Elem: &model.Type{Kind: model.Int, Default: value.Int(1)}}, value.List(value.Int(7), value.Int(12)))
	add("scores", &model.Type{Kind: model.Map, Key: teamType, Elem: intType}, value.List(value.List(value.Int(1), value.Int(40))))
	add("shot", shotType, hit)
	add("action", actionType, value.Option(1, hit))
	add("target", &model.Type{Kind: model.Ref}, value.Ref(9))
	add("kind", &model.Type{Kind: model.ClassKind, Base: pawn}, value.Int(2))
	add("matches", intType, value.Int(2))
	add("length", floatType, value.Float(1.5))
	add("fuel", &model.Type{Kind: model.Custom, Serializer: &model.Serializer{Like: floatType}}, value.Float(0.5))
	return scope, env
}

func compile(tb testing.TB, source string, scope expression.Scope, want *model.Type) *model.Expr {
	tb.Helper()
	e, err := expression.Compile(source, model.Pos{}, scope, want)
	if err != nil {
		tb.Fatalf("%s: at %d: %v", source, err.Offset, err)
	}
	return e
}
