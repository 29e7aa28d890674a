package action

import (
	"runtime"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// MenuItems returns a menu item for each action as it stands now, and a separator for each nil.
func MenuItems(actions ...*Action) []*fyne.MenuItem {
	var widest float32
	for _, a := range actions {
		if a != nil {
			widest = max(widest, width(a.Name))
		}
	}
	items := make([]*fyne.MenuItem, len(actions))
	for i, a := range actions {
		if a == nil {
			items[i] = fyne.NewMenuItemSeparator()
			continue
		}
		item := &fyne.MenuItem{Label: a.Name, Action: a.Do, Disabled: !a.Available(), Checked: a.Checked != nil && a.Checked()}
		switch {
		case a.Shortcut == nil:
		case runtime.GOOS == "darwin": // the system draws the menus
			item.Shortcut = a.Shortcut
		default:
			const leastSpaces = 6
			spaces := leastSpaces + int((widest-width(a.Name))/width(" ")+0.5)
			item.Label += strings.Repeat(" ", spaces) + a.Keys() + "  "
			item.Shortcut = undrawn{a.Shortcut}
		}
		items[i] = item
	}
	return items
}

// undrawn is a shortcut that works, but that a menu does not draw. Fyne draws keys at a fifth of the text's strength,
// whatever the theme says, so they go into the label instead.
type undrawn struct{ fyne.Shortcut }

func width(text string) float32 {
	return fyne.MeasureText(text, theme.TextSize(), fyne.TextStyle{}).Width
}
