// Package redis keeps the directory of a fleet's rooms in Redis.
//
//	client := goredis.NewClient(&goredis.Options{Addr: "redis:6379", ContextTimeoutEnabled: true})
//	host, err := rooms.NewHost(rooms.Options[Player]{Directory: redis.New(client, redis.Options{}), PublicAddr: ownAddress})
//
// Each room is one key, whose value is its server's address and whose expiry is the lease. Servers renew their
// leases, so Redis need not persist anything.
package redis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	goredis "github.com/redis/go-redis/v9"

	"github.com/repwright/repwright/engine/rooms"
)

// Options configures a Directory. The zero value is ready to use.
type Options struct {
	// Prefix goes before each room's name in its key, and keeps fleets that share a Redis apart. The default is
	// "repwright:room:".
	Prefix string
}

// A Directory is a [rooms.Directory] in Redis.
type Directory struct {
	client goredis.UniversalClient
	prefix string
}

var _ rooms.Directory = (*Directory)(nil)

// New returns a directory over a client, which stays the caller's to close. Set the client's
// ContextTimeoutEnabled, or a Redis that hangs holds each login for the client's own timeouts.
func New(client goredis.UniversalClient, o Options) *Directory {
	return &Directory{client, cmp.Or(o.Prefix, "repwright:room:")}
}

// The scripts touch one key each, so they also run on a cluster. They are sent whole every time, since a Redis
// that has restarted no longer knows them.
const (
	claimScript = `local owner = redis.call("GET", KEYS[1])
if owner and owner ~= ARGV[1] then return owner end
redis.call("SET", KEYS[1], ARGV[1], "PX", ARGV[2])
return ARGV[1]`
	releaseScript = `if redis.call("GET", KEYS[1]) == ARGV[1] then redis.call("DEL", KEYS[1]) end
return 0`
)

// Claim implements rooms.Directory, in one round trip.
func (d *Directory) Claim(ctx context.Context, names []string, server string, lease time.Duration) ([]string, error) {
	pipeline := d.client.Pipeline()
	claims := make([]*goredis.Cmd, len(names))
	for i, name := range names {
		claims[i] = pipeline.Eval(ctx, claimScript, []string{d.prefix + name}, server, lease.Milliseconds())
	}
	_, err := pipeline.Exec(ctx)
	owners := make([]string, len(names))
	for i := 0; i < len(claims) && err == nil; i++ {
		owners[i], err = claims[i].Text()
	}
	if err != nil {
		return nil, fmt.Errorf("claiming rooms in Redis: %w", err)
	}
	return owners, nil
}

// Owner implements rooms.Directory.
func (d *Directory) Owner(ctx context.Context, room string) (string, error) {
	owner, err := d.client.Get(ctx, d.prefix+room).Result()
	if err != nil && !errors.Is(err, goredis.Nil) {
		return "", fmt.Errorf("looking up room %q in Redis: %w", room, err)
	}
	return owner, nil
}

// Release implements rooms.Directory.
func (d *Directory) Release(ctx context.Context, room, server string) error {
	err := d.client.Eval(ctx, releaseScript, []string{d.prefix + room}, server).Err()
	if err != nil {
		return fmt.Errorf("releasing room %q in Redis: %w", room, err)
	}
	return nil
}
