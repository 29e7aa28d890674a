package session

import (
	"testing"

	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/schema"
)

// How far a seek has got when another overtakes it depends on the clock, so this test takes the turns itself.
func TestASeekThatOvertakesAnotherHasAllItsHistory(t *testing.T) {
	design, err := schema.Parse("ball.yaml", []byte("format: 1\nclasses: {Ball: {fields: {position: vec2}}}"))
	if err != nil {
		t.Fatal(err)
	}
	packetsAt100 := func(ticksTowards290 int) int {
		s := &Session{recipe: Recipe{Schema: design}, focus: insight.Focus{View: insight.PacketsView}}
		defer s.drop()
		s.open()
		s.seek(290)
		for range ticksTowards290 {
			s.step()
		}
		s.seek(100)
		for s.open(); s.source.next() <= 100; {
			s.step()
		}
		return len(s.source.detail(s.focus).Packets)
	}
	if got, want := packetsAt100(90), packetsAt100(0); got != want || want < 100 {
		t.Errorf("the history has %d packets, and %d after a single seek", got, want)
	}
}
