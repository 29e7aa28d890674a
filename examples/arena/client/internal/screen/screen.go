// Package screen is the arena's window: it draws scenes, and turns keys and the mouse into inputs.
package screen

import (
	"fmt"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"github.com/repwright/repwright/examples/arena/internal/game"
	"github.com/repwright/repwright/examples/arena/internal/player"
)

// A Screen fills one window. Use it on the window's goroutine.
type Screen struct {
	floor                *floor
	scores, chat, status *widget.Label
	entry                *widget.Entry
	held                 map[fyne.KeyName]bool
	statusDue            time.Time
}

// New fills the window. say is called with each line that the player types.
func New(window fyne.Window, say func(string) error) *Screen {
	s := &Screen{
		floor:  newFloor(),
		scores: widget.NewLabelWithStyle("", fyne.TextAlignLeading, fyne.TextStyle{Monospace: true}),
		chat:   widget.NewLabel(""),
		status: widget.NewLabel("Joining"),
		entry:  widget.NewEntry(),
		held:   map[fyne.KeyName]bool{},
	}
	s.chat.Wrapping = fyne.TextWrapWord
	s.status.Truncation = fyne.TextTruncateEllipsis
	s.entry.PlaceHolder = "Enter to chat"
	surface := window.Canvas()
	s.entry.OnSubmitted = func(text string) {
		if text == "" || say(text) == nil {
			s.entry.SetText("")
			surface.Unfocus()
		}
	}
	s.floor.onPress = surface.Unfocus
	surface.SetOnTypedKey(func(key *fyne.KeyEvent) {
		if key.Name == fyne.KeyReturn || key.Name == fyne.KeyEnter {
			s.ReleaseKeys()
			surface.Focus(s.entry)
		}
	})
	if keys, ok := surface.(desktop.Canvas); ok {
		keys.SetOnKeyDown(func(key *fyne.KeyEvent) { s.held[key.Name] = true })
		keys.SetOnKeyUp(func(key *fyne.KeyEvent) { delete(s.held, key.Name) })
	}
	side := container.NewBorder(nil, container.NewVBox(s.chat, s.entry), nil, nil, container.NewVScroll(s.scores))
	window.SetContent(container.NewBorder(nil, s.status, nil, side, s.floor))
	return s
}

// Input returns what the player is doing now.
func (s *Screen) Input() game.Input {
	down := func(a, b fyne.KeyName) int {
		if s.held[a] || s.held[b] {
			return 1
		}
		return 0
	}
	return game.Input{
		Right: down(fyne.KeyD, fyne.KeyRight) - down(fyne.KeyA, fyne.KeyLeft),
		Up:    down(fyne.KeyW, fyne.KeyUp) - down(fyne.KeyS, fyne.KeyDown),
		Aim:   game.Bearing(s.floor.scene.Own.Position, s.floor.pointer),
		Fire:  s.floor.pressed || s.held[fyne.KeySpace],
	}
}

// ReleaseKeys forgets the keys that are down, for when their release will go elsewhere.
func (s *Screen) ReleaseKeys() { clear(s.held) }

// Show draws a scene.
func (s *Screen) Show(scene player.Scene) {
	s.floor.scene = scene
	s.floor.Refresh()

	table := []string{fmt.Sprintf("%-16s %5s %6s", "", "kills", "deaths")}
	for _, score := range scene.Scores {
		table = append(table, fmt.Sprintf("%-16.16s %5d %6d", score.Name, score.Kills, score.Deaths))
	}
	setLines(s.scores, table)

	var chat []string
	for _, line := range scene.Chat {
		if line.Speaker == "" {
			chat = append(chat, "* "+line.Text)
		} else {
			chat = append(chat, "<"+line.Speaker+"> "+line.Text)
		}
	}
	setLines(s.chat, chat)

	if now := time.Now(); scene.Playing && now.After(s.statusDue) {
		s.statusDue = now.Add(time.Second)
		s.status.SetText(fmt.Sprintf("WASD moves, the mouse aims, a click or Space fires.   Round trip %d ms, loss %.0f%%",
			scene.Link.RoundTrip.Milliseconds(), 100*scene.Link.Loss))
	}
}

// ShowEnd says why the connection ended.
func (s *Screen) ShowEnd(cause error) {
	s.status.Importance = widget.DangerImportance
	s.status.SetText(cause.Error())
	s.entry.Disable()
}

// setLines leaves an unchanged label alone, since laying out text is slow.
func setLines(label *widget.Label, lines []string) {
	if text := strings.Join(lines, "\n"); text != label.Text {
		label.SetText(text)
	}
}
