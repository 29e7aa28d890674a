package quic_test

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"strings"
	"testing"

	"github.com/repwright/repwright/engine/quic"
)

func TestListenNeedsACertificate(t *testing.T) {
	for _, config := range []*tls.Config{nil, {}} {
		_, err := quic.Listen("127.0.0.1:0", quic.Options{TLS: config})
		if err == nil || !strings.Contains(err.Error(), "needs a certificate") {
			t.Errorf("got %v", err)
		}
	}
}

func TestDialVerifiesTheServer(t *testing.T) {
	cert, err := quic.SelfSigned("game.test")
	if err != nil {
		t.Fatal(err)
	}
	listener, err := quic.Listen("127.0.0.1:0", quic.Options{TLS: &tls.Config{Certificates: []tls.Certificate{cert}}})
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	roots := x509.NewCertPool()
	roots.AddCert(cert.Leaf)

	for name, c := range map[string]struct {
		config  *tls.Config
		trusted bool
	}{
		"by default":        {nil, false},
		"an unknown signer": {&tls.Config{ServerName: "game.test"}, false},
		"another name":      {&tls.Config{RootCAs: roots}, false},
		"trusted":           {&tls.Config{RootCAs: roots, ServerName: "game.test"}, true},
	} {
		link, err := quic.Dial(t.Context(), listener.Addr().String(), quic.Options{TLS: c.config})
		if err == nil {
			link.Close()
		}
		if rejected := errors.As(err, new(*tls.CertificateVerificationError)); (err == nil) != c.trusted || rejected == c.trusted {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
