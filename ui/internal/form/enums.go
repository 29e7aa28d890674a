package form

import (
	"slices"
	"strconv"
	"strings"

	"github.com/repwright/repwright/internal/design/keys"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/yamldoc"
)

func (b *builder) enum() {
	values := b.item
	doc := b.doc()
	if is(b.At(values), yamldoc.Map) {
		values = In(values, "values")
	} else {
		doc.Write = func(typed ...string) ([]Edit, error) {
			if strings.TrimSpace(typed[0]) == "" {
				return nil, nil
			}
			return []Edit{{Set, b.item, "{doc: " + yamldoc.Quote(typed[0]) + ", values: " + flow(b.At(b.item)) + "}"}}, nil
		}
	}
	b.keyHeading("values")
	namesLast := b.namesLast()
	for i, key := range b.Keys(values) {
		place := In(values, key)
		b.name(place, strconv.Itoa(i), "Renaming a value also changes its uses.").Listed = true
		entry := &builder{File: b.File, rows: b.rows, item: place, base: place, table: keys.EnumValue, short: "name"}
		if namesLast || entry.own("was") != nil {
			entry.box("was", asOneOrList).Depth = 1
		}
	}
	b.adders(values)
	b.heading("On the wire", "")
	b.add(Row{Control: Cost, Place: b.item})
}

// namesLast reports whether the design's names outlive a build: in shipped clients, or in save archives.
func (f File) namesLast() bool {
	if f.Design == nil {
		return false
	}
	return f.Design.Version != 0 || slices.ContainsFunc(f.Design.Classes, (*model.Class).Saved)
}
