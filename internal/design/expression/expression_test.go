package expression_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/repwright/repwright/internal/design/expression"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

var truths = []string{
	"health > 50 && alive and not (speed >= 3 or !alive)", "1 < speed < health", "health / 32 == 2.5", "-health % 7 == -3",
	"health % (health - 80) == 0", "speed % 1 == 0.5", "2 ** amount == 8", "huge - 1 != huge", "self.health == health",
	"team == Team.red", "team == red", "blue == client.team", `team != "green"`, "team < client.team", "team in [red, Team.green]",
	"Team.green in allies", "client.team not in allies", "len(allies) == 2", "allies == [green, red]",
	"12 in items", "items[1] == items[-1]", "items[2] == 1 && items[-3] == 1", "items == [7, 12]", "health in [1.5, 80]",
	"blue in scores && !(red in scores)", "scores[client.team] == scores.blue && scores.red == 0",
	"shot.hit && shot.damage == 30", "shot == {hit: true, damage: 30}", "shot != {hit: true}",
	"action != nil", "Shot in action && !('Idle' in action)", "action.Idle == nil", "action.Shot == shot", "action == {Shot: shot}",
	"target == self && target != nil", "kind == Pawn && kind != nil",
	`name == "zoë" && name < "zz" && len(name) == 3`, `name startsWith "z" && name contains "o" && name not endsWith "x"`,
	"length(position) == 5", "position * 2 == [6, 8, 0]", "2 * position - [1, 1, 1] == vec3(5, 7, -1)", "-position == vec3(-3, -4, 0)",
	"flat / flat == vec2(1, 1)", "length(flat * (1 / 0)) > 1", "dot(position, [1, 1, 9]) == 7", "distance(flat, [0, 0]) == 5",
	"normalize(flat).x == 0.6", "normalize(position * 0) == [0, 0, 0]", "cross(position, [0, 0, 1]) == [4, -3, 0]",
	"aim.pitch + aim.yaw == aim.roll", "spin.w == 1 && spin == quat(0, 0, 0, 1)",
	"max(1, speed) == 2.5", "min(health, 90, 70) == 70", "clamp(health, 0, 10) == 10", "abs(-speed) == sqrt(6.25)",
	"round(-speed) == -3 && floor(speed) == 2 && ceil(speed) == 3 && int(-speed) == -2", "sin(health - 80) == 0 && cos(health - 80) == 1",
	"net.owner && net.dirty && !net.initial && !net.demo", "net.distance == 12.5 && net.facing < 0 && net.line_of_sight",
	"time == tick * dt && index == 7", "rand(4, 8) == 5", "chance(0.3) && !chance(0.2)",
	"matches > 1 && 3 > matches", "length == 1.5 && length(flat) == 5", "fuel * 2 == 1", "if alive { true } else { false }",
}

func TestTheLanguageMeansWhatTheManualSays(t *testing.T) {
	scope, env := world()
	for _, source := range truths {
		if e := compile(t, source, scope, boolType); !e.Bool(env) {
			t.Errorf("false: %s", expression.Explain(e, env, scope.Design))
		}
	}
}

func TestNumbersVectorsAndLogicAllocateNothing(t *testing.T) {
	scope, env := world()
	for _, source := range truths {
		e := compile(t, source, scope, boolType)
		if allocations := testing.AllocsPerRun(5, func() { e.Eval(env) }); allocations > 0 {
			t.Errorf("%s allocates %v times", source, allocations)
		}
	}
}

