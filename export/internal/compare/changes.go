// Package compare finds what changed between two designs, by way of their canonical settings.
package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/design/canon"
	"github.com/repwright/repwright/internal/design/evolve"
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
	"to", "reliable", "table",
}

type comparison struct{ changes []Change }

// Designs returns every change from old to now. admission is the answer of a server on now to a client on old.
func Designs(old, now *model.Design, admission evolve.Admission) []Change {
	var c comparison
	c.items("", outline(old), outline(now))
	for i := range c.changes {
		change := &c.changes[i]
		switch {
		case change.Path == "" && slices.Contains(versionKeys, change.Key):
			change.Breaking = breaksByVersion(change.Key, now, admission)
		case admission.Plays(), admission == evolve.TooOld && old.Version != 0:
			change.Breaking = false // the client maps the change, or it has no effect on the wire
		}
	}
	return c.changes
}

var versionKeys = []string{"version", "oldest_version"}

// breaksByVersion reports whether the change to one of versionKeys is why an old client is refused.
func breaksByVersion(key string, now *model.Design, admission evolve.Admission) bool {
	if key == "version" {
		return admission == evolve.Mismatch && now.Version == 0
	}
	return admission == evolve.TooOld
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
		case key == "table": // too long to show, and not for people
			c.add(change, "%s was fitted again", subject)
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
	i := slices.IndexFunc(settings, func(s canon.Setting) bool { return s.Key == key })
	if i >= 0 {
		return settings[i]
	}
	return canon.Setting{}
}

func join(path, name string) string { return strings.TrimPrefix(path+"."+name, ".") }

// lists compares the declarations of one kind inside path, which messages call subject.
func (c *comparison) lists(path, subject string, old, now []item) {
	places, continued := match(old, now)
	var order, wireOrder []int // of those that stay, their old places
	for i, it := range now {
		place := places[i]
		at := join(path, it.name)
		if place < 0 {
			c.add(Change{Kind: "added", Path: at, Breaking: it.onWire}, "%s %s was added", it.what, at)
			continue
		}
		before := old[place]
		if before.name != it.name {
			c.add(Change{Kind: "renamed", Path: at, Old: before.name, New: it.name, Breaking: it.onWire || before.onWire},
				"%s %s was renamed to %s", it.what, join(path, before.name), it.name)
		}
		c.items(at, before, it)
		order = append(order, place)
		if it.onWire && before.onWire {
			wireOrder = append(wireOrder, place)
		}
	}
	for place, it := range old {
		if !continued[place] {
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
var unordered = []string{"enum", "type", "struct", "prioritizer", "client value", "fitted table"}

// match returns, for each new item, the place of the old one that it continues, or -1. It also says which old ones are
// continued. An item that keeps its name comes before one that claims that name with `was`.
func match(old, now []item) (places []int, continued []bool) {
	names := evolve.NewNames(len(old), func(i int) (string, []string) { return old[i].name, old[i].was })
	places, continued = slices.Repeat([]int{-1}, len(now)), make([]bool, len(old))
	for _, renamed := range []bool{false, true} {
		for i, it := range now {
			place, found := names.Find(it.name, it.was...)
			if found && !continued[place] && renamed == (old[place].name != it.name) {
				places[i], continued[place] = place, true
			}
		}
	}
	return places, continued
}
