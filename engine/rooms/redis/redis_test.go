package redis_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	goredis "github.com/redis/go-redis/v9"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/rooms"
	"github.com/repwright/repwright/engine/rooms/redis"
	"github.com/repwright/repwright/engine/udp"
	"github.com/repwright/repwright/internal/test/redistest"
)

type store struct {
	*redistest.Server
	t *testing.T
}

func newStore(t *testing.T) *store {
	t.Parallel()
	return &store{redistest.New(t), t}
}

func (s *store) client() *goredis.Client {
	client := goredis.NewClient(&goredis.Options{Addr: s.Addr, ContextTimeoutEnabled: true})
	s.t.Cleanup(func() { client.Close() })
	return client
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func await(t *testing.T, what string, done func() bool) {
	t.Helper()
	for start := time.Now(); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func TestEachDirectoryNamesOneOwner(t *testing.T) {
	client := newStore(t).client()
	for name, d := range map[string]rooms.Directory{"redis": redis.New(client, redis.Options{}), "memory": rooms.NewMemoryDirectory()} {
		ctx, answers := t.Context(), make([]string, 8)
		var racing sync.WaitGroup
		for i := range answers {
			racing.Go(func() {
				owners, err := d.Claim(ctx, []string{"red", fmt.Sprint("own ", i)}, fmt.Sprint(i), time.Hour)
				if err != nil || owners[1] != fmt.Sprint(i) {
					t.Errorf("%s: claimed %q, %v", name, owners, err)
					return
				}
				answers[i] = owners[0]
			})
		}
		racing.Wait()
		owner := func() string {
			found, err := d.Owner(ctx, "red")
			check(t, err)
			return found
		}
		check(t, d.Release(ctx, "red", "a stranger"))
		if !slices.Equal(slices.Compact(answers), []string{owner()}) {
			t.Errorf("%s: the claims were answered with %q, and the owner is %q", name, answers, owner())
		}
		check(t, d.Release(ctx, "red", owner()))
		if owner() != "" {
			t.Errorf("%s: a released room belongs to %q", name, owner())
		}
		_, err := d.Claim(ctx, []string{"red"}, "brief", 50*time.Millisecond)
		check(t, err)
		await(t, "the lease's end", func() bool { return owner() == "" })
	}
}

// A server's rooms answer each packet with its address.
type server struct {
	addr   string
	client *goredis.Client
}

func (s *store) newServer() *server {
	listener, err := udp.Listen("127.0.0.1:0", udp.Options{Timeout: time.Hour})
	check(s.t, err)
	v := &server{listener.Addr().String(), s.client()}
	host, err := rooms.NewHost(rooms.Options[struct{}]{
		Directory: redis.New(v.client, redis.Options{}), PublicAddr: v.addr, Lease: time.Second, Grace: time.Hour,
		Logger: slog.New(slog.DiscardHandler), Run: v.run,
	})
	check(s.t, err)
	host.Listen(listener)
	s.t.Cleanup(func() { check(s.t, host.Shutdown(context.Background())) })
	return v
}

func (v *server) run(room *rooms.Room[struct{}]) error {
	var links []engine.Link
	for ; room.Context().Err() == nil; time.Sleep(5 * time.Millisecond) {
		for link := room.Accept(); link != nil; link = room.Accept() {
			links = append(links, link)
		}
		for _, link := range links {
			packet, _ := link.Receive()
			if packet != nil {
				link.Send([]byte(v.addr))
			}
		}
	}
	return nil
}

func (v *server) dial(t *testing.T, room string) (*rooms.Link, error) {
	link, err := rooms.Dial(t.Context(), v.addr, rooms.DialOptions{Room: room, Connect: func(ctx context.Context, addr string) (engine.Link, error) {
		return udp.Dial(ctx, addr, udp.Options{Timeout: time.Hour})
	}})
	if err == nil {
		t.Cleanup(func() { link.Close() })
	}
	return link, err
}

// servedBy returns the address of the server that a link is on.
func servedBy(t *testing.T, link engine.Link) (addr string) {
	await(t, "an answer", func() bool {
		link.Send([]byte("where?"))
		packet, err := link.Receive()
		check(t, err)
		addr = string(packet)
		return packet != nil
	})
	return addr
}

func TestAFleetOutlivesRedisAndAServer(t *testing.T) {
	s := newStore(t)
	east, west := s.newServer(), s.newServer()
	reaches := func(asked, want *server) func() bool {
		return func() bool {
			link, err := asked.dial(t, "red")
			return err == nil && servedBy(t, link) == want.addr
		}
	}
	player, err := east.dial(t, "red")
	check(t, err)
	if servedBy(t, player) != east.addr || !reaches(west, east)() {
		t.Fatal("the room's players are not on one server")
	}

	s.Kill()
	await(t, "a refusal", func() bool {
		_, err := east.dial(t, "red")
		refusal, refused := errors.AsType[*engine.DisconnectError](err)
		return refused && strings.Contains(refusal.Detail, "the directory does not answer")
	})
	servedBy(t, player)

	s.Start()
	directory := redis.New(s.client(), redis.Options{})
	await(t, "the room's return to an empty Redis", func() bool {
		owner, _ := directory.Owner(t.Context(), "red")
		return owner == east.addr
	})
	await(t, "a redirect", reaches(west, east))

	east.client.Close() // to the directory, that is its death
	await(t, "the room's move", reaches(west, west))
	if servedBy(t, player) != east.addr {
		t.Error("the old server lost its player")
	}
}
