package refactor_test

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/repwright/repwright/examples/designs"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/yamledit"
	"github.com/repwright/repwright/schema"
	"github.com/repwright/repwright/ui/internal/document/refactor"
)

// Every name here is unique, so a rename must equal a search and replace of the whole word.
const unique = `format: 1
client: {side: Team}
enums:
  Team: [red, blue]
  Perk: {values: [{name: haste, doc: Quick.}, armour]}
types:
  Spot: {type: vec2, range: [-9, 9], precision: 0.5}
  Loadout: {type: map, key: Perk, of: {type: array, of: Spot}, default: {haste: [[1, 1]]}}
structs:
  Base: {fields: {origin: Spot}}
  Shot:
    extends: Base
    fields:
      landed: bool
      impact: {type: Spot, if: landed, else: origin}
      colour: {type: Team, if: landed, else: blue, default: Team.red}
      victim: {type: ref, of: Actor}
  Idle: {}
prioritizers:
  nearby: {kind: sphere, outer: 5}
  mine: {kind: custom, like: nearby}
classes:
  Actor:
    position: last.origin
    facing: heading
    relevance: {follow: carrier, always: allegiance == client.side, never: "'haste' in perks"}
    fields:
      last: Shot
      heading: angle
      carrier: {type: ref, of: Actor}
      allegiance: Team
      perks: {type: flags, of: Perk, default: [armour]}
  Pawn:
    extends: Actor
    prioritizer: mine
    priority: >
      life > 50 && allegiance in [red, Team.blue]
      ? 2 : 1
    fields:
      life: {type: int, when: 'net.dirty || life > 0'}   # folded away, and still a use
      gear: Loadout
      action: {type: oneof, of: [Shot, Idle], when: Shot in action || action.Idle != nil}
      summons: {type: class, of: Actor, default: Pawn, when: summons != Pawn}
      opaque: {type: custom, serializer: x, like: Spot}
    calls:
      Fire: {to: server, validate: round.landed && life > 0, args: {round: Shot}}
scenarios:
  duel:
    clients:
      - {name: player, count: 2, view: [hero1, "car:7"], set: {side: blue}}
      - watcher
    objects:
      - name: hero
        class: Pawn
        count: 2
        owner: player
        set: {last.landed: true, life: "=self.life + 1", action: {Shot: {victim: hero2}}, gear: {armour: []}}
        drive: {life: life - 1, carrier: hero1, allegiance: red, last: "{landed: life > 3}"}
      - {name: car, class: Actor, trace: {file: t.csv, columns: {last.origin: [x, y]}}}
    events:
      - {at: 1s, from: player1, object: hero1, call: Fire, args: {round: {colour: =allegiance}}}
      - {at: 1s, object: hero2, hide: watcher, owner: player2}
      - {at: 2s, client: watcher, view: hero, set: {side: red}}
    expect:
      - received("player1", "hero2.life") > 0 && kbps("Pawn.Fire") < received('watcher', "Actor")
`

func path(text string) yamledit.Path { return strings.Split(text, "/") }

func renamed(t *testing.T, text, at, name string) string {
	t.Helper()
	f := yamledit.Parse(text)
	if err := refactor.Rename(f, nil, path(at), name); err != nil {
		t.Fatalf("%s: %v", at, err)
	}
	return f.Text()
}

func TestRenameChangesEveryUseAndNothingElse(t *testing.T) {
	if _, err := schema.Parse("", []byte(unique)); err != nil {
		t.Fatal(err)
	}
	for at, old := range map[string]string{
		"client/side": "side", "enums/Team": "Team", "enums/Team/0": "red", "enums/Team/1": "blue", "enums/Perk": "Perk",
		"enums/Perk/values/0": "haste", "enums/Perk/values/1": "armour", "types/Spot": "Spot", "types/Loadout": "Loadout",
		"structs/Base": "Base", "structs/Shot": "Shot", "structs/Idle": "Idle", "structs/Base/fields/origin": "origin",
		"structs/Shot/fields/landed": "landed", "structs/Shot/fields/victim": "victim", "structs/Shot/fields/colour": "colour",
		"prioritizers/nearby": "nearby", "prioritizers/mine": "mine", "classes/Actor": "Actor", "classes/Pawn": "Pawn",
		"classes/Actor/fields/last": "last", "classes/Actor/fields/heading": "heading", "classes/Actor/fields/carrier": "carrier",
		"classes/Actor/fields/allegiance": "allegiance", "classes/Pawn/fields/life": "life", "classes/Pawn/fields/action": "action",
		"classes/Pawn/calls/Fire": "Fire", "classes/Pawn/calls/Fire/args/round": "round", "scenarios/duel": "duel",
		"scenarios/duel/clients/0": "player", "scenarios/duel/clients/1": "watcher",
		"scenarios/duel/objects/0": "hero", "scenarios/duel/objects/1": "car",
	} {
		want := regexp.MustCompile(`\b`+old+`(\d*)\b`).ReplaceAllString(unique, "Größe${1}")
		if diff := cmp.Diff(want, renamed(t, unique, at, "Größe")); diff != "" {
			t.Errorf("%s (-want +got):\n%s", at, diff)
		}
	}
}

