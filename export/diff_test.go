package export_test

import (
	"strings"
	"testing"

	"github.com/repwright/repwright/export"
)

// summary lists a difference: "!" marks a breaking change, "-" what saves lose, "<" what old clients lose,
// and ">" what the server loses of their calls.
func summary(d export.Difference) string {
	var lines []string
	for _, change := range d.Changes {
		lines = append(lines, map[bool]string{true: "! "}[change.Breaking]+change.Text)
	}
	for _, loss := range d.SaveLosses {
		lines = append(lines, "- "+loss)
	}
	for _, loss := range d.ClientLosses {
		lines = append(lines, "< "+loss)
	}
	for _, loss := range d.CallLosses {
		lines = append(lines, "> "+loss)
	}
	return strings.Join(lines, "\n")
}

func TestDiffNamesEachChangeAndWhatItBreaks(t *testing.T) {
	const design = `
format: 1
enums: {Team: [red, blue]}
structs:
  Item: {fields: {id: int, count: {type: int, if: id > 0}}}
  Spare: {fields: {a: bool}}
classes:
  Pawn:
    priority: 2
    relevance: {when: net.line_of_sight, linger: 2s}
    fields:
      health: {type: int, range: [0, 100], save: true}
      team: {type: Team, when: initial_only, save: true}
      item: {type: Item, save: true}
      secret: {type: int, replicate: false}
    calls:
      Say: {to: server, args: {text: string}}
  Wall: {}
`
	for _, edit := range [][3]string{
		{"id > 0", "(id>0)", ""},
		{"initial_only", "net.initial", ""},
		{"priority: 2", "priority: 3", "class Pawn: priority changed from 2 to 3"},
		{"linger: 2s", "linger: 3s", "class Pawn: relevance.linger changed from 2s to 3s"},
		{"initial_only", "owner_only", "field Pawn.team: when changed from initial_only to owner_only"},
		{"secret: {type: int,", "secret: {type: int, default: 1,", "field Pawn.secret: default changed from 0 to 1"},
		{"a: bool", "a: bool, b: bool", "member Spare.b was added"},
		{"format: 1", "format: 1\ntick_rate: 60", "! design: tick_rate changed from 30 to 60"},
		{"[0, 100]", "[0, 200]", "! field Pawn.health: range changed from [0, 100] to [0, 200]"},
		{", replicate: false", "", "! field Pawn.secret: replicate changed from false to (none)"},
		{"text: string", "text: {type: string, max: 9}", "! argument Pawn.Say.text: max changed from 255 to 9"},
		{"  Wall: {}\n", "", "! class Wall was removed"},
		{"[red, blue]", "[blue, red]", "! enum Team: the value order changed\n! field Pawn.team: default changed from red to blue"},
		{"[red, blue]", "[red]", "! value Team.blue was removed\n- Pawn.team: \"blue\" is no longer a value of Team"},
		{"health: {", "hp: {was: health, ", "! field Pawn.health was renamed to hp\nfield Pawn.hp: was changed from (none) to [health]"},
		{"health: {", "hp: {", "! field Pawn.hp was added\n! field Pawn.health was removed\n" +
			"- Pawn.health: no saved field has this name now; if it was renamed, add `was: health`"},
		{"count: {type: int,", "count: {type: bool,", "! member Item.count: type changed from int to bool\n" +
			"! member Item.count: default changed from 0 to false\n- Item.count: a saved int cannot be loaded as bool"},
		{"count: {type: int,", "count: {type: float,", "! member Item.count: type changed from int to float\n" +
			"! member Item.count: bits changed from (none) to 32"},
	} {
		edited := strings.Replace(design, edit[0], edit[1], 1)
		d := export.Diff(parse(t, design), parse(t, edited))
		if got := summary(d); got != edit[2] || d.Compatible == strings.Contains(edit[2], "!") {
			t.Errorf("%s > %s: compatible %t\ngot:\n%s\nwant:\n%s", edit[0], edit[1], d.Compatible, got, edit[2])
		}
	}
}

