package expression_test

import (
	"math"
	"strings"
	"testing"

	"github.com/repwright/repwright/internal/design/expression"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

var uintType = &model.Type{Kind: model.Int, IntRange: &model.IntRange{Hi: -1, Unsigned: true}}

// withID adds the field id, a uint64 that holds 2^63 + 5.
func withID() (expression.Scope, *model.Env) {
	scope, env := world()
	scope.Fields = append(scope.Fields, field("id", len(scope.Fields), uintType))
	env.Fields = append(env.Fields, value.Int(math.MinInt64+5))
	return scope, env
}

func TestAUint64ComputesAsUnsigned(t *testing.T) {
	scope, env := withID()
	for _, source := range []string{
		"id == 9223372036854775813", "id == 0x8000_0000_0000_0005", "id > 5 && 5 < id", "id < 18446744073709551615",
		"id % 10 == 3", "id + health == 9223372036854775893", "health + id > id", "min(7, id) == 7 && max(7, id) == id",
		"clamp(id, 0, 9) == 9", "abs(id) == id && floor(id) == id", "id / 2 > 4e18", "id > speed",
		`string(id) == "9223372036854775813"`, "id in [1, 9223372036854775813]", "(!alive ? 0 : id) > 1",
		"id > max(health, 0)", "id != len(items)", "-9223372036854775808 < 0",
	} {
		e := compile(t, source, scope, boolType)
		if !e.Bool(env) {
			t.Errorf("false: %s", expression.Explain(e, env, scope.Design))
		}
		if _, err := expression.FromTree(e.Tree, boolType); err != nil {
			t.Errorf("%s: %v", source, err)
		}
	}
}

func TestAnIntSaturatesWhereItChangesSign(t *testing.T) {
	scope, env := withID()
	for _, c := range []struct {
		source string
		t      *model.Type
		want   int64
	}{{"id", intType, math.MaxInt64}, {"-health", uintType, 0}, {"speed * 1e30", uintType, -1}, {"-speed", uintType, 0}} {
		if got := compile(t, c.source, scope, c.t).Eval(env).Int(); got != c.want {
			t.Errorf("%s: got %d, want %d", c.source, got, c.want)
		}
	}
	for _, source := range []string{"id == health", "id > -1", "id % health == 0", "min(health, id) == 0"} {
		if _, err := expression.Compile(source, model.Pos{}, scope, boolType); err == nil || !strings.Contains(err.Message, "can be negative") {
			t.Errorf("%s: got %v", source, err)
		}
	}
}
