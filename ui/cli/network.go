package cli

import (
	"context"
	"crypto/sha256"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/netcode"
	"github.com/repwright/repwright/engine/quic"
	"github.com/repwright/repwright/engine/udp"
	"github.com/repwright/repwright/engine/webtransport"
	"github.com/repwright/repwright/engine/ws"
	"github.com/repwright/repwright/ui/internal/trust"
)

// networkFlags choose and configure the transport of serve and connect.
type networkFlags struct {
	transport     string
	timeout       timeFlag
	cert, key, ca string
	public        string
	// certificateHash is set by listen, if pages need it to trust the server.
	certificateHash []byte
}

// needsTLS reports that the transport cannot run without a certificate.
func (f *networkFlags) needsTLS() bool { return f.transport != "udp" && f.transport != "ws" }

func (f *networkFlags) add(cmd *cobra.Command) {
	choiceFlag(cmd, &f.transport, "transport", "what carries the packets", "udp", "netcode", "quic", "webtransport", "ws")
	cmd.Flags().Var(&f.timeout, "timeout", "give up on a peer that is silent for this long")
}

// address completes PORT and :PORT to loopback, so that nothing faces a network unless it is told to.
func address(text string) (string, error) {
	host, port, err := net.SplitHostPort(text)
	if err != nil {
		host, port = "", text
	}
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return "", usagef("%q is not an address such as 127.0.0.1:7777", text)
	}
	if host == "" {
		host = "127.0.0.1"
	}
	return net.JoinHostPort(host, port), nil
}

func onLoopback(addr string) bool {
	host, _, _ := net.SplitHostPort(addr)
	link, err := url.Parse(addr)
	if err == nil && link.Host != "" {
		host = link.Hostname()
	}
	ip, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && ip.IsLoopback()
}

func isWildcard(addr string) bool {
	ip, err := netip.ParseAddrPort(addr)
	return err == nil && ip.Addr().IsUnspecified()
}

type listener interface {
	engine.Listener
	Addr() net.Addr
}

// listen opens a listener for at least that many clients.
func (f *networkFlags) listen(app *app, addr string, clients int, logger *slog.Logger) (listener, error) {
	config, err := f.serverTLS(app, addr)
	if err != nil {
		return nil, err
	}
	const usual = 1024                                               // the transports' default, which leaves room for those who will be refused
	timeout, most := time.Duration(f.timeout), max(usual, 2*clients) // one that resumes has two links for a moment
	switch f.transport {
	case "netcode":
		return netcode.Listen(addr, netcode.Options{TLS: config, Timeout: timeout, MaxClients: most, Logger: logger, PublicAddr: f.public})
	case "quic":
		return quic.Listen(addr, quic.Options{TLS: config, Timeout: timeout, MaxClients: most, Logger: logger})
	case "webtransport":
		fallBack := ws.Options{TLS: config, Timeout: timeout, MaxClients: most, Origins: localOrigins, Logger: logger}
		if f.cert == "" {
			hash := sha256.Sum256(config.Certificates[0].Certificate[0])
			f.certificateHash = hash[:]
			fallBack.TLS = nil // a page cannot trust a WebSocket's certificate by its hash
		}
		o := webtransport.Options{TLS: config, Timeout: timeout, MaxClients: most, Origins: localOrigins, Logger: logger}
		return listenForBrowsers(addr, o, fallBack)
	case "ws":
		return ws.Listen(addr, ws.Options{TLS: config, Timeout: timeout, MaxClients: most, Origins: localOrigins, Logger: logger})
	default:
		return udp.Listen(addr, udp.Options{Timeout: timeout, MaxClients: most, Logger: logger, Batch: true})
	}
}

// browserListener takes WebTransport on a UDP port, and WebSocket on the TCP port with the same number.
type browserListener struct {
	*webtransport.Listener
	fallBack *ws.Listener
}

func listenForBrowsers(addr string, o webtransport.Options, fallBack ws.Options) (listener, error) {
	for tries := 1; ; tries++ {
		datagrams, err := webtransport.Listen(addr, o)
		if err != nil {
			return nil, err
		}
		stream, err := ws.Listen(datagrams.Addr().String(), fallBack)
		if err == nil {
			return browserListener{datagrams, stream}, nil
		}
		datagrams.Close()
		// A number that the system picked as free for UDP may be taken for TCP.
		if !strings.HasSuffix(addr, ":0") || tries == 20 {
			return nil, err
		}
	}
}

func (b browserListener) Accept() engine.Link {
	link := b.Listener.Accept()
	if link == nil {
		return b.fallBack.Accept()
	}
	return link
}

func (b browserListener) Close() error { return errors.Join(b.Listener.Close(), b.fallBack.Close()) }

// localOrigins lets a page that is served from this machine, on any port, connect.
var localOrigins = []string{"localhost", "localhost:*", "127.0.0.1", "127.0.0.1:*"}

func (f *networkFlags) serverTLS(app *app, addr string) (*tls.Config, error) {
	var certificate tls.Certificate
	var err error
	switch {
	case (f.cert == "") != (f.key == ""):
		return nil, usagef("--cert and --key go together")
	case f.cert != "" && f.transport == "udp":
		return nil, usagef("udp is not encrypted: --cert is for the other transports")
	case f.cert != "":
		certificate, err = tls.LoadX509KeyPair(f.cert, f.key)
	case !f.needsTLS():
		return nil, nil
	case f.transport == "webtransport":
		certificate, err = webtransport.SelfSigned()
	default:
		if !onLoopback(addr) {
			app.warnf("without --cert and --key, clients on other machines will refuse this server's certificate")
		}
		certificate, err = quic.SelfSigned()
	}
	if err != nil {
		return nil, fmt.Errorf("the certificate: %w", err)
	}
	return &tls.Config{Certificates: []tls.Certificate{certificate}}, nil
}

func (f *networkFlags) dial(ctx context.Context, addr string) (link engine.Link, err error) {
	takesURL := f.transport != "udp" && f.transport != "quic"
	if !takesURL || !strings.Contains(addr, "://") {
		if addr, err = address(addr); err != nil {
			return nil, err
		}
	}
	config, err := f.clientTLS(addr)
	if err != nil {
		return nil, err
	}
	timeout := time.Duration(f.timeout)
	switch f.transport {
	case "netcode":
		return netcode.Dial(ctx, addr, netcode.Options{TLS: config, Timeout: timeout})
	case "quic":
		return quic.Dial(ctx, addr, quic.Options{TLS: config, Timeout: timeout})
	case "webtransport":
		return webtransport.Dial(ctx, addr, webtransport.Options{TLS: config, Timeout: timeout})
	case "ws":
		return ws.Dial(ctx, addr, ws.Options{TLS: config, Timeout: timeout})
	default:
		return udp.Dial(ctx, addr, udp.Options{Timeout: timeout})
	}
}

// clientTLS returns nil for a transport's default, which is to trust the system's roots.
func (f *networkFlags) clientTLS(addr string) (*tls.Config, error) {
	switch {
	case f.ca != "" && f.transport == "udp":
		return nil, usagef("udp is not encrypted: --ca is for the other transports")
	case f.ca == "" && f.needsTLS() && onLoopback(addr):
		// Nobody can stand between two sockets of one machine, and serve makes its certificate up there.
		return &tls.Config{InsecureSkipVerify: true}, nil
	}
	return trust.File(f.ca)
}
