package netcode_test

import (
	"bytes"
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/netcode"
)

func listen(t *testing.T, addr string, o netcode.Options) *netcode.Listener {
	listener, err := netcode.Listen(addr, o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	return listener
}

// expectPlayer checks that a dial succeeded, and that the server sees its token's user data.
func expectPlayer(t *testing.T, listener *netcode.Listener, name string, link engine.Link, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	defer link.Close()
	peer := listener.Accept().(engine.NetworkLink).RemoteAddr().(*netcode.Peer)
	if got := string(bytes.TrimRight(peer.UserData[:], "\x00")); got != name {
		t.Errorf("the user data is %q, want %q", got, name)
	}
}

func TestAMountedListenerGivesTokensToThoseItAuthorizes(t *testing.T) {
	listener := listen(t, ":0", netcode.Options{Authorize: func(r *http.Request) ([]byte, error) {
		if r.Header.Get("Authorization") != "Bearer ticket" {
			return nil, errors.New("log in first")
		}
		return []byte("alice"), nil
	}})
	site := httptest.NewTLSServer(listener)
	defer site.Close()
	o := netcode.Options{TLS: site.Client().Transport.(*http.Transport).TLSClientConfig}

	if _, err := netcode.Dial(t.Context(), site.URL, o); err == nil || !strings.Contains(err.Error(), "log in first") {
		t.Errorf("without credentials, Dial gave %v", err)
	}
	o.Header = http.Header{"Authorization": {"Bearer ticket"}}
	link, err := netcode.Dial(t.Context(), site.URL, o)
	expectPlayer(t, listener, "alice", link, err)
}

func TestABackendsTokenTriesItsServersInTurn(t *testing.T) {
	o := netcode.Options{Key: netcode.NewKey(), ProtocolID: 42, MaxClients: 1}
	issuer := netcode.Issuer{Key: o.Key, ProtocolID: 42}
	listeners := []*netcode.Listener{listen(t, "127.0.0.1:0", o), listen(t, "127.0.0.1:0", o)}
	for _, l := range listeners {
		issuer.Servers = append(issuer.Servers, l.Addr().(*net.UDPAddr).AddrPort())
	}
	dial := func(name string) (engine.Link, error) {
		token, err := issuer.Issue([]byte(name))
		if err != nil {
			t.Fatal(err)
		}
		return netcode.DialToken(t.Context(), token, netcode.Options{})
	}
	first, firstErr := dial("alice")
	second, secondErr := dial("bob")
	if _, err := dial("carol"); !errors.Is(err, netcode.ErrFull) {
		t.Errorf("with both servers full, DialToken gave %v", err)
	}
	expectPlayer(t, listeners[0], "alice", first, firstErr)
	expectPlayer(t, listeners[1], "bob", second, secondErr)
}

func TestMistakesAreNamed(t *testing.T) {
	listener := listen(t, "127.0.0.1:0", netcode.Options{})
	servers := []netip.AddrPort{listener.Addr().(*net.UDPAddr).AddrPort()}
	stranger := netcode.Issuer{Key: netcode.NewKey(), Servers: servers}
	token, _ := stranger.Issue(nil)
	issue := func(i netcode.Issuer, userData []byte) error {
		_, err := i.Issue(userData)
		return err
	}
	dial := func(token []byte) error {
		_, err := netcode.DialToken(t.Context(), token, netcode.Options{Timeout: 200 * time.Millisecond})
		return err
	}
	for want, err := range map[string]error{
		"no key":          issue(netcode.Issuer{Servers: servers}, nil),
		"1 to 32 servers": issue(netcode.Issuer{Key: stranger.Key}, nil),
		"limit is 256":    issue(stranger, make([]byte, 257)),
		"must have 2048":  dial(token[:100]),
		"netcode 1.02":    dial(make([]byte, netcode.TokenSize)),
		"another key":     dial(token),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestDialTakesTLSSettingsThatOfferHTTP2(t *testing.T) {
	listener := listen(t, "127.0.0.1:0", netcode.Options{})
	site := httptest.NewUnstartedServer(listener)
	site.EnableHTTP2 = true
	site.StartTLS()
	defer site.Close()
	config := site.Client().Transport.(*http.Transport).TLSClientConfig
	config.NextProtos = []string{"h2", "http/1.1"}

	link, err := netcode.Dial(t.Context(), site.URL, netcode.Options{TLS: config})
	expectPlayer(t, listener, "", link, err)
	if !slices.Contains(config.NextProtos, "h2") {
		t.Error("Dial changed the caller's settings")
	}
}
