package quic

import (
	"bytes"
	"context"
	"crypto/tls"
	"testing"
	"time"

	quicgo "github.com/quic-go/quic-go"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/transport/quiclink"
)

func development(t *testing.T) (context.Context, *tls.Config) {
	cert, err := SelfSigned()
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
	t.Cleanup(cancel)
	return ctx, &tls.Config{Certificates: []tls.Certificate{cert}, InsecureSkipVerify: true}
}

// expectPlain checks that a full packet is one bare datagram, both ways.
func expectPlain(ctx context.Context, t *testing.T, link engine.Link, peer *quicgo.Conn) {
	packet := bytes.Repeat([]byte{7}, engine.MaxPacket)
	link.Send(packet)
	got, err := peer.ReceiveDatagram(ctx)
	if !bytes.Equal(got, packet) {
		t.Fatalf("the peer read %d bytes, %v", len(got), err)
	}
	err = peer.SendDatagram(packet)
	for got = nil; got == nil && err == nil && ctx.Err() == nil; time.Sleep(time.Millisecond) {
		got, err = link.Receive()
	}
	if !bytes.Equal(got, packet) {
		t.Fatalf("the link read %d bytes, %v", len(got), err)
	}
}

func TestAListenerServesAClientOfThePlainProtocol(t *testing.T) {
	ctx, secure := development(t)
	listener, err := Listen("127.0.0.1:0", Options{TLS: secure})
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	peer, err := quicgo.DialAddr(ctx, listener.Addr().String(), quiclink.WithProtocols(secure, plainProtocol), &quicgo.Config{EnableDatagrams: true})
	if err != nil {
		t.Fatal(err)
	}
	link := listener.Accept()
	for ; link == nil && ctx.Err() == nil; link = listener.Accept() {
		time.Sleep(time.Millisecond)
	}
	expectPlain(ctx, t, link, peer)
	_ = peer.CloseWithError(quiclink.CodeGoodbye, "")
}

func TestDialReachesAServerOfThePlainProtocol(t *testing.T) {
	ctx, secure := development(t)
	listener, err := quicgo.ListenAddr("127.0.0.1:0", quiclink.WithProtocols(secure, plainProtocol), &quicgo.Config{EnableDatagrams: true})
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	link, err := Dial(ctx, listener.Addr().String(), Options{TLS: secure})
	if err != nil {
		t.Fatal(err)
	}
	peer, err := listener.Accept(ctx)
	if err != nil {
		t.Fatal(err)
	}
	expectPlain(ctx, t, link, peer)
	_ = peer.CloseWithError(quiclink.CodeGoodbye, "")
}

func TestAConfigurationChosenForEachClientNeedsNoProtocolName(t *testing.T) {
	ctx, secure := development(t)
	choose := func(*tls.ClientHelloInfo) (*tls.Config, error) { return secure, nil }
	listener, err := Listen("127.0.0.1:0", Options{TLS: &tls.Config{GetConfigForClient: choose}})
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	link, err := Dial(ctx, listener.Addr().String(), Options{TLS: secure})
	if err != nil {
		t.Fatal(err)
	}
	link.Close()
}
