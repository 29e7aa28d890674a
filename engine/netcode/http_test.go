package netcode

import (
	"net/url"
	"testing"
)

func TestATokenComesInTheClearOnlyFromThisMachine(t *testing.T) {
	for text, want := range map[string]bool{
		"https://game.test/token": true, "http://localhost:8080": true, "http://127.0.0.1": true,
		"http://game.test": false, "http://localhost.game.test": false,
	} {
		u, err := url.Parse(text)
		if err != nil || isPrivate(u) != want {
			t.Errorf("%s: want %v; %v", text, want, err)
		}
	}
}
