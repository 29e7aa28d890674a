package compat_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/record"
	"github.com/repwright/repwright/engine/udp"
)

// harbour is the server: each client gets a ship, and a shot costs it powder.
func harbour(t *testing.T) (*engine.Server, *engine.Class[Ship]) {
	var ships *engine.Class[Ship]
	server := must(engine.NewServer(must(Schema())(t), engine.ServerOptions{
		Timeout: time.Hour,
		Accept: func(conn *engine.Conn, token []byte) error {
			if string(token) != "ahoy" {
				return fmt.Errorf("%q is not the password", token)
			}
			return SetClientFlag(conn, FlagNavy)
		},
		OnConnect: func(conn *engine.Conn) {
			state := ships.Defaults()
			state.Position, state.Orders = engine.Vec2{X: 1.3, Y: -2}, "patrol"
			conn.SetViews(engine.ViewFrom(ships.Spawn(state, engine.OwnedBy(conn)).Object))
			conn.SetBudget(64_000)
		},
	}))(t)
	t.Cleanup(func() { check(t, server.Close()) })
	ships = must(BindShip(server))(t)
	check(t, HandleShipFire(ships, func(call engine.Call[Ship], salvo Salvo) {
		call.Edit().Powder--
		check(t, CallShipSplash(call.Entity, salvo.At))
	}))
	return server, ships
}

// captain is the client's code: it fires once, and notes what it sees.
func captain(client *engine.Client, seen *[]string) error {
	note := func(parts ...any) { *seen = append(*seen, fmt.Sprint(parts...)) }
	ships, err := WatchShip(client, engine.Hooks[Ship]{
		Spawn: func(ship *engine.Proxy[Ship]) {
			note(ship.Role(), ship.Get())
			if err := CallShipFire(ship, Salvo{Hit: true, At: engine.Vec2{X: 5, Y: 6}}); err != nil {
				note(err)
			}
		},
	})
	if err != nil {
		return err
	}
	if err := HandleShipSplash(ships, func(_ engine.Call[Ship], at engine.Vec2) { note("splash ", at) }); err != nil {
		return err
	}
	return engine.Notify(ships, "powder", func(ship *engine.Proxy[Ship], old int) {
		note("powder ", old, " to ", ship.Get().Powder)
	})
}

func TestAProgramPlaysRecordsAndSavesAsItAlwaysHas(t *testing.T) {
	want := []string{"autonomous {{1.25 -2} 0 9 patrol}", "powder 9 to 8", "splash {5 6}"}
	expect := func(who string, seen []string) {
		t.Helper()
		if slices.Sort(seen); !slices.Equal(seen, want) {
			t.Errorf("%s saw %q, want %q", who, seen, want)
		}
	}
	s := must(Schema())(t)
	server, _ := harbour(t)
	listener := must(udp.Listen("127.0.0.1:0", udp.Options{}))(t)
	server.Listen(listener)

	var tape bytes.Buffer
	var live, replayed []string
	link := must(udp.Dial(t.Context(), listener.Addr().String(), udp.Options{}))(t)
	recorder := must(record.NewRecorder(&tape, s, link, record.Options{}))(t)
	client := must(engine.NewClient(s, recorder, engine.ClientOptions{Token: []byte("ahoy"), Timeout: time.Minute}))(t)
	check(t, captain(client, &live))
	frames := time.Tick(time.Second / time.Duration(s.TickRate()))
	for range 60 * s.TickRate() {
		now := <-frames
		server.Tick(now)
		if check(t, client.Update(now)); len(live) >= len(want) {
			break
		}
	}
	check(t, client.Close())
	expect("the client", live)

	recording := must(record.Read(&tape))(t)
	player := must(recording.Play(record.PlayOptions{Setup: func(c *engine.Client) error { return captain(c, &replayed) }}))(t)
	check(t, player.Seek(recording.Duration()))
	expect("the replay", replayed)

	var archive bytes.Buffer
	check(t, server.Save(&archive, engine.SaveOptions{}))
	nextDay, ships := harbour(t)
	restored := must(nextDay.Load(&archive))(t)
	if got := ships.Find(restored.Objects[0].ID()).Get(); got != (Ship{Position: engine.Vec2{X: 1.3, Y: -2}, Powder: 8}) {
		t.Errorf("the saved ship came back as %+v", got)
	}
}
