package workspace_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/preview"
	"github.com/repwright/repwright/ui/internal/form"
)

// playNew adds a scenario to a design, and plays it.
func playNew(t *testing.T, text string) (*model.Scenario, *preview.SimResult, string) {
	t.Helper()
	b := open(text)
	item, adding := b.Add(form.Item{"scenarios"})
	if err := adding.Wait(); err != nil || b.check() != nil {
		t.Fatalf("%v %v\n%s", err, b.check(), b.Document().Text())
	}
	var log strings.Builder
	result, err := preview.Simulate(t.Context(), b.Schema(), preview.SimOptions{Options: loopback.Options{Scenario: item[1]}, Log: &log})
	if err != nil || !result.Converged {
		t.Fatalf("%v, or it does not converge:\n%s", err, b.Document().Text())
	}
	return model.Of(b.Schema()).Scenario(item[1]), result, log.String()
}

func TestANewScenarioIsLikeAMatch(t *testing.T) {
	scenario, result, log := playNew(t, `format: 1
tick_rate: 10
classes:
  Door:
    fields: {position: &place {type: vec3, range: [-200, 200], precision: 0.01}, open: bool}
  Soldier:
    role: autonomous
    fields:
      position: *place
      velocity: {type: vec3, range: [-8, 8], precision: 0.1}
      pitch: angle
      items: {type: array, max: 4, of: int}
    calls:
      Reload: {to: server, reliable: true, args: {rounds: int}}
  Rocket:
    fields: {position: *place}
`)
	changed := map[string]int{}
	for line := range strings.Lines(log) {
		var event struct {
			Event, Object, Call string
			Fields              map[string]json.RawMessage
		}
		if err := json.Unmarshal([]byte(line), &event); err != nil {
			t.Fatal(err)
		}
		group := strings.TrimRight(event.Object, "0123456789")
		changed[group+" "+event.Event+event.Call]++
		for field := range event.Fields {
			changed[group+" "+event.Event+" "+field]++
		}
	}
	for _, want := range []string{
		"soldier update position", "soldier update pitch", "soldier update items", "soldier callReload",
		"crowd update position", "door update open", "rocket update position", "rocket remove",
	} {
		if changed[want] == 0 {
			t.Errorf("no %s among %v", want, changed)
		}
	}
	if changed["door update position"] > 0 || len(result.Warnings) > 0 || scenario.Clients[0].Link.Latency == 0 {
		t.Errorf("doors move, the link is perfect, or there are warnings: %v", result.Warnings)
	}
}

func TestANewScenarioPlaysForEveryKindOfField(t *testing.T) {
	playNew(t, everything(t))
}

func TestALinkPresetWritesItsFigures(t *testing.T) {
	b := open("format: 1\nscenarios:\n  s:\n    clients: [{name: a, link: {loss: 5%, burst: 2}}]\n")
	if err := b.write(form.Item{"scenarios", "s", "clients", "0"}, "Preset", "mobile"); err != nil || b.check() != nil {
		t.Fatal(err, b.check())
	}
	link := model.Of(b.Schema()).Scenarios[0].Clients[0].Link
	if link.Latency != 50*time.Millisecond || link.Loss != 0.02 || link.Burst != 2 {
		t.Errorf("the link is %+v", link)
	}
}
