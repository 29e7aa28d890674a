package form

import (
	"cmp"
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/design/keys"
)

// ownLink is the preset list's entry for any other figures.
const ownLink = "(other)"

// linkPreset adds a list whose options each set a link's latency, jitter and loss.
func (b *builder) linkPreset() {
	link, current := b.under("link"), ownLink
	var names []string
	for _, preset := range keys.LinkPresets {
		names = append(names, preset.Name)
		differs := func(figure [2]string) bool {
			written := text(link.own(figure[0]))
			if b.table != keys.Event { // in an event, a key that is absent stays as it was
				written = cmp.Or(written, link.spec(figure[0]).Default)
			}
			return written != figure[1]
		}
		if !slices.ContainsFunc(preset.Figures(), differs) {
			current = preset.Name
		}
	}
	b.add(Row{
		Control: Choice, Label: "Preset", Help: "Sets the latency, the jitter and the loss to those of a usual kind of link.",
		Values: []string{current}, Options: names,
		Write: func(values ...string) ([]Edit, error) {
			var changes []change
			for _, figure := range keys.LinkPresets[slices.Index(names, values[0])].Figures() {
				changes = append(changes, change{figure[0], figure[1]})
			}
			return link.put(changes...), nil
		},
	})
}

// linkOf returns a preset as the value of `link`.
func linkOf(preset keys.LinkPreset) string {
	var entries []string
	for _, figure := range preset.Figures() {
		entries = append(entries, figure[0]+": "+figure[1])
	}
	return braces(entries)
}

func braces(entries []string) string { return "{" + strings.Join(entries, ", ") + "}" }
