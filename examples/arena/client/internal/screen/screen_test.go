package screen

import (
	"image/color"
	"math"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/examples/arena/internal/game"
	"github.com/repwright/repwright/examples/arena/internal/player"
)

func open(t *testing.T, say func(string) error) (*Screen, fyne.Canvas) {
	window := test.NewTempApp(t).NewWindow("")
	s := New(window, say)
	window.Resize(fyne.NewSize(800, 440))
	return s, window.Canvas()
}

func TestPawnsAreDrawnWhereTheMouseAims(t *testing.T) {
	s, surface := open(t, nil)
	own, enemy := engine.Vec2{X: -10}, engine.Vec2{Y: 10}
	s.Show(player.Scene{Playing: true, Own: game.Pawn{Position: own}, Others: []game.Pawn{{Position: enemy}}})

	picture, origin := surface.Capture(), fyne.CurrentApp().Driver().AbsolutePositionForObject(s.floor)
	for at, want := range map[engine.Vec2]color.NRGBA{own: ownColor, enemy: enemyColor, {}: groundColor} {
		pixel := origin.Add(s.floor.toScreen(at))
		if got := color.NRGBAModel.Convert(picture.At(int(pixel.X), int(pixel.Y))); got != want {
			t.Errorf("at %v the colour is %v, want %v", at, got, want)
		}
	}

	over := &desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: s.floor.toScreen(enemy)}}
	s.floor.MouseMoved(over)
	s.floor.MouseDown(over)
	if in := s.Input(); math.Abs(in.Aim-45) > 0.01 || !in.Fire {
		t.Errorf("the input is %+v", in)
	}
}

func TestChattingStopsThePawnAndHandsTheKeysBack(t *testing.T) {
	var said []string
	s, surface := open(t, func(line string) error {
		said = append(said, line)
		return nil
	})
	s.held[fyne.KeyW] = true
	enter := &fyne.KeyEvent{Name: fyne.KeyReturn}
	surface.OnTypedKey()(enter)
	test.Type(surface.Focused(), "hello")
	surface.Focused().TypedKey(enter)
	if !slices.Equal(said, []string{"hello"}) || surface.Focused() != nil || s.Input().Up != 0 {
		t.Errorf("said %q; focus %v; input %+v", said, surface.Focused(), s.Input())
	}
}
