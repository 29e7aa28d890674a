package shell

import (
	"slices"

	"fyne.io/fyne/v2"

	"github.com/repwright/repwright/ui/internal/look"
)

// The keys of the preferences.
const (
	themeKey  = "theme"
	recentKey = "recent"
	widthKey  = "width"
	heightKey = "height"
)

const mostRecent = 10

func (s *Shell) mode() look.Mode {
	return look.Mode(s.app.Preferences().StringWithFallback(themeKey, string(look.System)))
}

func (s *Shell) setMode(mode look.Mode) {
	s.app.Preferences().SetString(themeKey, string(mode))
	s.app.Settings().SetTheme(look.Theme(mode))
	s.updateActions()
}

func (s *Shell) recent() []string { return s.app.Preferences().StringList(recentKey) }

// remember puts a file first among the recent ones.
func (s *Shell) remember(path string) {
	others := slices.DeleteFunc(slices.Clone(s.recent()), func(other string) bool { return other == path })
	s.app.Preferences().SetStringList(recentKey, append([]string{path}, others[:min(len(others), mostRecent-1)]...))
	s.updateActions()
}

func (s *Shell) savedSize() fyne.Size {
	p := s.app.Preferences()
	return fyne.NewSize(float32(p.FloatWithFallback(widthKey, 1280)), float32(p.FloatWithFallback(heightKey, 720)))
}

func (s *Shell) saveSize() {
	size := s.Window.Canvas().Size()
	s.app.Preferences().SetFloat(widthKey, float64(size.Width))
	s.app.Preferences().SetFloat(heightKey, float64(size.Height))
}
