package transport

import (
	"context"
	"errors"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"github.com/repwright/repwright/engine"
)

type fakeLink struct {
	engine.Link
	closed bool
}

func (l *fakeLink) Close() error {
	l.closed = true
	return nil
}

func TestDialFindsTheAddressThatAnswers(t *testing.T) {
	const never = time.Hour
	errRefused := errors.New("refused")
	type server struct {
		after   time.Duration
		refuses bool
	}
	for name, c := range map[string]struct {
		servers []server
		winner  int // -1 for none
		took    time.Duration
	}{
		"the first":           {[]server{{}, {}}, 0, 0},
		"the first refuses":   {[]server{{refuses: true}, {}}, 1, 0},
		"two are silent":      {[]server{{after: never}, {after: never}, {}}, 2, 2 * headStart},
		"the first is slow":   {[]server{{after: time.Second}, {refuses: true}}, 0, time.Second},
		"both answer at once": {[]server{{after: 2 * headStart}, {after: headStart}}, 0, 2 * headStart},
		"all refuse":          {[]server{{refuses: true}, {refuses: true}}, -1, 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			var addresses []netip.AddrPort
			for i := range c.servers {
				addresses = append(addresses, netip.AddrPortFrom(netip.Addr{}, uint16(i)))
			}
			links, start := make([]*fakeLink, len(c.servers)), time.Now()
			got, err := dialFirst(t.Context(), addresses, func(ctx context.Context, to netip.AddrPort) (engine.Link, error) {
				s := c.servers[to.Port()]
				if s.after == never {
					<-ctx.Done()
					return nil, ctx.Err()
				}
				time.Sleep(s.after)
				if s.refuses {
					return nil, errRefused
				}
				links[to.Port()] = &fakeLink{}
				return links[to.Port()], nil
			})
			synctest.Wait()
			if c.winner < 0 && !errors.Is(err, errRefused) || c.winner >= 0 && got != links[c.winner] || time.Since(start) != c.took {
				t.Errorf("%s: got %v, %v after %v", name, got, err, time.Since(start))
			}
			for i, link := range links {
				if link != nil && link.closed == (i == c.winner) {
					t.Errorf("%s: link %d has closed = %v", name, i, link.closed)
				}
			}
		})
	}
}
