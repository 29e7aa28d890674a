package run

import (
	"github.com/repwright/repwright/engine/capture"
	"github.com/repwright/repwright/loopback/internal/naming"
)

// This file writes a capture of the run's own server.

func (r *Run) startCapture() {
	if r.config.Capture != nil {
		r.capture = capture.Start(r.world.Server, r.config.Capture, capture.Options{WaitForWriter: true})
		naming.Announce(r.world)
	}
}

// tendCapture runs after each tick. A capture that fails stops the run, since it is what the user asked for.
func (r *Run) tendCapture() {
	if r.capture == nil {
		return
	}
	if r.Settling() && r.tick == r.world.Ticks {
		r.world.Side.MarkSettling()
	}
	if r.over || r.capture.Err() != nil {
		r.fail(r.stopCapture())
	}
}

func (r *Run) stopCapture() error {
	if r.capture == nil {
		return nil
	}
	err := r.capture.Stop()
	r.capture = nil
	return err
}
