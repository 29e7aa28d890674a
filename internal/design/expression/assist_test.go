package expression_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/repwright/repwright/internal/design/expression"
	"github.com/repwright/repwright/internal/design/model"
)

func TestExplainPutsTheValuesIn(t *testing.T) {
	scope, env := world()
	env.Random = func() float64 { panic("explaining must not disturb a scenario's random numbers") }
	for source, want := range map[string]string{
		"team == client.team":                 "team (red) == client.team (blue)",
		"!net.owner || net.distance < 50":     "!net.owner (true) || net.distance (12.5) < 50",
		"health * speed > length(position)":   "health (80) * speed (2.5) > length(position) (5)",
		"(health - 1) * 0.5 > health % 7":     "(health (80) - 1) * 0.5 > health (80) % 7",
		"shot.damage in items && kind != nil": "shot.damage (30) in items ([7, 12]) && kind (Pawn) != nil",
		"items[rand(0, 1)] > 0":               "items[int(round(rand(0, 1)))] (12) > 0",
	} {
		if got := expression.Explain(compile(t, source, scope, nil), env, scope.Design); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestCompleteOffersWhatFitsAtTheCursor(t *testing.T) {
	scope, _ := world()
	scope.Inputs &^= model.InputRandom
	for marked, want := range map[string]string{
		"hea§":                  "health",
		"alive && net.d§":       "dirty demo distance simulated",
		"client.§":              "team",
		"(Team.§) == team":      "red blue green",
		"'é' == name && shot.§": "hit damage",
		"action.Shot.d§":        "damage",
		"(aim * 2).§":           "pitch yaw roll",
		"team == Team§":         "Team.red Team.blue Team.green team Team client.team",
		"owner§":                "owner_only net.owner skip_owner initial_or_owner",
		"alive && owner§":       "net.owner",
		"cl§":                   "client.team clamp(",
		"ran§":                  "",
		"name == 'hea§":         "",
		"1.5§":                  "",
	} {
		before, after, _ := strings.Cut(marked, "§")
		var got []string
		for _, c := range expression.Complete(before+after, len([]rune(before)), scope) {
			got = append(got, c.Text)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", marked, got, want)
		}
	}
}

func TestACompletionReplacesTheWholeWord(t *testing.T) {
	scope, _ := world()
	const source = "'é' < heaxx + 1"
	if got, cursor := expression.Complete(source, 9, scope)[0].Apply(source); got != "'é' < health + 1" || cursor != 12 {
		t.Errorf("got %q with the cursor at %d", got, cursor)
	}
}

func TestReferencesFindEveryDeclaredName(t *testing.T) {
	scope, _ := world()
	source := []rune(`"é" == name && "red" == client.team || false && action.Shot.hit && kind == Pawn && team != Team.blue`)
	references, err := expression.References(string(source), scope, boolType)
	var got []string
	for _, r := range references {
		got = append(got, string(source[r.Offset:r.Offset+r.Length]))
	}
	want := strings.Fields("name red team action Shot hit kind Pawn team Team blue")
	if err != nil || !slices.Equal(got, want) {
		t.Fatalf("got %q, %v", got, err)
	}
	if references[2].Field != scope.Design.Client[0] || references[8].Field != scope.Fields[4] || references[1].Value != "red" {
		t.Errorf("namesakes are confused: %+v", references)
	}
}

type results struct{}

func (results) Converged() bool              { return true }
func (results) Figure(name string) float64   { return map[string]float64{"kbps_down": 70.25}[name] }
func (results) Kbps(string) (float64, error) { return 3, nil }

func (results) OfClass(_, _ string) (float64, error) { return 1, nil }

func (results) Received(client, _ string) (int64, error) {
	if client != "bob" {
		return 0, errors.New("no such client")
	}
	return 2, nil
}

func TestExpectationsAskTheResults(t *testing.T) {
	for _, c := range []struct {
		source, explained string
		holds, fails      bool
	}{
		{"converged && kbps_down < 64", "converged (true) && kbps_down (70.25) < 64", false, false},
		{"received('bob', 'Pawn.ammo') < kbps('Pawn')", `received("bob", "Pawn.ammo") (2) < kbps("Pawn") (3)`, true, false},
		{"converged || received('bbo', 'Pawn') == 0", "converged || received('bbo', 'Pawn') == 0", false, true},
	} {
		e, failure := expression.CompileExpectation(c.source, model.Pos{})
		if failure != nil {
			t.Fatal(failure)
		}
		holds, err := e.Holds(results{})
		if explained := expression.ExplainExpectation(e, results{}); holds != c.holds || (err != nil) != c.fails || explained != c.explained {
			t.Errorf("%s: got %v, %v, %s", c.source, holds, err, explained)
		}
	}
	for source, want := range map[string]string{"kbps_dwn < 1": `"kbps_down"`, "kbps(ticks) < 1": "in quotes", "ticks": "expected a bool"} {
		if _, err := expression.CompileExpectation(source, model.Pos{}); err == nil || !strings.Contains(err.Message, want) {
			t.Errorf("%s: got %v, want %q", source, err, want)
		}
	}
}
