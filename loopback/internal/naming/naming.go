// Package naming puts a scenario's names into the captures of its server, so that the tools call its clients and
// objects the same when they play one.
package naming

import (
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/loopback/internal/scene"
)

// Announce lists a world's places, so that a player has them in the same order. A capture must be running.
func Announce(w *scene.World) {
	for _, p := range w.Places {
		w.Side.NameClient(0, p.Name, p.Group)
	}
}

// Client names a place's connection.
func Client(w *scene.World, p *scene.Place) { w.Side.NameClient(p.Conn.ID(), p.Name, p.Group) }

// Object names an object, if it is alive.
func Object(w *scene.World, o *stage.Object) { w.Side.NameObject(o.ID, o.Name, o.Group) }
