package expression_test

import (
	"math"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/expr-lang/expr"

	"github.com/repwright/repwright/internal/design/expression"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// grammar gives the forms of a bool, an int and a float, leaves first. B, I, F and N (any number) are holes.
var grammar = map[string][]string{
	"B": {"alive", "true", "false", "!(B)", "(B) && (B)", "(B) or (B)", "(B) == (B)", "N < N", "N >= N", "N == N", "N != N", "N <= N < N", "I in items", "I not in [I, I]"},
	"I": {"health", "3", "0", "items[-1]", "len(items)", "-(I)", "(I + I)", "I - I", "I * I", "((I) % 7)", "abs(I)", "min(I, I)", "max(I, I, I)", "(B ? I : I)"},
	"F": {"speed", "0.5", "2e1", "-(F)", "(F + N)", "N - F", "F * N", "(N / 4)", "(F) / 0.3", "abs(F)", "floor(F)", "ceil(F)", "round(F)", "min(F, F)", "(B ? F : F)", "(N) ** 2"},
}

var hole = regexp.MustCompile(`[BIFN]`)

func generate(r *rand.Rand, symbol string, depth int) string {
	if symbol == "N" {
		symbol = []string{"I", "F"}[r.IntN(2)]
	}
	forms := grammar[symbol]
	if depth == 0 {
		forms = forms[:3]
	}
	return hole.ReplaceAllStringFunc(forms[r.IntN(len(forms))], func(inner string) string { return generate(r, inner, depth-1) })
}

func TestClosuresAgreeWithExprsOwnMachine(t *testing.T) {
	scope, env := world()
	r := rand.New(rand.NewPCG(1, 2))
	for i := range 3000 {
		source := generate(r, []string{"B", "I", "F"}[i%3], 3)
		health, speed, alive := r.IntN(21)-10, r.NormFloat64()*10, r.IntN(2) == 0
		env.Fields[0], env.Fields[2], env.Fields[3] = value.Int(int64(health)), value.Float(speed), value.Bool(alive)
		want, err := expr.Eval(source, map[string]any{"health": health, "speed": speed, "alive": alive, "items": []int{7, 12}})
		if err != nil {
			t.Fatalf("%s: %v", source, err)
		}
		e := compile(t, source, scope, nil)
		for _, text := range []string{source, e.Tree.String()} {
			if got := native(compile(t, text, scope, nil), env); got != want && (!isNaN(got) || !isNaN(want)) {
				t.Fatalf("%s, as %s: got %v (%[3]T), want %v (%[4]T)", source, text, got, want)
			}
		}
	}
}

// The fuzzer seldom makes a well-formed expression, so this tries every operation on every pair of types.
func TestWhateverCompilesRunsAndSurvivesItsCanonicalForm(t *testing.T) {
	scope, env := world()
	operands := []string{"nil", "[]", "[1, 2]", "[[1], [2]][0]", "{}", "{hit: true}", "red", "'red'", "Pawn", "1", "-0.5", "action.Shot", "(alive ? nil : nil)"}
	for _, f := range scope.Fields {
		operands = append(operands, f.Name)
	}
	forms := strings.Split("A==B A<B A+B A*B A/B A%B A**B A\tin\tB A\tin\t[B] A[B] alive?A:B -A!=B A\tcontains\tB [A,B][1] "+
		"min(A,B) dot(A,B) cross(A,B) distance(A,B) len(A)+abs(B) normalize(A)*round(B) int(A)*length(B) string(A)+B", " ")
	compiled := 0
	for _, form := range forms {
		for i := range len(operands) * len(operands) {
			source := strings.NewReplacer("A", operands[i%len(operands)], "B", operands[i/len(operands)]).Replace(form)
			e, err := expression.Compile(source, model.Pos{}, scope, nil)
			if err != nil {
				continue
			}
			compiled++
			e.Eval(&model.Env{})
			expression.Explain(e, env, scope.Design)
			again, err := expression.Compile(e.Tree.String(), model.Pos{}, scope, e.Type)
			if err == nil && !value.Equal(again.Eval(env), e.Eval(env)) && !strings.Contains(e.Tree.String(), "0 / 0") {
				t.Errorf("%s differs from %s", source, e.Tree)
			}
		}
	}
	if compiled < 1000 {
		t.Errorf("only %d compiled", compiled)
	}
}

func isNaN(v any) bool {
	f, ok := v.(float64)
	return ok && math.IsNaN(f)
}

func native(e *model.Expr, env *model.Env) any {
	switch e.Type.Kind {
	case model.Bool:
		return e.Bool(env)
	case model.Int:
		return int(e.Eval(env).Int())
	case model.Float, model.Vec2, model.Vec3, model.Angle, model.Rotator, model.Normal, model.Quat, model.EnumKind,
		model.Flags, model.String, model.Bytes, model.Array, model.Map, model.StructKind, model.OneOf, model.Ref,
		model.ClassKind, model.Custom:
	}
	return e.Number(env)
}
