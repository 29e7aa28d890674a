package rooms

import (
	"cmp"
	"context"
	"errors"
	"runtime/debug"

	"github.com/repwright/repwright/engine/internal/wire"
)

// join logs a visitor in, and seats it, sends it on or refuses it.
func (h *Host[P]) join(ctx context.Context, v *visitor) {
	// The client is answered at the deadline even if Login ignores it. Its place among the logins stays taken.
	inTime := context.AfterFunc(ctx, func() {
		refuse(v.link, wire.Ended(wire.Timeout, "the login took longer than %v", h.options.LoginTimeout))
	})
	admission, err := h.login(ctx, Request{Room: v.asked.room, Token: v.asked.body, Addr: v.addr()})
	if !inTime() {
		return
	}
	name := cmp.Or(admission.Room, v.asked.room)
	if err == nil && name == "" {
		err = errors.New("this server has rooms, and the client named none")
	}
	err = cmp.Or(err, CheckName(name))
	if err != nil {
		refuse(v.link, refusal("%v", err))
		return
	}
	elsewhere, end := h.enter(ctx, name, func(room *Room[P]) *wire.End { return room.seat(v, admission) })
	switch {
	case end != nil:
		refuse(v.link, end)
	case elsewhere != "":
		v.redirect(name, elsewhere)
	}
}

func (h *Host[P]) login(ctx context.Context, request Request) (admission Admission[P], err error) {
	defer func() {
		cause := recover()
		if cause != nil {
			h.options.Logger.Error("a login panicked", "cause", cause, "stack", string(debug.Stack()))
			err = errors.New("the login failed")
		}
	}()
	return h.options.Login(ctx, request)
}

// enter finds a room, opening it if need be, and runs inside while it cannot end. If another server has the room,
// it returns that one's address instead.
func (h *Host[P]) enter(ctx context.Context, name string, inside func(*Room[P]) *wire.End) (elsewhere string, end *wire.End) {
	for {
		canOpen := h.options.CanOpen(name)
		h.mu.Lock()
		room, obstacle := h.rooms[name], h.obstacle(name, canOpen)
		h.mu.Unlock()
		if obstacle != nil {
			owner, err := h.find(ctx, name)
			if err != nil {
				return "", noDirectory(name, err)
			}
			if owner == "" {
				return "", obstacle
			}
			return owner, nil
		}

		owner, lease, err := h.claim(ctx, name)
		if err == nil && owner != h.options.PublicAddr {
			return owner, nil
		}
		if err != nil && !room.leased() {
			return "", noDirectory(name, err)
		}

		h.mu.Lock()
		// If the room has come or gone meanwhile, it may have released what was just claimed.
		settled := h.rooms[name] == room && h.obstacle(name, canOpen) == nil
		if settled && room == nil {
			room = h.openRoom(name)
		}
		entered := settled && !room.closing
		if entered {
			room.extendLease(lease)
			end = inside(room)
		}
		h.mu.Unlock()
		if entered {
			return "", end
		}
		if settled && !room.awaitGone(ctx) {
			return "", refusal("room %q is closing", name)
		}
	}
}

// obstacle returns why nobody can enter a room of that name on this host, or nil. The caller holds h.mu.
func (h *Host[P]) obstacle(name string, canOpen bool) *wire.End {
	switch {
	case h.draining.Err() != nil:
		return refusal("the server is shutting down")
	case h.rooms[name] != nil:
		return nil
	case !canOpen:
		return refusal("there is no room %q", name)
	case len(h.rooms) >= h.options.MaxRooms:
		return wire.Ended(wire.Full, "it has %d rooms, and cannot open %q", len(h.rooms), name)
	}
	return nil
}

func noDirectory(name string, cause error) *wire.End {
	if errors.Is(cause, errBadOwner) {
		return refusal("for room %q, %v", name, cause)
	}
	return refusal("the directory does not answer, so it is not known which server has room %q", name)
}
