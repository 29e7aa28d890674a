package engine_test

import (
	"bytes"
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/archive"
	"github.com/repwright/repwright/schema"
)

const saveDesign = `
format: 1
enums: {Mood: [calm, angry, sad]}
structs:
  Item: {fields: {name: string, weight: {type: float, precision: 1}, glow: {type: int, default: 3, save: false}}}
  Spell: {fields: {target: ref}}
classes:
  Hero:
    fields:
      position: {type: vec3, range: [-10, 10], precision: 1, save: true}
      turn: {type: quat, save: true}
      gold: {type: int, replicate: false, save: true}
      alive: {type: bool, save: true}
      mood: {type: Mood, save: true}
      moods: {type: flags, of: Mood, save: true}
      token: {type: bytes, save: true}
      bag: {type: array, of: Item, save: true}
      debts: {type: map, key: string, of: ref, save: true}
      doing: {type: oneof, of: [Item, Spell], save: true}
      pet: {type: class, save: true}
      friend: {type: ref, save: true}
      breath: {type: int, default: 10}
  Spark: {fields: {heat: int}}
`

type savedItem struct {
	Name   string
	Weight float64
	Glow   int64
}

type savedSpell struct{ Target engine.ObjectID }

type savedHero struct {
	Position engine.Vec3
	Turn     engine.Quat
	Gold     int64
	Alive    bool
	Mood     string
	Moods    uint8
	Token    []byte
	Bag      []savedItem
	Debts    map[string]engine.ObjectID
	Doing    struct{ Spell *savedSpell }
	Pet      string
	Friend   engine.ObjectID
	Breath   int64
}

// richHero uses every field, and refers to one other object in three ways.
func richHero(other engine.ObjectID) savedHero {
	h := savedHero{
		Position: engine.Vec3{X: math.Pi, Y: 1e300, Z: -0.1}, Turn: engine.Quat{X: 0.6, W: 0.8}, Gold: math.MinInt64,
		Alive: true, Mood: "sad", Moods: 0b101, Token: []byte{0, 255}, Bag: []savedItem{{"rope\xff", 0.25, 3}},
		Debts: map[string]engine.ObjectID{"inn": other, "none": 0}, Pet: "Spark", Friend: other, Breath: 10,
	}
	h.Doing.Spell = &savedSpell{other}
	return h
}

// boundServer returns a server with no clients and one class bound.
func boundServer[T any](design, class string) (*engine.Server, *engine.Class[T]) {
	server := mustGet(engine.NewServer(mustGet(schema.Parse("test.yaml", []byte(design))), engine.ServerOptions{}))
	return server, mustGet(engine.Bind[T](server, class))
}

func archiveOf(server *engine.Server) []byte {
	var file bytes.Buffer
	mustDo(server.Save(&file, engine.SaveOptions{}))
	return file.Bytes()
}

// twoHeroes is a world where the first hero refers to the second, who owns it.
func twoHeroes() *engine.Server {
	server, heroes := boundServer[savedHero](saveDesign, "Hero")
	first, second := heroes.Spawn(savedHero{}), heroes.Spawn(heroes.Defaults())
	*first.Edit() = richHero(second.ID())
	first.Edit().Breath, first.Edit().Bag[0].Glow = 1, 1
	mustDo(first.SetOwner(second))
	mustGet(engine.Bind[struct{}](server, "Spark")).Spawn(struct{}{})
	return server
}

func expectTwoHeroes(t *testing.T, file []byte) {
	t.Helper()
	server, heroes := boundServer[savedHero](saveDesign, "Hero")
	heroes.Spawn(savedHero{}) // takes an id that the archive uses
	restored := mustGet(server.Load(bytes.NewReader(file)))
	if len(restored.Objects) != 2 || restored.Notes != nil {
		t.Fatalf("restored %+v", restored)
	}
	first, second := heroes.Find(restored.IDs[1]), heroes.Find(restored.IDs[2])
	if diff := cmp.Diff(richHero(second.ID()), first.Get()); diff != "" {
		t.Error(diff)
	}
	if first.Owner() != engine.Owner(second.Object) {
		t.Errorf("the owner is %v", first.Owner())
	}
}

func TestAnArchiveRestoresFullPrecisionReferencesAndOwners(t *testing.T) {
	expectTwoHeroes(t, archiveOf(twoHeroes()))
}

func TestAVersion1ArchiveStillLoadsAndIsStillWhatIsWritten(t *testing.T) {
	file := mustGet(os.ReadFile("testdata/version1.save"))
	expectTwoHeroes(t, file)
	if !bytes.Equal(file, archiveOf(twoHeroes())) {
		t.Error("the same world gave other bytes")
	}
}

