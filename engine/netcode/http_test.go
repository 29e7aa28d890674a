package netcode

import (
	"bufio"
	"bytes"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"testing"
	"unicode"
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

// A token is mostly padding, so the input leaves out the zeros at the end of the reply.
func FuzzTokenReply(f *testing.F) {
	token, _ := Issuer{Key: NewKey(), Servers: []netip.AddrPort{here}}.Issue(nil)
	f.Add(slices.Concat([]byte("HTTP/1.1 200 OK\r\nContent-Length: 2048\r\n\r\n"), bytes.TrimRight(token, "\x00")))
	f.Add([]byte("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nab\r\n0\r\n\r\n"))
	f.Add([]byte("HTTP/1.0 200 OK\r\n\r\nwith no length"))
	f.Add([]byte("HTTP/1.1 403 \x1b[2J\r\nContent-Length: 3\r\n\r\nno\a"))
	padding := make([]byte, TokenSize)
	f.Fuzz(func(t *testing.T, reply []byte) {
		response, err := http.ReadResponse(bufio.NewReader(bytes.NewReader(slices.Concat(reply, padding))), nil)
		if err != nil {
			return
		}
		defer response.Body.Close()
		body, err := tokenIn(response)
		if len(body) > TokenSize || err != nil && strings.ContainsFunc(err.Error(), unicode.IsControl) {
			t.Fatalf("%d bytes, and the error %q", len(body), err)
		}
		token, err := parseToken(body)
		if err == nil && (len(token.request()) != requestSize || len(token.servers) == 0 || token.timeout() <= 0) {
			t.Errorf("accepted %+v", token.grant)
		}
	})
}
