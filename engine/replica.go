package engine

import "github.com/repwright/repwright/engine/internal/client"

// Replica is a client's copy of an object, of any class. An object that becomes relevant again gets a new one.
type Replica struct {
	client *Client
	core   *client.Replica
}

// ID returns the object's id, which is the same on the server.
func (r *Replica) ID() ObjectID { return r.core.ID }

// Class returns the name of the object's class.
func (r *Replica) Class() string { return r.core.Class().Name }

// Role returns the object's role on this client.
func (r *Replica) Role() Role { return r.core.Role }

// RemoteRole returns the object's role on the server: RoleAuthority while it is replicated, and then RoleNone.
func (r *Replica) RemoteRole() Role {
	if r.Replicated() {
		return RoleAuthority
	}
	return RoleNone
}

// Owned reports that this client is at the top of the object's chain of owners.
func (r *Replica) Owned() bool { return r.core.Owned }

// StateTick returns the server tick that the received values are from.
func (r *Replica) StateTick() Tick { return r.core.Tick }

// Replicated reports that the object has been neither removed nor torn off, and the connection has not ended.
func (r *Replica) Replicated() bool { return r.core.Attached && r.client.core.End == nil }

// Forget drops a torn-off object from the client and from every Mirror, once the game is done with it. It does
// nothing to any other.
func (r *Replica) Forget() {
	if r.client.core.Forget(r.core) {
		for _, w := range r.client.watchers.of(r.core) {
			w.forget(r)
		}
	}
}