const twins = `format: 1
classes:
  A:
    fields:
      position: vec2   # the position
      hp: {type: int, when: hp > 0}
      score: {type: int, save: true}
      bag: {type: array, of: Slot, save: true}
    calls:
      Heal: {to: server, validate: amount > hp, args: {amount: int}}
  B:
    fields:
      hp: {type: int, when: hp > 0}
structs:
  Slot:
    fields:
      count: int
scenarios:
  s:
    objects:
      - {name: a, class: A, move: wander, drive: {hp: hp + tick}}
`

func TestRenameLeavesANamesakeAlone(t *testing.T) {
	want := strings.Replace(twins, "      hp: {type: int, when: hp > 0}\nstructs", "      life: {type: int, when: life > 0}\nstructs", 1)
	if got := renamed(t, twins, "classes/B/fields/hp", "life"); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestARenamedPositionStillPlacesItsClass(t *testing.T) {
	got := renamed(t, twins, "classes/A/fields/position", "place")
	if want := "  A:\n    position: place\n    fields:\n      place: vec2   # the position\n"; !strings.Contains(got, want) {
		t.Errorf("got\n%s", got)
	}
}

func TestSavedFieldsAndMembersRememberTheirOldNames(t *testing.T) {
	text := twins
	for _, step := range []struct{ at, name, want string }{
		{"classes/A/fields/score", "points", "points: {type: int, save: true, was: score}"},
		{"classes/A/fields/points", "total", "total: {type: int, save: true, was: [score, points]}"},
		{"classes/A/fields/total", "score", "score: {type: int, save: true, was: [points, total]}"},
		{"structs/Slot/fields/count", "size", "size: {type: int, was: count}"},
	} {
		if text = renamed(t, text, step.at, step.name); !strings.Contains(text, step.want) {
			t.Fatalf("no %q in\n%s", step.want, text)
		}
	}
}

func TestARenameThatWouldChangeTheMeaningIsRefused(t *testing.T) {
	for _, c := range []struct{ at, name, want string }{
		{"classes/A/fields/hp", "score", "already taken"},
		{"classes/A/fields/hp", "Heal", "already the name of a field"},
		{"classes/A/fields/hp", "tick", "already means something else"},
		{"classes/A/calls/Heal/args/amount", "hp", "already means something else"},
		{"classes/A/fields/hp", "hit points", "cannot rename"},
		{"classes/A/fields/hp", " ", "empty"},
		{"classes/C", "D", "nothing there"},
	} {
		f := yamledit.Parse(twins)
		if err := refactor.Rename(f, nil, path(c.at), c.name); err == nil || !strings.Contains(err.Error(), c.want) || f.Text() != twins {
			t.Errorf("%s to %q: got %v, want %q and no change", c.at, c.name, err, c.want)
		}
	}
}

func TestRenameWorksWhileTheDesignHasErrors(t *testing.T) {
	good, err := schema.Parse("", []byte(twins))
	if err != nil {
		t.Fatal(err)
	}
	f := yamledit.Parse(strings.Replace(twins, "  B:\n    fields:\n", "  B:\n    fields:\n      new: nonsense\n", 1))
	for at, name := range map[string]string{"classes/A/fields/hp": "life", "classes/B/fields/new": "fresh"} {
		if err := refactor.Rename(f, model.Of(good), path(at), name); err != nil {
			t.Fatal(err)
		}
	}
	for _, want := range []string{"amount > life", "{life: life + tick}", "fresh: nonsense"} {
		if !strings.Contains(f.Text(), want) {
			t.Errorf("no %q in\n%s", want, f.Text())
		}
	}
}

func TestUsesListsPlacesOutsideTheDeclaration(t *testing.T) {
	var got []string
	for _, use := range refactor.Uses(yamledit.Parse(twins), nil, path("classes/A/fields/hp")) {
		got = append(got, fmt.Sprintf("%d:%d %s", use.Line, use.Column, use.Path))
	}
	want := []string{"10:45 classes.A.calls.Heal.validate", "21:51 scenarios.s.objects.0.drive.hp", "21:55 scenarios.s.objects.0.drive.hp"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEveryNameOfTheRacingExampleCanBeRenamed(t *testing.T) {
	f := yamledit.Parse(designs.Examples()[2].Source)
	var all []yamledit.Path
	collect := func(at yamledit.Path) (children []yamledit.Path) {
		for _, entry := range f.Get(at).Entries() {
			children = append(children, at.With(entry.Key.Value))
		}
		for i := range f.Get(at).Elements() {
			children = append(children, at.With(strconv.Itoa(i)))
		}
		all = append(all, children...)
		return children
	}
	for _, section := range []string{"enums", "types", "structs", "prioritizers", "classes", "scenarios"} {
		for _, item := range collect(path(section)) {
			for _, key := range []string{"fields", "calls", "clients", "objects"} {
				collect(item.With(key))
			}
		}
	}
	for i, at := range slices.Backward(all) { // the inner ones first, so that paths stay good
		if err := refactor.Rename(f, nil, at, fmt.Sprintf("n%d_", i)); err != nil {
			t.Errorf("%s: %v", at, err)
		}
	}
	if _, problems := schema.Check("", []byte(f.Text())); len(problems) > 0 || len(all) < 40 {
		t.Errorf("after %d renames: %v", len(all), problems)
	}
}
