// Package compare finds what changed between two designs, by way of their canonical settings.
package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/design/canon"
	"github.com/repwright/repwright/internal/design/fingerprint"
	"github.com/repwright/repwright/internal/design/model"
)

// Change is export.Change, where its fields are explained.
type Change struct {
	Kind, Path, Key, Old, New string
	Breaking                  bool
	Text                      string
}

// item is a declaration as this package sees it.
type item struct {
	what, name string // "field", "health"
	was        []string
	settings   canon.Settings
	onWire     bool               // its presence and its place count towards the fingerprint
	digest     fingerprint.Digest // where it can tell a change that is only in the spelling
	lists      [][]item           // the declarations inside it
}

// wireKeys are the settings that the fingerprint covers.
var wireKeys = []string{
	"tick_rate", "type", "range", "precision", "bits", "max", "length", "of", "key", "serializer", "version",
	"config", "like", "default", "predict", "code", "if", "else", "derive", "replicate", "baseline", "extends",
	"to", "reliable",
}

type comparison struct{ changes []Change }

// Designs returns every change from old to now.
func Designs(old, now *model.Design) []Change {
	var c comparison
	c.items("", outline(old), outline(now))
	before, _ := fingerprint.Of(old, nil)
	after, _ := fingerprint.Of(now, nil)
	for i := range c.changes {
		// A member that moves into a parent struct is removed and added, to no effect on the wire.
		c.changes[i].Breaking = c.changes[i].Breaking && before != after
	}
	return c.changes
}

func (c *comparison) add(change Change, format string, args ...any) {
	change.Text = fmt.Sprintf(format, args...)
	c.changes = append(c.changes, change)
}

// items compares a declaration with its new self.
func (c *comparison) items(path string, old, now item) {
	subject := strings.TrimSpace(now.what + " " + path)
	c.settings(Change{Kind: "changed", Path: path, Breaking: differOnWire(old, now)}, subject, old.settings, now.settings)
	for i := range now.lists {
		c.lists(path, subject, old.lists[i], now.lists[i])
	}
}

// settings adds a change like within for each key that differs. within.Key is the setting that holds these, if any.
func (c *comparison) settings(within Change, subject string, old, now canon.Settings) {
	var keys []string
	for _, s := range slices.Concat(now, old) {
		if !slices.Contains(keys, s.Key) {
			keys = append(keys, s.Key)
		}
	}
	for _, key := range keys {
		from, to, change := setting(old, key), setting(now, key), within
		change.Key, change.Breaking = join(within.Key, key), within.Breaking && slices.Contains(wireKeys, key)
		switch {
		case from.Meaning == to.Meaning:
		case from.Parts != nil && to.Parts != nil:
			c.settings(change, subject, from.Parts, to.Parts)
		default:
			change.Old, change.New = from.Value, to.Value
			c.add(change, "%s: %s changed from %s to %s", subject, change.Key, cmp.Or(from.Value, "(none)"), cmp.Or(to.Value, "(none)"))
		}
	}
}

// differOnWire reports whether a change to one of wireKeys counts for this declaration.
func differOnWire(old, now item) bool {
	if old.onWire != now.onWire {
		return setting(old.settings, "replicate").Meaning != setting(now.settings, "replicate").Meaning
	}
	return now.onWire && (old.digest != now.digest || now.digest == fingerprint.Digest{})
}

func setting(settings canon.Settings, key string) canon.Setting {
	if i := slices.IndexFunc(settings, func(s canon.Setting) bool { return s.Key == key }); i >= 0 {
		return settings[i]
	}
	return canon.Setting{}
}

func join(path, name string) string { return strings.TrimPrefix(path+"."+name, ".") }

// lists compares the declarations of one kind inside path, which messages call subject.
func (c *comparison) lists(path, subject string, old, now []item) {
	places := map[string]int{}
	for i, it := range old {
		places[it.name] = i
	}
	kept := map[string]bool{}
	for _, it := range now {
		kept[it.name] = true
	}
	var order, wireOrder []int // of those that stay, their old places
	for _, it := range now {
		place, found := claim(places, kept, it)
		at := join(path, it.name)
		if !found {
			c.add(Change{Kind: "added", Path: at, Breaking: it.onWire}, "%s %s was added", it.what, at)
			continue
		}
		before := old[place]
		if before.name != it.name {
			c.add(Change{Kind: "renamed", Path: at, Old: before.name, New: it.name, Breaking: it.onWire || before.onWire},
				"%s %s was renamed to %s", it.what, join(path, before.name), it.name)
		}
		c.items(at, before, it)
		if order = append(order, place); it.onWire && before.onWire {
			wireOrder = append(wireOrder, place)
		}
	}
	for _, it := range old {
		if _, left := places[it.name]; left {
			at := join(path, it.name)
			c.add(Change{Kind: "removed", Path: at, Breaking: it.onWire}, "%s %s was removed", it.what, at)
		}
	}
	if !slices.IsSorted(order) && !slices.Contains(unordered, now[0].what) {
		c.add(Change{Kind: "reordered", Path: path, Key: now[0].what, Breaking: !slices.IsSorted(wireOrder)},
			"%s: the %s order changed", subject, now[0].what)
	}
}

// unordered are the declarations whose order means nothing.
var unordered = []string{"enum", "type", "struct", "prioritizer", "client value"}

// claim takes out of places the old item that it continues: under its own name, or one that it `was`.
func claim(places map[string]int, kept map[string]bool, it item) (place int, found bool) {
	for _, name := range slices.Concat([]string{it.name}, it.was) {
		if place, found = places[name]; found && (name == it.name || !kept[name]) {
			delete(places, name)
			return place, true
		}
	}
	return 0, false
}