func TestAReferenceOutOfTheArchiveLoadsAsNull(t *testing.T) {
	var file bytes.Buffer
	mustDo(twoHeroes().Save(&file, engine.SaveOptions{Include: func(o *engine.Object) bool { return o.ID() == 1 }}))
	server, heroes := boundServer[savedHero](saveDesign, "Hero")
	restored := mustGet(server.Load(&file))
	if diff := cmp.Diff(richHero(0), heroes.Find(restored.IDs[1]).Get()); diff != "" || len(restored.Objects) != 1 {
		t.Errorf("%d objects\n%s", len(restored.Objects), diff)
	}
}

func TestAnArchiveOpensAfterTheSchemaChanged(t *testing.T) {
	type state struct {
		Level    int64
		Coins    float64
		Position engine.Vec3
		Mood     int
		Moods    []string
		Alive    string
		Bag      [2]struct{ Title string }
		Pet      string
	}
	server, heroes := boundServer[state](`
format: 1
enums: {Mood: [sad, happy, angry]}
structs: {Item: {fields: {title: {type: string, was: [name], default: nothing}}}}
classes:
  Hero:
    fields:
      level: {type: int, default: 1, save: true}
      pet: {type: class, save: true}
      bag: {type: array, length: 2, of: Item, save: true}
      coins: {type: float, was: [money, gold], save: true}
      position: {type: vec3, range: [-99, 99], precision: 0.001, save: true}
      mood: {type: Mood, default: happy, save: true}
      moods: {type: flags, of: Mood, save: true}
      alive: {type: string, default: perhaps, save: true}
`, "Hero")
	restored := mustGet(server.Load(bytes.NewReader(archiveOf(twoHeroes()))))
	want := state{1, math.MinInt64, richHero(0).Position, 0, []string{"sad"}, "perhaps", [2]struct{ Title string }{{"rope\xff"}, {"nothing"}}, ""}
	if diff := cmp.Diff(want, heroes.Find(restored.IDs[1]).Get()); diff != "" {
		t.Error(diff)
	}
	for _, note := range []string{
		`Hero: "token" is no longer a saved field`,
		`Hero.bag: "weight" is no longer a saved field`,
		`Hero.moods: "calm" is no longer a value of Mood`,
		`Hero.alive: what was saved is no string`,
		`Hero.pet: "Spark" is no longer a class that it can hold`,
	} {
		if !slices.Contains(restored.Notes, note) {
			t.Errorf("%s is not among %q", note, restored.Notes)
		}
	}
}

func TestAClassThatIsGoneIsNotedAndOneNotBoundIsRefused(t *testing.T) {
	file := archiveOf(twoHeroes())
	server, _ := boundServer[struct{}]("{format: 1, classes: {Spark: {fields: {heat: int}}}}", "Spark")
	if got := mustGet(server.Load(bytes.NewReader(file))); !slices.Equal(got.Notes, []string{`"Hero" is no longer a class`}) {
		t.Errorf("restored %+v", got)
	}
	server, _ = boundServer[struct{}](saveDesign, "Spark")
	if _, err := server.Load(bytes.NewReader(file)); err == nil || !strings.Contains(err.Error(), "Hero: bind it") {
		t.Errorf("got %v", err)
	}
}

func TestADamagedArchiveIsRefusedWholeAndChangesNothing(t *testing.T) {
	file := archiveOf(twoHeroes())
	server, _ := boundServer[savedHero](saveDesign, "Hero")
	refuse := func(bad []byte, want string) {
		t.Helper()
		if _, err := server.Load(bytes.NewReader(bad)); err == nil || !strings.Contains(err.Error(), want) {
			t.Fatalf("got %v, want %s", err, want)
		}
	}
	for i := range file {
		refuse(file[:i], "cut short")
		flipped := bytes.Clone(file)
		flipped[i] ^= 1 << (i % 8)
		refuse(flipped, "archive")
	}
	refuse(slices.Concat(file[:8], []byte{2}, file[9:]), "has version 2")
	empty := []byte{0xa0}
	for want, objects := range map[string][]archive.Object{
		"repeated":    {{ID: 1, Class: "Hero", Fields: empty}, {ID: 1, Class: "Hero", Fields: empty}},
		"owns itself": {{ID: 1, Class: "Hero", Owner: 2, Fields: empty}, {ID: 2, Class: "Hero", Owner: 1, Fields: empty}},
		"object 2":    {{ID: 1, Class: "Hero", Fields: empty}, {ID: 2, Class: "Hero", Fields: []byte{7}}},
	} {
		refuse(mustGet((&archive.Document{Objects: objects}).Bytes()), want)
	}
	if got := mustGet(server.Load(bytes.NewReader(file))).IDs[1]; got != 1 {
		t.Errorf("the refusals used up ids: the first object is %d", got)
	}
}