func TestAResultIsConvertedToTheWantedType(t *testing.T) {
	scope, env := world()
	for _, c := range []struct {
		source string
		t      *model.Type
		want   value.Value
	}{
		{"speed", intType, value.Int(3)},
		{"-speed", intType, value.Int(-3)},
		{"speed / 0", intType, value.Int(math.MaxInt64)},
		{"-1e300 * speed", intType, value.Int(math.MinInt64)},
		{"sqrt(-speed)", intType, value.Int(0)},
		{"alive ? huge : speed", intType, value.Int(1<<62 + 1)},
		{"health", floatType, value.Float(80)},
		{"[1, health, 3]", aimType, vector(1, 80, 3)},
		{"alive ? green : red", teamType, value.Int(2)},
		{"[client.team]", flagsType, value.Value{}.WithFlag(1)},
		{"{hit: alive}", shotType, value.List(value.Bool(true), value.Int(5))},
		{"alive ? nil : action", actionType, value.Value{}},
		{`"bot" + string(index)`, stringType, value.Text("bot7")},
	} {
		if got := compile(t, c.source, scope, c.t).Eval(env); !value.Equal(got, c.want) {
			t.Errorf("%s as %s: got %v, want %v", c.source, c.t.Kind, got, c.want)
		}
	}
}

func TestProductsAreNeverFusedWithSums(t *testing.T) {
	scope, env := world()
	env.Fields[2], env.Fields[6] = value.Float(1+0x1p-30), vector(1+0x1p-30, 1, 0)
	for _, source := range []string{"speed * (2 - speed) - 1", "dot(position, [2 - speed, -1, 0])"} {
		if got := compile(t, source, scope, floatType).Number(env); got != 0 {
			t.Errorf("%s is %g; a rounded product gives 0", source, got)
		}
	}
}

func TestAnErrorNamesItsCauseAndPlace(t *testing.T) {
	scope, _ := world()
	for marked, want := range map[string]string{ // § marks the place
		"alive && §helth > 0":       `unknown name "helth"; did you mean "health"?`,
		"'é' == name && net.§onwer": `did you mean "owner"?`,
		"§owner":                    `did you mean "net.owner"?`,
		"§ownr_only":                `did you mean "owner_only"?`,
		"alive && §owner_only":      "inside an expression write net.owner",
		"team == Team.§rde":         `Team has no value "rde"`,
		"client.§taem == team":      `did you mean "team"?`,
		"shot.§hti":                 `a Shot has no "hti"`,
		"flat.§z > 0":               `a vec2 has no "z"`,
		"target.§health > 0":        "cannot read another's",
		"§lenght(flat) > 0":         `did you mean "length"?`,
		"§clamp(1, 2) > 0":          "clamp(x, lo, hi)",
		"length(§items) > 0":        "with len",
		"§speed in items":           "cannot look for a float among ints",
		"§health":                   "expected a bool, but this is an int; compare it",
		"team == §1":                "cannot compare a Team with an int",
		"position §+ flat == flat":  "cannot use + on a vec3 and a vec2",
		"position == §[1, 2]":       "takes 3 numbers, not 2",
		"alive ? true : §1":         "one branch is a bool",
		"health == §nil":            "an int is never nil",
		"kind == §Actor":            "Actor does not extend Pawn",
		"health §= 1":               "compare with ==",
		"alive §| true":             "write ||",
		"alive &&§":                 "ends too soon",
		"§(alive":                   "never closed",
		"§ ":                        "empty",
		"health in 1§..5":           "no ranges",
		"name §matches 'x'":         "not part of",
		"let §a = 1; true":          "not part of",
		"§all(items, # > 0)":        `unknown function "all"`,
	} {
		before, after, _ := strings.Cut(marked, "§")
		_, err := expression.Compile(before+after, model.Pos{}, scope, boolType)
		if err == nil || !strings.Contains(err.Message, want) || err.Offset != len([]rune(before)) {
			t.Errorf("%s: got %#v, want %q", marked, err, want)
		}
	}
}

func TestAnInputIsRefusedWhereItHasNoValue(t *testing.T) {
	scope, _ := world()
	scope.Inputs, scope.DtOnly = model.InputClock, true
	compile(t, "position + position * dt", scope, vec3Type)
	for _, source := range []string{"time", "rand(0, 1)", "net.dirty", "net.distance", "client.team", "self"} {
		if _, err := expression.Compile(source, model.Pos{}, scope, nil); err == nil || !strings.Contains(err.Message, "it can be used in") {
			t.Errorf("%s: got %v", source, err)
		}
	}
}

