package loopback_test

import (
	"testing"

	"github.com/repwright/repwright/loopback"
)

func TestADesignWithNoScenarioSendsAnInputOnEveryTick(t *testing.T) {
	p := playWhole(t, load(t, duel, ""), loopback.Options{})
	clients, ticks := len(p.stage.Clients()), int(p.Ticks())
	if len(p.calls) < clients*(ticks-90) || len(p.calls) > clients*ticks {
		t.Errorf("%d inputs ran for %d clients in %d ticks", len(p.calls), clients, ticks)
	}
}
