package engine_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/enginetest"
)

func TestNotifiesRunForASpawnWhenTheWatcherAsks(t *testing.T) {
	type chest struct {
		Gold  int64
		Items []int64
	}
	rig := enginetest.New(t, `classes: {Chest: {fields: {
  gold: {type: int, default: 3, notify: true}, items: {type: array, of: int, default: [7], notify: true}}}}`, engine.ServerOptions{})
	chests, err := engine.Bind[chest](rig.Server, "Chest")
	orExit(err)
	client := rig.Join(engine.ClientOptions{}).Client
	watch := func(onSpawn bool) *[]string {
		var log []string
		m, err := engine.Watch(client, "Chest", engine.Hooks[chest]{
			Spawn: func(*engine.Proxy[chest]) { log = append(log, "spawn") }, NotifyOnSpawn: onSpawn,
		})
		orExit(err)
		orExit(engine.Notify(m, "gold", func(p *engine.Proxy[chest], old int64) { log = append(log, fmt.Sprint(old, p.Get().Gold)) }))
		orExit(engine.NotifyItems(m, "items", func(_ *engine.Proxy[chest], changes []engine.ItemChange[int, int64]) {
			log = append(log, fmt.Sprint(changes))
		}))
		return &log
	}
	usual, early := watch(false), watch(true)
	o := chests.Spawn(chest{Gold: 3, Items: []int64{7}})
	rig.Settle()
	late := watch(true)
	o.Edit().Gold = 4
	rig.Settle()

	if want := []string{"spawn", "3 4"}; !slices.Equal(*usual, want) {
		t.Errorf("the usual watcher heard %q, want %q", *usual, want)
	}
	if want := []string{"spawn", "3 3", "[{added 0 0 7}]", "3 4"}; !slices.Equal(*early, want) || !slices.Equal(*late, want) {
		t.Errorf("the watchers that asked heard %q and %q, want %q", *early, *late, want)
	}
}
