package rooms_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"unicode"

	"github.com/repwright/repwright/engine"
)

// fixedDirectory holds one value for every room, as Redis may if another program writes to its keys.
type fixedDirectory struct{ owner string }

func (d fixedDirectory) Claim(context.Context, []string, string, time.Duration) ([]string, error) {
	return []string{d.owner}, nil
}
func (d fixedDirectory) Owner(context.Context, string) (string, error) { return d.owner, nil }
func (fixedDirectory) Release(context.Context, string, string) error   { return nil }

// Whatever the directory holds, a client is sent to that address, or is refused with a reason.
func FuzzDirectoryValue(f *testing.F) {
	for _, owner := range []string{"west:7777", "", "\x1b[2J", "\xff", strings.Repeat("w", 1024), strings.Repeat("w", 1025)} {
		f.Add(owner, true)
		f.Add(owner, false)
	}
	errRedirected := errors.New("redirected")
	f.Fuzz(func(t *testing.T, owner string, canOpen bool) {
		if owner == "east" {
			return
		}
		synctest.Test(t, func(t *testing.T) {
			n := &network{}
			g := n.newGame(t, options{Directory: fixedDirectory{owner}, PublicAddr: "east", CanOpen: func(string) bool { return canOpen }})
			g.connect = func(ctx context.Context, addr string) (engine.Link, error) {
				if addr == owner {
					return nil, errRedirected
				}
				return n.connect(ctx, addr)
			}
			_, err := g.dial("red", "alice")
			end, refused := errors.AsType[*engine.DisconnectError](err)
			if !errors.Is(err, errRedirected) && (!refused || end.Reason != engine.ReasonRefused) {
				t.Errorf("Dial gave %v", err)
			}
			err = g.Open(t.Context(), "red")
			if err == nil || strings.ContainsFunc(err.Error(), unicode.IsControl) {
				t.Errorf("Open gave %q", err)
			}
		})
	})
}
