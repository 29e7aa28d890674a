package rooms

import (
	"context"
	"net"
	"slices"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/wire"
)

const (
	// lobbyRound is how often the lobby looks for new links, and for their first packets.
	lobbyRound = 10 * time.Millisecond
	// readsPerRound bounds the links that a round takes from one listener, and the packets from one link.
	readsPerRound = 256
)

// A visitor is a link that is in no room yet.
type visitor struct {
	link     engine.Link
	deadline time.Time
	asked    message
	// hello is the first packet of a client that did not come through Dial, and otherwise nil. Such a client
	// understands none of this package's packets.
	hello []byte
}

func (v *visitor) addr() net.Addr { return remoteAddr(v.link) }

func remoteAddr(link engine.Link) net.Addr {
	network, ok := link.(engine.NetworkLink)
	if !ok {
		return nil
	}
	return network.RemoteAddr()
}

// runLobby holds each new link until it has said what it wants.
func (h *Host[P]) runLobby() {
	ticker := time.NewTicker(lobbyRound)
	defer ticker.Stop()
	var waiting []*visitor
	for {
		select {
		case <-h.closed.Done():
			return
		case <-ticker.C:
		}
		h.lastRound.Store(int64(time.Since(h.start)))
		for _, l := range h.sockets.all() {
			for range readsPerRound {
				link := l.Accept()
				if link == nil {
					break
				}
				waiting = append(waiting, &visitor{link: link, deadline: time.Now().Add(h.options.LoginTimeout)})
			}
		}
		waiting = slices.DeleteFunc(waiting, h.attend)
	}
}

// attend reads a visitor's packets, and reports whether it has left the lobby.
func (h *Host[P]) attend(v *visitor) bool {
	for range readsPerRound {
		packet, err := v.link.Receive()
		if err != nil {
			_ = v.link.Close() // it has ended already
			return true
		}
		if packet == nil {
			break
		}
		if v.read(packet) {
			h.serve(v)
			return true
		}
	}
	if time.Now().Before(v.deadline) {
		return false
	}
	refuse(v.link, wire.Ended(wire.Timeout, "the client did not ask to join within %v", h.options.LoginTimeout))
	return true
}

// read reports whether a packet asks to join or to resume.
func (v *visitor) read(packet []byte) bool {
	hello, ok := wire.ParseHello(packet)
	if ok {
		v.asked, v.hello = message{kind: kindJoin, body: slices.Clone(hello.Token)}, slices.Clone(packet)
		return true
	}
	v.asked, ok = parseMessage(packet)
	return ok && (v.asked.kind == kindJoin || v.asked.kind == kindResume)
}

// serve does at once what is quick, and starts a goroutine for the rest.
func (h *Host[P]) serve(v *visitor) {
	if v.asked.kind == kindResume {
		h.resume(v)
		return
	}
	select {
	case h.logins <- struct{}{}:
	default:
		refuse(v.link, wire.Ended(wire.Full, "%d logins are under way already", h.options.MaxLogins))
		return
	}
	go func() {
		defer func() { <-h.logins }()
		ctx, cancel := context.WithDeadline(h.closed, v.deadline)
		defer cancel()
		h.join(ctx, v)
	}()
}

// resume gives a session its client's new link. A wrong proof gets the same answer as an unknown id.
func (h *Host[P]) resume(v *visitor) {
	h.mu.Lock()
	s := h.sessions[sessionID(v.asked.body)]
	h.mu.Unlock()
	resumed := s != nil && s.resume(v.link, v.asked.body)
	if !resumed {
		refuse(v.link, wire.Ended(wire.Timeout, "the server no longer has this connection"))
	}
}

func (v *visitor) redirect(room, address string) {
	if v.hello != nil {
		refuse(v.link, refusal("room %q is at %s", room, address))
		return
	}
	sendAndClose(v.link, message{kindRedirect, room, []byte(address)}.packet())
}
