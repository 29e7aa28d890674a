package engine_test

import (
	"fmt"
	"math"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/enginetest"
)

type holder[T any] struct {
	Value T
	A, B  int64
}

// customRig replicates one object whose first field is a custom type.
type customRig[T any] struct {
	*enginetest.Rig
	peer   *enginetest.Peer
	edit   func() *holder[T]
	copied func() holder[T]
}

func customDesign(options string) string {
	return "classes: {Holder: {fields: {value: {type: custom, serializer: mine" + options + "}, a: int, b: int}}}"
}

func fixedSteps[T, S any](steps engine.Steps[T, S]) engine.Serializer {
	return engine.NewSerializer("mine", 1, func(*engine.Setup) (engine.Steps[T, S], error) { return steps, nil })
}

func newCustomRig[T any](t *testing.T, options string, s engine.Serializer) customRig[T] {
	t.Helper()
	serializers := []engine.Serializer{s}
	r := customRig[T]{Rig: enginetest.New(t, customDesign(options), engine.ServerOptions{Serializers: serializers})}
	r.peer = r.Join(engine.ClientOptions{Serializers: serializers})
	mirror := mustGet(engine.Watch(r.peer.Client, "Holder", engine.Hooks[holder[T]]{}))
	object := mustGet(engine.Bind[holder[T]](r.Server, "Holder")).Spawn(holder[T]{})
	r.edit, r.copied = object.Edit, func() holder[T] { return mirror.Find(object.ID()).Get() }
	return r
}

var idSteps = engine.Steps[[]engine.ObjectID, []engine.ObjectID]{
	Write: func(w engine.Writer, ids []engine.ObjectID) {
		w.Uint(uint64(len(ids)))
		for _, id := range ids {
			w.Ref(id)
		}
	},
	Read: func(r engine.Reader) []engine.ObjectID {
		ids := make([]engine.ObjectID, r.Count(4))
		for i := range ids {
			ids[i] = r.Ref()
		}
		return ids
	},
}

func TestWriteAndReadAloneSeeAChangeMadeInPlace(t *testing.T) {
	r := newCustomRig[[]engine.ObjectID](t, "", fixedSteps(idSteps))
	r.edit().Value = []engine.ObjectID{1, 2}
	r.Settle()
	r.copied().Value[0] = 99 // the client's own copy is no baseline
	r.edit().Value[1] = 7
	r.Settle()
	if got := r.copied().Value; !slices.Equal(got, []engine.ObjectID{1, 7}) {
		t.Errorf("got %v", got)
	}
}

func TestAValueThatReadWouldRefuseIsAWarningAndNotADisconnect(t *testing.T) {
	r := newCustomRig[[]engine.ObjectID](t, "", fixedSteps(idSteps))
	r.edit().Value = []engine.ObjectID{1}
	r.Settle()
	*r.edit() = holder[[]engine.ObjectID]{Value: make([]engine.ObjectID, 5), A: 3}
	r.Settle()
	if got, warnings := r.copied(), r.Server.Warnings(); len(got.Value) != 1 || got.A != 3 || len(warnings) != 1 {
		t.Errorf("got %+v, with the warnings %v", got, warnings)
	}
}

func TestAForeignTypeTravelsWithItsDefaultFromLike(t *testing.T) {
	r := newCustomRig[netip.Addr](t, ", like: string, default: 10.0.0.1",
		engine.NewSerializer("mine", 1, func(s *engine.Setup) (engine.Steps[netip.Addr, string], error) {
			engine.Resemble(s, netip.Addr.String, func(text string) netip.Addr {
				addr, _ := netip.ParseAddr(text)
				return addr
			})
			return engine.Steps[netip.Addr, string]{
				Quantize: func(a netip.Addr) string { return string(a.AsSlice()) },
				Dequantize: func(raw string) netip.Addr {
					addr, _ := netip.AddrFromSlice([]byte(raw))
					return addr
				},
				Write: engine.Writer.Text,
				Read:  func(r engine.Reader) string { return r.Text(16) },
			}, nil
		}))
	for _, text := range []string{"10.0.0.1", "fe80::1", "192.0.2.7"} {
		r.edit().Value = netip.MustParseAddr(text)
		if r.Settle(); r.copied().Value.String() != text {
			t.Errorf("%s became %s", text, r.copied().Value)
		}
	}
}