func TestADesignDoesNotDifferFromItsExportThoughItShadowsBuiltInTypes(t *testing.T) {
	design := parse(t, "format: 1\ntypes: {float: {type: float, precision: 0.1}}\nclasses: {A: {fields: {a: float}}}")
	if changes := summary(export.Diff(design, parse(t, string(export.YAML(design))))); changes != "" {
		t.Error(changes)
	}
}

func TestDiffSaysWhatAShippedVersionSeesAndLoses(t *testing.T) {
	const shipped = `
format: 1
version: 1
enums: {Weapon: [rifle, grenade]}
classes:
  Pawn:
    fields:
      health: {type: int, range: [0, 100]}
      held: {type: Weapon, default: rifle}
    calls:
      Say: {to: server, args: {text: string}}
      Hurt: {to: client}
`
	const raised = "design: version changed from 1 to 2\n"
	for _, edit := range [][3]string{
		{"[0, 100]", "[0, 50]", "field Pawn.health: range changed from [0, 100] to [0, 50]"},
		{"[0, 100]", "[0, 200]", "field Pawn.health: range changed from [0, 100] to [0, 200]\n< Pawn.health: values beyond [0, 100] are clamped"},
		{"health:", "hp:", "field Pawn.hp was added\nfield Pawn.health was removed\n" +
			"< Pawn.hp: the client has no hp, and skips it\n< Pawn.health: the server has no health, so it keeps its default"},
		{"grenade]", "{name: frag, was: grenade}]", "value Weapon.grenade was renamed to frag\nvalue Weapon.frag: was changed from (none) to [grenade]"},
		{"grenade]", "grenade, mine]", "value Weapon.mine was added\n< Pawn.held: the client has no value \"mine\" in Weapon, and reads the default"},
		{"  Pawn:", "  Hero:\n    was: Pawn", "class Pawn was renamed to Hero\nclass Hero: was changed from (none) to [Pawn]"},
		{"classes:", "classes:\n  Medic: {extends: Pawn}", "class Medic was added\n< Medic: the client has no such class, and sees its objects as Pawn"},
		{"text: string", "text: {type: string, max: 9}", "argument Pawn.Say.text: max changed from 255 to 9\n> Pawn.Say.text: bytes beyond the first 9 are cut"},
		{"Say: {", "Chat: {was: Say, ", "call Pawn.Say was renamed to Chat\ncall Pawn.Chat: was changed from (none) to [Say]"},
		{"Hurt:", "Heal:", "call Pawn.Heal was added\ncall Pawn.Hurt was removed\n< Pawn.Heal: the client has no such call, and skips it"},
		{"oldest_version: 1", "", "! design: oldest_version changed from 1 to 2"},
	} {
		patched := strings.Replace(shipped, "version: 1", "version: 2\noldest_version: 1", 1)
		d := export.Diff(parse(t, shipped), parse(t, strings.Replace(patched, edit[0], edit[1], 1)))
		if got := summary(d); got != raised+edit[2] || d.Compatible == strings.Contains(edit[2], "!") {
			t.Errorf("%s > %s: compatible %t\ngot:\n%s\nwant:\n%s", edit[0], edit[1], d.Compatible, got, raised+edit[2])
		}
	}
}

func TestAddingAVersionKeepsTheFingerprintAndItsClients(t *testing.T) {
	const classes = "\nclasses: {A: {fields: {a: bool}}}"
	before, after := parse(t, "format: 1"+classes), parse(t, "format: 1\nversion: 3\nupdate_message: Patch!"+classes)
	if d := export.Diff(before, after); !d.Compatible || before.Fingerprint() != after.Fingerprint() {
		t.Errorf("%s\n%s", d.Verdict, summary(d))
	}
	if changes := summary(export.Diff(after, parse(t, string(export.YAML(after))))); changes != "" {
		t.Errorf("the export differs:\n%s", changes)
	}
}
