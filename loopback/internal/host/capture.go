package host

import (
	"github.com/repwright/repwright/engine/capture"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/loopback/internal/naming"
)

// AddTo lets editors attach to the host's server.
func (h *Host) AddTo(inspector *capture.Inspector, room string) (remove func()) {
	h.nameObjects()
	return inspector.Add(room, h.world.Server)
}

func (h *Host) nameObjects() {
	h.world.OnObject = func(o *stage.Object) { naming.Object(h.world, o) }
}

// startCapture returns what ends the capture. One that fails is logged at once, and play goes on.
func (h *Host) startCapture() (stop func() error) {
	if h.options.Capture == nil {
		return func() error { return nil }
	}
	c := capture.Start(h.world.Server, h.options.Capture, capture.Options{})
	naming.Announce(h.world)
	h.nameObjects()
	logged := make(chan struct{})
	go func() {
		defer close(logged)
		<-c.Done()
		if err := c.Err(); err != nil {
			h.options.Logger.Error("play goes on without a capture", "cause", err)
		}
	}()
	return func() error {
		err := c.Stop()
		<-logged
		return err
	}
}
