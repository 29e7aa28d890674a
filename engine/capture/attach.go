package capture

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"time"

	"github.com/repwright/repwright/internal/inspect/capturefile"
)

// AttachOptions says how to reach an Inspector.
type AttachOptions struct {
	// TLS, if set, is used on any address. If it is nil, a loopback address gets no TLS, and any other gets TLS
	// with the system's roots.
	TLS   *tls.Config
	Token string
	// Room names one of the server's rooms. It may be empty if the server has only one, or none.
	Room string
}

// Stream is a running server's capture, from the moment of attaching.
type Stream struct {
	conn    net.Conn
	address string
}

// Attach connects to a server's Inspector. ctx bounds only the connecting.
func Attach(ctx context.Context, address string, o AttachOptions) (*Stream, error) {
	conn, err := dial(ctx, address, o)
	if err != nil {
		return nil, fmt.Errorf("cannot attach to %s: %w", address, err)
	}
	return &Stream{conn, address}, nil
}

func dial(ctx context.Context, address string, o AttachOptions) (net.Conn, error) {
	if len(o.Token) > maxToken {
		return nil, errLongToken
	}
	if len(o.Room) > maxToken {
		return nil, errors.New("the room's name is too long")
	}
	ctx, cancel := context.WithTimeout(ctx, greetingTimeout)
	defer cancel()
	socket, err := new(net.Dialer).DialContext(ctx, "tcp", address)
	if err != nil {
		return nil, err
	}
	interrupt := context.AfterFunc(ctx, func() { socket.Close() })
	conn := secure(socket, address, o.TLS)
	err = greet(conn, o)
	if !interrupt() {
		return nil, fmt.Errorf("there was no answer: %w", ctx.Err())
	}
	if err != nil {
		socket.Close()
		return nil, err
	}
	return conn, nil
}

func secure(socket net.Conn, address string, config *tls.Config) net.Conn {
	if config == nil && socket.RemoteAddr().(*net.TCPAddr).IP.IsLoopback() {
		return socket
	}
	if config == nil {
		config = &tls.Config{}
	}
	if config.ServerName == "" {
		config = config.Clone()
		config.ServerName, _, _ = net.SplitHostPort(address) // the dialer has accepted it
	}
	return tls.Client(socket, config)
}

func greet(conn net.Conn, o AttachOptions) error {
	if err := errors.Join(writeMessage(conn, o.Token), writeMessage(conn, o.Room)); err != nil {
		return err
	}
	refusal, err := readMessage(conn)
	if err == nil && refusal != "" {
		return fmt.Errorf("the server says %q", refusal)
	}
	return err
}

// SaveOptions holds the settings of Stream.Save.
type SaveOptions struct {
	// Continue, if set, is told after each write how much of the game has been saved. Saving stops when it returns
	// false.
	Continue func(saved time.Duration) bool
}

// Save writes the stream to w as a capture, until the server stops, ctx ends or Continue returns false. None of these
// is an error. It closes the stream. After an error, what was written still plays.
func (s *Stream) Save(ctx context.Context, w io.Writer, o SaveOptions) error {
	defer s.Close()
	defer context.AfterFunc(ctx, func() { s.Close() })()
	err := capturefile.Copy(w, s.conn, func(saved time.Duration) bool { return o.Continue == nil || o.Continue(saved) })
	switch {
	case err == nil, ctx.Err() != nil && errors.Is(err, net.ErrClosed):
		return nil
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("the server at %s went away", s.address)
	}
	return err
}

// Close detaches from the server.
func (s *Stream) Close() error { return s.conn.Close() }
