package engine

import (
	"slices"

	"github.com/repwright/repwright/engine/internal/client"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
)

// watcher is a Mirror of any Go type.
type watcher interface {
	// store takes the fields of an object that have changed. The first time, it makes the object's Proxy.
	store(r *Replica, changed []int)
	receive(*Replica, drive.Event)
	show(*Replica, drive.Event)
	// run runs the handler for a call as the local code's own doing, and reports whether there is one.
	run(r *Replica, call *model.Call, args []value.Value) bool
	forget(*Replica)
	// predict runs the handler that Predict has set for an input, if there is one.
	predict(r *Replica, in *client.Input, replayed bool)
}

// watchers passes on what happens to a client's objects. It is the client.Game.
type watchers struct {
	client  *Client
	byClass [][]watcher
}

func (ws *watchers) of(r *client.Replica) []watcher { return ws.byClass[r.Class().Index] }

// add has a watcher told of the objects of a class and of its subclasses. Those that the client has already are
// spawned at once.
func (ws *watchers) add(class *model.Class, w watcher) {
	for _, other := range ws.client.layout.Design.Classes {
		if other.Is(class) {
			ws.byClass[other.Index] = append(ws.byClass[other.Index], w)
		}
	}
	present := slices.DeleteFunc(slices.Collect(ws.client.Replicas()), func(r *Replica) bool { return !r.core.Class().Is(class) })
	for _, r := range present {
		var received []int
		for _, f := range r.core.Class().Fields {
			if !f.Local {
				received = append(received, f.Index)
			}
		}
		w.store(r, received)
	}
	for _, r := range present {
		w.receive(r, drive.Event{Kind: drive.Spawned})
		if r.core.Shown {
			w.show(r, drive.Event{Kind: drive.Spawned})
		}
	}
}

func (ws *watchers) Store(r *client.Replica, changed []int) {
	for _, w := range ws.of(r) {
		w.store(ws.client.front(r), changed)
	}
}

func (ws *watchers) Tell(r *client.Replica, e drive.Event) {
	if ws.client.anyEvent != nil {
		ws.client.anyEvent(e)
	}
	for _, w := range ws.of(r) {
		w.receive(ws.client.front(r), e)
	}
}

func (ws *watchers) Show(r *client.Replica, e drive.Event) {
	for _, w := range ws.of(r) {
		w.show(ws.client.front(r), e)
	}
}
