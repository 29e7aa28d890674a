package netcode

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// ServeHTTP answers a GET or a POST with a new token for this listener, or with 403 if Options.Authorize
// refuses it. Mount it only behind HTTPS, since a token holds the session's keys.
func (l *Listener) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodGet && r.Method != http.MethodPost {
		w.Header().Set("Allow", "GET, POST")
		http.Error(w, "ask for a token with GET or POST", http.StatusMethodNotAllowed)
		return
	}
	var userData []byte
	if l.authorize != nil {
		var err error
		userData, err = l.authorize(r)
		if err != nil {
			http.Error(w, err.Error(), http.StatusForbidden)
			return
		}
	}
	issuer := l.issuer
	if issuer.Servers == nil {
		issuer.Servers = []netip.AddrPort{l.addressFor(r)}
	}
	token, err := issuer.Issue(userData)
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Cache-Control", "no-store")
	_, _ = w.Write(token) // a client that has gone needs none
}

// addressFor returns the socket's address. For a wildcard, that is the address on which the request arrived.
func (l *Listener) addressFor(r *http.Request) netip.AddrPort {
	bound := l.hub.Addr()
	local, known := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	if !bound.IP.IsUnspecified() || !known {
		return bound.AddrPort()
	}
	return netip.AddrPortFrom(local.AddrPort().Addr(), uint16(bound.Port))
}

// fetchToken asks a URL, or the HTTPS server at a bare "host:port", for a token.
func fetchToken(ctx context.Context, addr string, o Options) ([]byte, error) {
	if !strings.Contains(addr, "://") {
		addr = "https://" + addr
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, addr, nil)
	if err != nil {
		return nil, err
	}
	if o.Header != nil {
		request.Header = o.Header.Clone()
	}
	config := o.TLS.Clone()
	if config != nil {
		config.NextProtos = nil // it may offer HTTP/2, which a Transport with its own TLS settings does not speak
	}
	via := &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: config, DisableKeepAlives: true}
	response, err := (&http.Client{Transport: encryptedOnly{via}}).Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	return tokenIn(response)
}

// tokenIn returns the body of a reply. Its errors quote what the server wrote, and cut it short.
func tokenIn(response *http.Response) ([]byte, error) {
	body, err := io.ReadAll(io.LimitReader(response.Body, TokenSize+1))
	switch {
	case err != nil:
		return nil, err
	case response.StatusCode != http.StatusOK:
		code := response.StatusCode
		return nil, fmt.Errorf("the request for a token got %d %s: %.200q", code, http.StatusText(code), strings.TrimSpace(string(body)))
	case len(body) > TokenSize:
		return nil, fmt.Errorf("the reply is not a token: it has more than %d bytes", TokenSize)
	}
	return body, nil
}

// encryptedOnly refuses to fetch a token in the clear from another machine, after a redirect too.
type encryptedOnly struct{ http.RoundTripper }

func (e encryptedOnly) RoundTrip(r *http.Request) (*http.Response, error) {
	if !isPrivate(r.URL) {
		return nil, errors.New("a token holds the session's keys, so it must come over https")
	}
	return e.RoundTripper.RoundTrip(r)
}

func isPrivate(u *url.URL) bool {
	return u.Scheme == "https" || u.Hostname() == "localhost" || net.ParseIP(u.Hostname()).IsLoopback()
}
