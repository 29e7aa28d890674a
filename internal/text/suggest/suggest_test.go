package suggest_test

import (
	"testing"

	"github.com/repwright/repwright/internal/text/suggest"
)

func TestOnlyANearNameIsSuggested(t *testing.T) {
	known := []string{"tick_rate", "range", "float", "bool", "position", "x", "int"}
	for word, want := range map[string]string{
		"tickRate": "tick_rate", "rnage": "range", "flaot": "float", "boolean": "bool", "pos": "position", "X": "x",
		"itn": "int", "y": "", "velocity": "", "": "", "range": "",
	} {
		if got := suggest.Closest(word, known); got != want {
			t.Errorf("%q: got %q, want %q", word, got, want)
		}
	}
	if got := suggest.Hint("flot", known); got != `; did you mean "float"?` {
		t.Errorf("got %q", got)
	}
}
