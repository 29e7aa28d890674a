package capture

import (
	"cmp"
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"sync"
	"time"

	"github.com/repwright/repwright/engine"
)

const (
	// maxGreetings bounds the connections that have yet to show their token.
	maxGreetings = 64
	// An editor that takes nothing for this long is dropped, as is one that is streamBacklog bytes behind.
	writeTimeout  = 10 * time.Second
	streamBacklog = 16 << 20
	streamFlush   = 100 * time.Millisecond
)

// InspectOptions holds an Inspector's settings. On a loopback address the zero value will do. Any other needs
// both TLS and Token, since the stream shows what the design hides from players.
type InspectOptions struct {
	// TLS holds the server's certificate.
	TLS *tls.Config
	// Token is what an editor must show.
	Token string
	// MaxEditors is how many may be attached at once. The default is 4.
	MaxEditors int
	// Logger is told of editors that come, go or are refused. Nil logs nothing.
	Logger *slog.Logger
}

// An Inspector streams a server's capture to the editors that attach to it. An editor can change nothing: after
// its greeting, nothing that it sends is read. While none is attached, the server does no extra work.
type Inspector struct {
	options  InspectOptions
	listener net.Listener
	closed   context.Context
	close    context.CancelFunc
	running  sync.WaitGroup

	greetings, editors chan struct{} // each holds an entry for every place that is taken

	mu      sync.Mutex
	targets map[string]*target // by room; the one from Inspect has no name
}

// Inspect listens for editors on a TCP address. It may be called from any goroutine.
func Inspect(s *engine.Server, address string, o InspectOptions) (*Inspector, error) {
	i, err := InspectRooms(address, o)
	if err != nil {
		return nil, err
	}
	i.Add("", s)
	return i, nil
}

// InspectRooms is Inspect for a process with many servers. Each is offered with [Inspector.Add].
func InspectRooms(address string, o InspectOptions) (*Inspector, error) {
	resolved, err := net.ResolveTCPAddr("tcp", address)
	switch {
	case err != nil:
		return nil, err
	case !resolved.IP.IsLoopback() && (o.TLS == nil || o.Token == ""):
		return nil, fmt.Errorf("%s is not a loopback address, so inspecting there needs TLS and a token", address)
	case len(o.Token) > maxToken:
		return nil, errLongToken
	case o.MaxEditors < 0:
		return nil, errors.New("MaxEditors cannot be negative")
	}
	listener, err := net.ListenTCP("tcp", resolved)
	if err != nil {
		return nil, err
	}
	o.Logger = cmp.Or(o.Logger, slog.New(slog.DiscardHandler))
	i := &Inspector{
		options: o, listener: listener, targets: map[string]*target{},
		greetings: make(chan struct{}, maxGreetings), editors: make(chan struct{}, cmp.Or(o.MaxEditors, 4)),
	}
	i.closed, i.close = context.WithCancel(context.Background())
	i.running.Go(i.accept)
	return i, nil
}

// Addr returns the address that it listens on.
func (i *Inspector) Addr() net.Addr { return i.listener.Addr() }

// Close stops listening, and ends every stream. It gives editors a second to take the last ticks.
func (i *Inspector) Close() error {
	i.close()
	err := i.listener.Close()
	i.running.Wait()
	return err
}

func (i *Inspector) accept() {
	for i.closed.Err() == nil {
		conn, err := i.listener.Accept()
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil: // such as too many open files, which passes
			time.Sleep(streamFlush)
		case take(i.greetings):
			i.running.Go(func() { i.serve(conn) })
		default:
			conn.Close()
		}
	}
}

func take(places chan struct{}) bool {
	select {
	case places <- struct{}{}:
		return true
	default:
		return false
	}
}

func (i *Inspector) serve(socket net.Conn) {
	defer socket.Close()
	conn, log := socket, i.options.Logger.With("address", socket.RemoteAddr())
	if i.options.TLS != nil {
		conn = tls.Server(socket, i.options.TLS)
	}
	interrupt := context.AfterFunc(i.closed, func() { socket.Close() })
	t, err := i.admit(conn)
	interrupt()
	<-i.greetings
	if err != nil {
		log.Warn("editor refused", "cause", err)
		return
	}
	defer func() { <-i.editors }()
	log.Info("editor attached")
	if err := i.stream(t, conn, socket); err != nil {
		log = log.With("cause", err)
	}
	log.Info("editor left")
}

// admit reads an editor's greeting and answers it. Unless it fails, it has taken a place among the editors.
func (i *Inspector) admit(conn net.Conn) (*target, error) {
	if err := conn.SetDeadline(time.Now().Add(greetingTimeout)); err != nil {
		return nil, err
	}
	token, err := readMessage(conn)
	if err != nil {
		return nil, err
	}
	room, err := readMessage(conn)
	if err != nil {
		return nil, err
	}
	t, err := i.judge(token, room)
	if err != nil {
		return nil, errors.Join(err, writeMessage(conn, err.Error()))
	}
	if err := errors.Join(writeMessage(conn, ""), conn.SetDeadline(time.Time{})); err != nil {
		<-i.editors
		return nil, err
	}
	return t, nil
}

// judge checks the token first, so that nobody else learns the names of the rooms.
func (i *Inspector) judge(token, room string) (*target, error) {
	shown, wanted := sha256.Sum256([]byte(token)), sha256.Sum256([]byte(i.options.Token))
	if i.options.Token != "" && subtle.ConstantTimeCompare(shown[:], wanted[:]) != 1 {
		return nil, errors.New("the token is wrong")
	}
	t, err := i.find(room)
	if err != nil {
		return nil, err
	}
	if !take(i.editors) {
		return nil, fmt.Errorf("the server takes no more editors (it has %d)", cap(i.editors))
	}
	return t, nil
}

// stream sends ticks until the editor goes, falls behind, or the target is removed.
func (i *Inspector) stream(t *target, conn, socket net.Conn) error {
	p := newPipe(t.side, &streamOutput{w: timedWriter{conn}}, pipeOptions{
		flushEvery: streamFlush, checkpointEvery: defaultCheckpointEvery, maxBacklog: streamBacklog,
	})
	t.side.QueueJournal(p)
	i.running.Go(func() {
		_, _ = io.ReadFull(conn, make([]byte, 1)) // an editor sends nothing more, so any result means that it is done
		p.stop(nil)
	})
	select {
	case <-p.done:
	case <-t.removed.Done():
		p.stop(nil)
		timer := time.AfterFunc(time.Second, func() { socket.Close() })
		defer timer.Stop()
		<-p.done
	}
	if err := p.failure(); errors.Is(err, ErrTooSlow) {
		return err
	}
	return nil // a write fails whenever an editor leaves
}

type timedWriter struct{ conn net.Conn }

func (w timedWriter) Write(data []byte) (int, error) {
	if err := w.conn.SetWriteDeadline(time.Now().Add(writeTimeout)); err != nil {
		return 0, err
	}
	return w.conn.Write(data)
}
