package run

import (
	"crypto/sha256"
	"encoding/hex"
	"iter"
	"slices"
	"strconv"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// defaultBudget is that of an added client that copies no other, as in a design file.
const defaultBudget unit.BitRate = 1_000_000

// Design implements stage.Run.
func (r *Run) Design() *model.Design { return r.world.Design }

// Scenario implements stage.Run.
func (r *Run) Scenario() *model.Scenario { return r.world.Scenario }

// Server implements stage.Run.
func (r *Run) Server() (*engine.Server, drive.Server) { return r.world.Server, r.world.Side }

// Objects implements stage.Run.
func (r *Run) Objects() iter.Seq[*stage.Object] { return r.actor.Objects() }

// Object implements stage.Run.
func (r *Run) Object(id unit.ObjectID) *stage.Object { return r.actor.Object(id) }

// Find implements stage.Run.
func (r *Run) Find(name string) (*stage.Object, bool) { return r.actor.Find(name) }

// ObjectNames implements stage.Run.
func (r *Run) ObjectNames() []string { return r.actor.ObjectNames() }

// Clients implements stage.Run.
func (r *Run) Clients() []*stage.Client {
	clients := make([]*stage.Client, len(r.peers))
	for i, p := range r.peers {
		clients[i] = &p.Client
	}
	return clients
}

// Observe implements stage.Run.
func (r *Run) Observe(o stage.Observer) {
	r.observers = append(r.observers, o)
	for _, p := range r.peers {
		r.hook(p)
	}
}

// SetDetail implements stage.Run.
func (r *Run) SetDetail(c *stage.Client, detail trace.Detail) {
	if c.Detail != detail {
		c.Detail = detail
		r.hook(r.peers[c.Index])
	}
}

// Intercept implements stage.Run.
func (r *Run) Intercept(c *stage.Client, wrap func(engine.Link) (engine.Link, error)) error {
	p := r.peers[c.Index]
	wrapped, err := wrap(p.link)
	if err == nil {
		p.link = wrapped
	}
	return err
}

// SetEndless implements stage.Run. Once a run is settling, it is too late.
func (r *Run) SetEndless(endless bool) { r.world.Endless = endless && r.player == nil && !r.Settling() }

// AddClient implements stage.Run.
func (r *Run) AddClient(name string, like *stage.Client) *stage.Client {
	taken := func(name string) bool {
		_, object := r.actor.Find(name)
		return object || slices.ContainsFunc(r.peers, func(p *peer) bool { return p.Name == name })
	}
	for n := 1; name == "" || taken(name); n++ {
		name = "guest" + strconv.Itoa(n)
	}
	settings := stage.Client{Name: name, Group: name, Budget: defaultBudget}
	if like != nil {
		settings.Demo, settings.Views, settings.Values = like.Demo, like.Views, like.Values
		settings.Budget, settings.Rate, settings.Link = like.Budget, like.Rate, like.Link
	}
	r.steered()
	place := r.world.AddPlace(settings)
	r.addPeer(place)
	return &place.Client
}

// RemoveClient implements stage.Run.
func (r *Run) RemoveClient(c *stage.Client) {
	r.steered()
	r.peers[c.Index].leaving = true
}

// SetViews implements stage.Run.
func (r *Run) SetViews(c *stage.Client, views ...stage.View) {
	r.steered()
	r.actor.SetViews(r.peers[c.Index].Place, views)
}

// SetBudget implements stage.Run.
func (r *Run) SetBudget(c *stage.Client, budget unit.BitRate) {
	r.steered()
	r.actor.SetBudget(r.peers[c.Index].Place, budget)
}

// SetLink implements stage.Run.
func (r *Run) SetLink(c *stage.Client, link model.Link) {
	r.steered()
	c.Link = link
	if r.player != nil {
		r.player.KeepLink(r.peers[c.Index].Place)
	}
}

// Notes implements stage.Run.
func (r *Run) Notes() []stage.Note { return r.world.Notes }

// DroppedCalls implements stage.Run.
func (r *Run) DroppedCalls() stage.Drops {
	s, dropped := r.world.Server.Stats(), stage.Drops{}
	dropped.Add("unsent", r.actor.UnsentCalls())
	dropped.Add("gone", s.CallsGone)
	dropped.Add("not_owner", s.CallsNotOwner)
	dropped.Add("validate", s.CallsInvalid)
	dropped.Add("limit", s.CallsOverLimit)
	dropped.Add("undelivered", s.CallsDropped)
	for _, p := range r.peers {
		if p.Engine != nil {
			dropped.Add("undelivered", p.Engine.Stats().CallsDropped)
		}
	}
	return dropped
}

// Digest implements stage.Run.
func (r *Run) Digest() string {
	sum := sha256.Sum256(r.digests[up].Sum(r.digests[down].Sum(nil)))
	return hex.EncodeToString(sum[:16])
}

// ServerWork implements stage.Run.
func (r *Run) ServerWork() time.Duration { return r.work }
