package engine_test

import (
	"bytes"
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/enginetest"
)

const leashDesign = `
structs: {Plain: {fields: {to: ref, slack: {type: float, precision: 1}}}}
types: {Leash: {type: custom, serializer: leash, version: 1, like: Plain}}
classes:
  Dog:
    fields:
      leash: {type: Leash, save: true}
      spares: {type: map, key: string, of: Leash, save: true}
    calls: {Tug: {to: all, reliable: true, args: {leash: Leash}}}
`

type leash struct {
	To    engine.ObjectID
	Slack float64
	worn  bool
}

type dog struct {
	Leash  leash
	Spares map[string]leash
}

// leashRig runs a serializer that forwards to its `like`, with whatever steps more adds.
func leashRig(t *testing.T, more func(*engine.Steps[leash, leash])) (*enginetest.Rig, *engine.Class[dog], []engine.Serializer) {
	serializers := []engine.Serializer{engine.NewSerializer("leash", 1, func(s *engine.Setup) (engine.Steps[leash, leash], error) {
		whole := engine.Forward[leash](s, "")
		steps := engine.Steps[leash, leash]{Write: whole.Write, Read: whole.Read}
		more(&steps)
		return steps, nil
	})}
	rig := enginetest.New(t, leashDesign, engine.ServerOptions{Serializers: serializers})
	return rig, mustGet(engine.Bind[dog](rig.Server, "Dog")), serializers
}

func TestACustomTypeTravelsAsTheGamesOwnAndIsAppliedByItsStep(t *testing.T) {
	rig, dogs, serializers := leashRig(t, func(s *engine.Steps[leash, leash]) {
		s.Apply = func(dst *leash, received leash) { dst.Slack = received.Slack }
	})
	mirror := mustGet(engine.Watch(rig.Join(engine.ClientOptions{Serializers: serializers}).Client, "Dog", engine.Hooks[dog]{}))
	var tugged leash
	mustDo(mirror.Handle("Tug", func(l leash) { tugged = l }))
	rex := dogs.Spawn(dog{Spares: map[string]leash{"a": {Slack: 1}, "b": {Slack: 2}}})
	rig.Settle()
	copied := mirror.Find(rex.ID())
	copied.Edit().Leash.worn = true
	rex.Edit().Leash.Slack = 3.2
	mustDo(rex.Call("Tug", leash{Slack: 9}))
	rig.Settle()
	got := copied.Get()
	if got.Leash != (leash{Slack: 3, worn: true}) || got.Spares["a"].Slack != 1 || got.Spares["b"].Slack != 2 || tugged.Slack != 9 {
		t.Errorf("got %+v, tugged %+v", got, tugged)
	}
}

func TestACustomTypeIsSavedAsItsLikeOrByItsOwnStep(t *testing.T) {
	var refusal error
	ownStep := func(s *engine.Steps[leash, leash]) {
		s.Save = func(l leash) ([]byte, error) { return strconv.AppendUint(nil, uint64(l.To), 10), nil }
		s.Load = func(data []byte, newID func(engine.ObjectID) engine.ObjectID) (leash, error) {
			id, err := strconv.ParseUint(string(data), 10, 64)
			return leash{To: newID(engine.ObjectID(id)), worn: true}, errors.Join(err, refusal)
		}
	}
	for want, more := range map[leash]func(*engine.Steps[leash, leash]){
		{To: 2, Slack: 0.125}: func(*engine.Steps[leash, leash]) {},
		{To: 2, worn: true}:   ownStep,
	} {
		rig, dogs, _ := leashRig(t, more)
		dogs.Spawn(dog{Leash: leash{To: 1, Slack: 0.125}})
		mustGet(rig.Server.Load(bytes.NewReader(archiveOf(rig.Server))))
		if got := dogs.Find(2).Get().Leash; got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}

	refusal = errors.New("frayed")
	rig, dogs, _ := leashRig(t, ownStep)
	dogs.Spawn(dog{})
	_, err := rig.Server.Load(bytes.NewReader(archiveOf(rig.Server)))
	if n := len(slices.Collect(dogs.All())); n != 1 || err == nil || !strings.Contains(err.Error(), `Dog.leash: serializer "leash": frayed`) {
		t.Errorf("%d dogs after %v", n, err)
	}
}

func TestDefaultsAndArchivesGoThroughResemble(t *testing.T) {
	type clock struct{ Left time.Duration }
	seconds := engine.NewSerializer("seconds", 1, func(s *engine.Setup) (engine.Steps[time.Duration, time.Duration], error) {
		engine.Resemble(s, time.Duration.Seconds, func(f float64) time.Duration { return time.Duration(f * 1e9) })
		whole := engine.Forward[float64](s, "")
		return engine.Steps[time.Duration, time.Duration]{
			Write: func(w engine.Writer, d time.Duration) { whole.Write(w, d.Seconds()) },
			Read:  func(r engine.Reader) time.Duration { return time.Duration(whole.Read(r) * 1e9) },
		}, nil
	})
	rig := enginetest.New(t, `
classes: {Clock: {fields: {left: {type: custom, serializer: seconds, version: 1, like: float, default: 90, save: true}}}}`,
		engine.ServerOptions{Serializers: []engine.Serializer{seconds}})
	clocks := mustGet(engine.Bind[clock](rig.Server, "Clock"))
	clocks.Spawn(clocks.Defaults()).Edit().Left /= 4
	mustGet(rig.Server.Load(bytes.NewReader(archiveOf(rig.Server))))
	if got := clocks.Find(2).Get().Left; got != 22500*time.Millisecond {
		t.Errorf("%v is left", got)
	}
}
