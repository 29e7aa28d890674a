// Package action describes each thing that a user can ask for once, so that menus, shortcuts, toolbars and
// the command palette all offer the same. It is used on the UI goroutine only.
package action

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

// Action is one user intent.
type Action struct {
	Name     string // as in a menu: "Save As…"
	Help     string // a sentence for the tooltip and the palette
	Icon     fyne.Resource
	Shortcut fyne.KeyboardShortcut
	Enabled  func() bool // nil means always
	Checked  func() bool // nil for an action that is not a switch
	Run      func()
}

// Available reports whether the action can run now.
func (a *Action) Available() bool { return a.Enabled == nil || a.Enabled() }

// Do runs the action if it is available.
func (a *Action) Do() {
	if a.Available() {
		a.Run()
	}
}

// Key returns the shortcut of a key with Ctrl (Command on macOS).
func Key(key fyne.KeyName) fyne.KeyboardShortcut {
	return &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault}
}

// ShiftKey is Key with Shift as well.
func ShiftKey(key fyne.KeyName) fyne.KeyboardShortcut {
	return &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault | fyne.KeyModifierShift}
}

// Keys returns the shortcut as people write it, such as "Ctrl+S", or "".
func (a *Action) Keys() string {
	if a.Shortcut == nil {
		return ""
	}
	var keys []string
	for _, m := range []struct {
		modifier fyne.KeyModifier
		name     string
	}{
		{fyne.KeyModifierSuper, "Cmd"}, {fyne.KeyModifierControl, "Ctrl"},
		{fyne.KeyModifierAlt, "Alt"}, {fyne.KeyModifierShift, "Shift"},
	} {
		if a.Shortcut.Mod()&m.modifier != 0 {
			keys = append(keys, m.name)
		}
	}
	return strings.Join(append(keys, string(a.Shortcut.Key())), "+")
}

// Tip returns the text of the action's tooltip: its name and keys, then its help.
func (a *Action) Tip() string {
	tip := strings.TrimSuffix(a.Name, "…")
	keys := a.Keys()
	if keys != "" {
		tip += " (" + keys + ")"
	}
	return strings.TrimSpace(tip + "\n" + a.Help)
}
