package capture_test

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/capture"
	"github.com/repwright/repwright/engine/internal/enginetest"
	"github.com/repwright/repwright/engine/quic"
)

func inspect(t *testing.T, s *engine.Server, o capture.InspectOptions) *capture.Inspector {
	t.Helper()
	inspector, err := capture.Inspect(s, "127.0.0.1:0", o)
	check(t, err)
	t.Cleanup(func() { inspector.Close() })
	return inspector
}

// playUntil plays until a channel has something, which it returns.
func playUntil[T any](t *testing.T, step func(), done <-chan T) T {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		select {
		case result := <-done:
			return result
		default:
			step()
		}
	}
	t.Fatal("gave up waiting")
	panic("unreachable")
}

func TestAnEditorSavesARunningGame(t *testing.T) {
	g := newGame(t, 2)
	g.play(50)
	stream, err := capture.Attach(t.Context(), inspect(t, g.Server, capture.InspectOptions{}).Addr().String(), capture.AttachOptions{})
	check(t, err)
	var file bytes.Buffer
	done := make(chan error)
	go func() {
		done <- stream.Save(t.Context(), &file, capture.SaveOptions{Continue: func(saved time.Duration) bool { return saved < 2*time.Second }})
	}()
	check(t, playUntil(t, func() { g.play(1) }, done))
	if run, info := g.replay(file.Bytes()); run.Ticks() < 40 || run.Ticks() > 42 || info.Start <= 50 || len(run.Traffic()) < 2 {
		t.Errorf("%d ticks of %+v, with %+v", run.Ticks(), info, run.Traffic())
	}
}

func TestAnEditorNeedsTheTokenAndTheCertificate(t *testing.T) {
	certificate, err := quic.SelfSigned("127.0.0.1")
	check(t, err)
	leaf, err := x509.ParseCertificate(certificate.Certificate[0])
	check(t, err)
	trusting := &tls.Config{RootCAs: x509.NewCertPool()}
	trusting.RootCAs.AddCert(leaf)
	serving := &tls.Config{Certificates: []tls.Certificate{certificate}}
	server := newGame(t, 2).Server
	address := inspect(t, server, capture.InspectOptions{TLS: serving, Token: "sesame", MaxEditors: 1}).Addr().String()

	attach := func(o capture.AttachOptions, want string) {
		t.Helper()
		stream, err := capture.Attach(t.Context(), address, o)
		if err == nil {
			t.Cleanup(func() { stream.Close() })
		}
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
	attach(capture.AttachOptions{TLS: trusting}, "token is wrong")
	attach(capture.AttachOptions{TLS: trusting, Token: "sesam"}, "token is wrong")
	attach(capture.AttachOptions{Token: "sesame"}, "TLS")
	attach(capture.AttachOptions{TLS: &tls.Config{}, Token: "sesame"}, "certificate")
	attach(capture.AttachOptions{TLS: trusting, Token: "sesame"}, "")
	attach(capture.AttachOptions{TLS: trusting, Token: "sesame"}, "no more editors")

	// These are refused before any socket is opened.
	for _, o := range []capture.InspectOptions{{}, {TLS: serving}, {Token: "sesame"}} {
		if _, err := capture.Inspect(server, ":0", o); err == nil || !strings.Contains(err.Error(), "TLS and a token") {
			t.Errorf("%+v on every address: %v", o, err)
		}
	}
}

// logLines hands over each line of a log that it has room for.
type logLines chan string

func (l logLines) Write(line []byte) (int, error) {
	select {
	case l <- string(line):
	default:
	}
	return len(line), nil
}

func TestAnEditorThatReadsNothingIsDroppedAndPlayGoesOn(t *testing.T) {
	rig := enginetest.New(t, "classes: {Blob: {fields: {data: {type: bytes, max: 60000}}}}", engine.ServerOptions{})
	type blob struct{ Data []byte }
	blobs, err := engine.Bind[blob](rig.Server, "Blob")
	check(t, err)
	random := newGame(t, 1).random
	for range 8 {
		data := make([]byte, 60_000)
		for i := range data {
			data[i] = byte(random.Uint32())
		}
		blobs.Spawn(blob{data})
	}
	log := make(logLines, 8)
	inspector := inspect(t, rig.Server, capture.InspectOptions{Logger: slog.New(slog.NewTextHandler(log, nil))})
	stream, err := capture.Attach(t.Context(), inspector.Addr().String(), capture.AttachOptions{})
	check(t, err)
	defer stream.Close()
	<-log // it has attached
	line := playUntil(t, func() {
		for e := range blobs.All() {
			e.Edit()
		}
		rig.Step(1)
	}, log)
	if !strings.Contains(line, "could not keep up") {
		t.Error(line)
	}
}
