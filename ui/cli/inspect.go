package cli

import (
	"crypto/tls"
	"fmt"
	"io"
	"log/slog"
	"os"

	"github.com/spf13/cobra"

	"github.com/repwright/repwright/engine/capture"
)

// tokenVariable holds the token of serve --inspect and of attach. A flag would show it in the list of processes.
const tokenVariable = "REPWRIGHT_INSPECT_TOKEN"

// inspectFlags are those with which serve shows what goes into its server.
type inspectFlags struct {
	capture            stream
	address, cert, key string
}

func (f *inspectFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.capture.path, "capture", "", "write a capture of the server to this `file`")
	cmd.Flags().StringVar(&f.address, "inspect", "", "let editors attach on this `address`; any but loopback needs a certificate and $"+tokenVariable)
	cmd.Flags().StringVar(&f.cert, "inspect-cert", "", "the certificate for --inspect, a PEM `file`")
	cmd.Flags().StringVar(&f.key, "inspect-key", "", "that certificate's private key, a PEM `file`")
}

// captureWriter returns nil if no capture was asked for. Unlike other streams, one that fails lets the command go
// on, since the clients are still playing.
func (f *inspectFlags) captureWriter(a *app) io.Writer {
	w := a.writerOf(&f.capture)
	f.capture.stop = func() {}
	return w
}

// createCapture creates the file, so that a wrong path is found before anyone plays.
func (f *inspectFlags) createCapture() error {
	if f.capture.path == "" {
		return nil
	}
	_, err := f.capture.write(nil)
	return err
}

// listen returns nil if editors are not to attach.
func (f *inspectFlags) listen(logger *slog.Logger) (*capture.Inspector, error) {
	switch {
	case (f.cert == "") != (f.key == ""):
		return nil, usagef("--inspect-cert and --inspect-key go together")
	case f.address == "" && f.cert != "":
		return nil, usagef("--inspect-cert is for --inspect")
	case f.address == "":
		return nil, nil
	}
	addr, err := address(f.address)
	if err != nil {
		return nil, err
	}
	o := capture.InspectOptions{Token: os.Getenv(tokenVariable), Logger: logger}
	if !onLoopback(addr) && (f.cert == "" || o.Token == "") {
		return nil, usagef("--inspect shows hidden fields, so anywhere but on loopback it needs TLS and a token: "+
			"give --inspect-cert and --inspect-key, and set %s", tokenVariable)
	}
	if f.cert != "" {
		certificate, err := tls.LoadX509KeyPair(f.cert, f.key)
		if err != nil {
			return nil, fmt.Errorf("the certificate for --inspect: %w", err)
		}
		o.TLS = &tls.Config{Certificates: []tls.Certificate{certificate}}
	}
	return capture.InspectRooms(addr, o)
}