func TestLoadLeavesTheRestOfAStreamUnread(t *testing.T) {
	stream := bytes.NewBuffer(append(archiveOf(twoHeroes()), "more"...))
	server, _ := boundServer[savedHero](saveDesign, "Hero")
	if mustGet(server.Load(stream)); stream.String() != "more" {
		t.Errorf("%q is left", stream)
	}
}

func TestSaveFileAndLoadFile(t *testing.T) {
	server, path := twoHeroes(), filepath.Join(t.TempDir(), "world.save")
	if _, err := server.LoadFile(path); !errors.Is(err, fs.ErrNotExist) {
		t.Fatalf("with no file: %v", err)
	}
	mustDo(server.SaveFile(path, engine.SaveOptions{}))
	if got := mustGet(server.LoadFile(path)); len(got.Objects) != 2 {
		t.Errorf("restored %+v", got)
	}
}

// FuzzLoad seals each input with a right checksum, so that it gets as far as the decoders.
func FuzzLoad(f *testing.F) {
	file := archiveOf(twoHeroes())
	f.Add(file[13 : len(file)-4])
	f.Add(file)
	s := mustGet(schema.Parse("test.yaml", []byte(saveDesign)))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, input := range [][]byte{data, archive.Seal(data)} {
			server := mustGet(engine.NewServer(s, engine.ServerOptions{}))
			mustGet(engine.Bind[savedHero](server, "Hero"))
			restored, err := server.Load(bytes.NewReader(input))
			if n := len(slices.Collect(server.Objects())); n != len(restored.Objects) || err != nil && n > 0 {
				t.Fatalf("%d objects after %v", n, err)
			}
			server.Tick(time.Time{})
			archiveOf(server)
		}
	})
}

func TestAnArchivesValuesWiden(t *testing.T) {
	type narrow struct {
		Spot       engine.Vec2
		Mood, Word string
		Text       string
		Count      int64
	}
	type wide struct {
		Spot  engine.Vec3
		Mood  uint8
		Word  string
		Text  []byte
		Count int8
	}
	design := func(fields string) string {
		return "{format: 1, enums: {Mood: [calm, sad]}, classes: {A: {fields: {" + strings.ReplaceAll(fields, "}", ", save: true}") + "}}}}"
	}
	before, old := boundServer[narrow](design(
		"spot: {type: vec2}, mood: {type: Mood}, word: {type: Mood}, text: {type: string}, count: {type: int}"), "A")
	old.Spawn(narrow{engine.Vec2{X: 1, Y: 2}, "sad", "sad", "hi", 1000})
	after, now := boundServer[wide](design(
		"spot: {type: vec3}, mood: {type: flags, of: Mood}, word: {type: string}, text: {type: bytes}, count: {type: int, range: [0, 9]}"), "A")
	restored := mustGet(after.Load(bytes.NewReader(archiveOf(before))))
	want := wide{engine.Vec3{X: 1, Y: 2}, 0b10, "sad", []byte("hi"), math.MaxInt8}
	if diff := cmp.Diff(want, now.Find(1).Get()); diff != "" || restored.Notes != nil {
		t.Errorf("notes %q\n%s", restored.Notes, diff)
	}
}

func TestAnArchiveLoadsAfterItsClassesAndEnumValuesWereRenamed(t *testing.T) {
	type bag struct {
		Held, Kind string
		Packed     []string
	}
	const fields = "fields: {held: {type: W, save: true}, kind: {type: class, save: true}, packed: {type: flags, of: W, save: true}}"
	old, bags := boundServer[bag]("format: 1\nenums: {W: [rifle, grenade]}\nclasses: {Bag: {"+fields+"}}", "Bag")
	bags.Spawn(bag{"grenade", "Bag", []string{"grenade"}})

	now, packs := boundServer[bag]("format: 1\nenums: {W: [knife, rifle, {name: frag, was: grenade}]}\nclasses: {Pack: {was: Bag, "+fields+"}}", "Pack")
	restored, err := now.Load(bytes.NewReader(archiveOf(old)))
	if err != nil || len(restored.Notes) > 0 || len(restored.Objects) != 1 {
		t.Fatalf("%v: %+v", err, restored)
	}
	if got := packs.Find(restored.Objects[0].ID()).Get(); !reflect.DeepEqual(got, bag{"frag", "Pack", []string{"frag"}}) {
		t.Errorf("got %+v", got)
	}
}
