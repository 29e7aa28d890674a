package transport

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"net"
)

// MaxClients returns how many links a listener holds at once: the option, or else the default.
func MaxClients(option int) int { return cmp.Or(max(option, 0), 1024) }

// HasCertificate reports whether a listener could answer a TLS handshake with this configuration.
func HasCertificate(config *tls.Config) bool {
	return config != nil && (len(config.Certificates) > 0 || config.GetCertificate != nil || config.GetConfigForClient != nil)
}

// ErrFull refuses a client when a listener has no room.
var ErrFull = errors.New("the server is full")

// ErrShuttingDown refuses a client when a listener has been closed.
var ErrShuttingDown = errors.New("the server is shutting down")

// A Roster is the Places of a listener whose links have carriers.
type Roster struct{ *Places[*Link] }

// NewRoster returns a roster for at most MaxClients(limit) links.
func NewRoster(limit int) *Roster { return &Roster{NewPlaces[*Link](limit)} }

// Admit starts a link and queues it for Accept, if there is room. Its place is free again when it ends.
func (r *Roster) Admit(remote net.Addr, carrier Carrier) (*Link, error) {
	link, err := r.Take(func() *Link { return NewLink(remote, carrier) })
	if err != nil {
		return nil, err
	}
	context.AfterFunc(link.ctx, func() { r.Free(link) })
	return link, nil
}

// Evict ends a link, and frees its place before it returns.
func (r *Roster) Evict(link *Link, cause error) {
	link.End(cause)
	r.Free(link)
}

// Close admits no more links, closes the open ones, and waits a bounded time for their goodbyes to leave.
func (r *Roster) Close() { closeAll(r.Shut()) }
