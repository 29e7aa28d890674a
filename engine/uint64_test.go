package engine_test

import (
	"bytes"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/enginetest"
)

const accountDesign = `
types: {U64: {type: int, range: [0, 18446744073709551615]}}
classes:
  Account:
    fields:
      id: {type: U64, predict: linear, save: true}
      high: {type: int, range: [9223372036854775806, 9223372036854775810]}
      friends: {type: map, key: U64, of: U64, save: true}
      late: {type: bool, derive: id >= 9223372036854775808}
`

type account struct {
	ID, High uint64
	Friends  map[uint64]uint64
	Late     bool
}

func TestAnyUint64ArrivesExactlyOverABadLink(t *testing.T) {
	r := enginetest.New(t, accountDesign, engine.ServerOptions{})
	player := r.Join(engine.ClientOptions{})
	player.Impair(2, 1, 0.2)
	object := mustGet(engine.Bind[account](r.Server, "Account")).Spawn(account{})
	mirror := mustGet(engine.Watch(player.Client, "Account", engine.Hooks[account]{}))
	for _, last := range []uint64{10, 1<<63 - 1, 1<<63 + 1, math.MaxUint64, 3} {
		for id := last - 6; id != last+1; id++ { // steadily, so that it is predicted, and across each end
			*object.Edit() = account{ID: id, High: id, Friends: map[uint64]uint64{id: ^id, 7: 1, 1 << 63: 2}}
			r.Step(1)
		}
		r.Settle()
		want := object.Get()
		want.High, want.Late = min(max(last, 1<<63-2), 1<<63+2), last >= 1<<63
		if got := mirror.Find(object.ID()).Get(); !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestAnyUint64IsSaved(t *testing.T) {
	server, accounts := boundServer[account]("format: 1"+accountDesign, "Account")
	saved := accounts.Spawn(account{ID: math.MaxUint64, Friends: map[uint64]uint64{1 << 63: 5}}).Get()
	restored := mustGet(server.Load(bytes.NewReader(archiveOf(server))))
	if got := accounts.Find(restored.Objects[0].ID()).Get(); got.ID != saved.ID || !reflect.DeepEqual(got.Friends, saved.Friends) {
		t.Errorf("got %+v, want %+v", got, saved)
	}
}

func TestAUint64FieldNeedsAGoUint64(t *testing.T) {
	_, err := engine.Bind[struct{ ID int64 }](enginetest.New(t, accountDesign, engine.ServerOptions{}).Server, "Account")
	if err == nil || !strings.Contains(err.Error(), "uint64") {
		t.Errorf("got %v", err)
	}
}