func TestEveryOptionalStepRunsUnderLoss(t *testing.T) {
	changes := 0
	r := newCustomRig[float64](t, ", config: {scale: 10}",
		engine.NewSerializer("mine", 1, func(s *engine.Setup) (engine.Steps[float64, int64], error) {
			var config struct{ Scale float64 }
			s.Config(&config)
			return engine.Steps[float64, int64]{
				Quantize:    func(v float64) int64 { return int64(math.Round(v * config.Scale)) },
				Dequantize:  func(n int64) float64 { return float64(n) / config.Scale },
				Equal:       func(old, next int64) bool { return max(old-next, next-old) < 3 },
				Write:       func(w engine.Writer, n int64) { w.Bits(uint64(n), 40) },
				Read:        func(r engine.Reader) int64 { return int64(r.Bits(40)) },
				WriteChange: func(w engine.Writer, n, base int64) { w.Int(n - base) },
				ReadChange:  func(r engine.Reader, base int64) int64 { changes++; return base + r.Int() },
			}, nil
		}))
	r.peer.Impair(2, 1, 0.2)
	for tick := range 101 {
		*r.edit() = holder[float64]{Value: 0.51 * float64(tick), A: int64(tick), B: int64(tick / 10)}
		r.Step(1)
	}
	r.edit().Value += 0.2 // which Equal calls the same
	r.Settle()
	if got := r.copied(); got != (holder[float64]{51, 100, 10}) || changes < 30 {
		t.Errorf("got %+v after %d changes", got, changes)
	}
}

func TestForwardedMembersCodeChangesAndWarnByName(t *testing.T) {
	r := newCustomRig[int64](t, ", like: {type: int, range: [0, 1000]}",
		engine.NewSerializer("mine", 1, func(s *engine.Setup) (engine.Steps[int64, int64], error) {
			m := engine.Forward[int64](s, "")
			return engine.Steps[int64, int64]{Write: m.Write, Read: m.Read, WriteChange: m.WriteChange, ReadChange: m.ReadChange}, nil
		}))
	for given, want := range map[int64]int64{5: 5, 900: 900, 5000: 1000} {
		r.edit().Value = given
		if r.Settle(); r.copied().Value != want {
			t.Errorf("%d became %d", given, r.copied().Value)
		}
	}
	if got := fmt.Sprint(r.Server.Warnings()); !strings.Contains(got, "Holder.value.like") {
		t.Errorf("the warnings are %s", got)
	}
}

func TestAPanicInReadIsAMalformedPacket(t *testing.T) {
	serializer := func(table ...int) []engine.Serializer {
		return []engine.Serializer{fixedSteps(engine.Steps[int, int]{
			Write: func(w engine.Writer, n int) { w.Bits(uint64(n), 2) },
			Read:  func(r engine.Reader) int { return table[r.Bits(2)] },
		})}
	}
	rig := enginetest.New(t, customDesign(""), engine.ServerOptions{Serializers: serializer(0, 1, 2, 3)})
	client := rig.Join(engine.ClientOptions{Serializers: serializer(0)}).Client
	mustGet(engine.Bind[holder[int]](rig.Server, "Holder")).Spawn(holder[int]{Value: 3})
	if rig.Step(3); client.Stats().PacketsMalformed == 0 {
		t.Errorf("got %+v", client.Stats())
	}
}

func TestAMistakenSerializerIsRefusedAtTheStart(t *testing.T) {
	write, read := func(w engine.Writer, b bool) { w.Bool(b) }, engine.Reader.Bool
	good := engine.Steps[bool, bool]{Write: write, Read: read}
	during := func(setUp func(*engine.Setup)) engine.Serializer {
		return engine.NewSerializer("mine", 1, func(s *engine.Setup) (engine.Steps[bool, bool], error) {
			setUp(s)
			return good, nil
		})
	}
	for _, c := range []struct {
		options, want string
		serializers   []engine.Serializer
	}{
		{"", `Holder.value: serializer "mine" is not registered`, nil},
		{", version: 2, like: bool", "asks for version 2, and the program has [1]", []engine.Serializer{fixedSteps(good)}},
		{"", "registered twice", []engine.Serializer{fixedSteps(good), fixedSteps(good)}},
		{"", "needs both Write and Read", []engine.Serializer{fixedSteps(engine.Steps[bool, bool]{Write: write})}},
		{"", "needs Quantize and Dequantize", []engine.Serializer{fixedSteps(engine.Steps[int, bool]{Write: write, Read: read})}},
		{"", "wrote 1 bits and read 0", []engine.Serializer{fixedSteps(engine.Steps[bool, bool]{Write: write, Read: func(engine.Reader) bool { return false }})}},
		{", config: {scal: 1}", `unknown field "scal"`, []engine.Serializer{during(func(s *engine.Setup) { s.Config(&struct{ Scale int }{}) })}},
		{"", "has no `like`", []engine.Serializer{during(func(s *engine.Setup) { engine.Forward[bool](s, "x") })}},
		{", like: vec3", "cannot hold", []engine.Serializer{during(func(s *engine.Setup) { engine.Forward[bool](s, "") })}},
	} {
		_, err := engine.NewServer(enginetest.Parse(t, customDesign(c.options)), engine.ServerOptions{Serializers: c.serializers})
		if !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}