func TestHugeExpressionsAreRefused(t *testing.T) {
	scope, _ := world()
	doubling := "health"
	for range 60 {
		doubling = "(0 < " + doubling + " < 9 ? 1 : 2)"
	}
	for _, source := range []string{
		strings.Repeat("1+", 5000) + "1", strings.Repeat("(", 900) + "1" + strings.Repeat(")", 900), strings.Repeat("!", 900) + "alive", doubling,
	} {
		if _, err := expression.Compile(source, model.Pos{}, scope, nil); err == nil {
			t.Errorf("%.20s... compiled", source)
		}
	}
}

func TestReadsAreThoseLeftAfterFolding(t *testing.T) {
	scope, _ := world()
	reads := compile(t, "net.dirty && (speed > health || net.owner || 1 > 2 && net.demo) && health > amount", scope, boolType).Reads
	if !slices.Equal(reads.Fields, []int{0, 2}) || reads.Inputs != model.NetOwner|model.InputArgs {
		t.Errorf("got %+v", reads)
	}
}

func TestEveryPresetCompiles(t *testing.T) {
	for _, name := range expression.Presets {
		source, _ := expression.Preset(name)
		compile(t, source, expression.Scope{Inputs: model.NetFlags}, boolType)
	}
}

func TestTheCanonicalFormIgnoresSpelling(t *testing.T) {
	scope, _ := world()
	for source, want := range map[string]string{
		"((alive))  and not (team in ['red'])":   "alive && !(team in [Team.red])",
		"alive ? position : vec3(0, 1 - 1, 0.0)": "alive ? position : vec3(0.0, 0.0, 0.0)",
		"health - (health - 1) * speed":          "float(health) - float(health - 1) * speed",
		"action.Shot != nil":                     "Shot in action",
	} {
		if got := compile(t, source, scope, nil).Tree.String(); got != want {
			t.Errorf("%s: got %s, want %s", source, got, want)
		}
	}
}

func TestOnlyBoolIntAndEnumLogicIsExact(t *testing.T) {
	scope, _ := world()
	for source, want := range map[string]bool{
		"alive && health % 2 == 0": true, "team in allies || team in [red]": true, "shot.hit && len(items) > items[0]": true,
		"speed > 0": false, "health / 2 > 1": false, "position != [0, 0, 0]": false, "int(speed) > 0": false, "items[speed] > 0": false,
	} {
		if got := compile(t, source, scope, boolType).Tree.Exact(); got != want {
			t.Errorf("%s: got %v", source, got)
		}
	}
	scope.Fields[0].Else = compile(t, "speed * 3", scope, intType)
	if compile(t, "health > 0", scope, boolType).Tree.Exact() {
		t.Error("an int whose `else` is float arithmetic counts as exact")
	}
}

func FuzzCompile(f *testing.F) {
	for _, source := range truths {
		f.Add(source, uint8(3))
	}
	scope, env := world()
	f.Fuzz(func(t *testing.T, source string, pick uint8) {
		expression.Complete(source, int(pick), scope)
		expression.Questions(source)
		for _, want := range []*model.Type{nil, scope.Fields[int(pick)%len(scope.Fields)].Type} {
			e, err := expression.Compile(source, model.Pos{}, scope, want)
			if err != nil {
				if err.Offset < 0 || err.Offset > len([]rune(source)) {
					t.Errorf("the error %q is at %d, outside the source", err.Message, err.Offset)
				}
				continue
			}
			e.Eval(env)
			e.Eval(&model.Env{})
			expression.Explain(e, env, scope.Design)
			_ = e.Tree.String()
		}
	})
}

func BenchmarkRun(b *testing.B) {
	scope, env := world()
	for name, source := range map[string]string{
		"condition": "team != client.team && (health < 50 || net.owner)",
		"motion":    "position + position * dt",
		"terrain":   "vec3(position.x, position.y, 20 + 10 * sin(position.x / 100) * cos(position.y / 100))",
	} {
		e := compile(b, source, scope, nil)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				e.Eval(env)
			}
		})
	}
}

func BenchmarkCompile(b *testing.B) {
	scope, _ := world()
	for b.Loop() {
		compile(b, "team != client.team && (health < 50 || net.owner)", scope, boolType)
	}
}
