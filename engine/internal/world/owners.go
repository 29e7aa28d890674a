package world

import "errors"

// ErrOwnerCycle is the error of an object that would come to own itself.
var ErrOwnerCycle = errors.New("an object cannot own itself, directly or through others")

// SetOwner gives a live object to another live object, to a viewer, or with both nil to nobody.
func (w *World) SetOwner(o, parent *Object, viewer *Viewer) error {
	if parent == o || o.ownsIndirectly(parent) {
		return ErrOwnerCycle
	}
	w.adopt(o, parent, viewer)
	return nil
}

// ownsIndirectly reports whether o is above other in a chain of owners.
func (o *Object) ownsIndirectly(other *Object) bool {
	if len(o.children) == 0 {
		return false // so that a long chain is built without walking it for each link
	}
	for other != nil && other != o {
		other = other.parent
	}
	return other == o
}

func (w *World) adopt(o, parent *Object, viewer *Viewer) {
	w.unlink(o)
	o.parent = parent
	if parent != nil {
		join(&parent.children, o)
		viewer = parent.Owner
	} else if viewer != nil {
		join(&viewer.owned, o)
	}
	if o.Class.Model.Relevance.FollowOwner {
		w.follow(o, parent)
	}
	w.setTop(o, viewer)
}

// unlink takes an object out of its direct owner's books.
func (w *World) unlink(o *Object) {
	if o.parent != nil {
		delete(o.parent.children, o)
	} else if o.Owner != nil {
		delete(o.Owner.owned, o)
	}
	o.parent = nil
}

func (w *World) setTop(o *Object, top *Viewer) {
	if o.Owner == top {
		return
	}
	if o.Class.Model.Sight > 0 {
		if o.Owner != nil {
			o.Owner.dropScout(o)
		}
		if top != nil {
			top.addScout(o)
		}
	}
	o.Owner = top
	w.touch(o)
	w.mustRecheck(o)
	for child := range o.children {
		w.setTop(child, top)
	}
}

func (w *World) follow(o, target *Object) {
	if o.Follows == target {
		return
	}
	if o.Follows != nil {
		delete(o.Follows.Followers, o)
	}
	o.Follows = target
	if target != nil {
		join(&target.Followers, o)
	}
	w.touch(o)
}
