package capture_test

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/repwright/repwright/engine/capture"
)

func TestAnEditorAttachesToTheRoomThatItNames(t *testing.T) {
	inspector, err := capture.InspectRooms("127.0.0.1:0", capture.InspectOptions{Token: "secret"})
	check(t, err)
	defer inspector.Close()
	attach := func(room, token string) (*capture.Stream, error) {
		return capture.Attach(t.Context(), inspector.Addr().String(), capture.AttachOptions{Room: room, Token: token})
	}
	expectRefusal := func(room, token, want string) {
		t.Helper()
		if _, err := attach(room, token); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("room %q gave %v, want %q", room, err, want)
		}
	}
	expectRefusal("red", "secret", "no room is open")
	red, blue := newGame(t, 1), newGame(t, 3)
	removeRed := inspector.Add("red", red.Server)
	inspector.Add("blue", blue.Server)
	expectRefusal("", "secret", "name one of the rooms: blue, red")
	expectRefusal("green", "secret", "no room green, only blue, red")
	expectRefusal("green", "guess", "the token is wrong")

	stream, err := attach("red", "secret")
	check(t, err)
	var file bytes.Buffer
	done, saving := make(chan error), make(chan bool, 1)
	go func() {
		done <- stream.Save(t.Context(), &file, capture.SaveOptions{Continue: func(saved time.Duration) bool {
			if saved > time.Second && len(saving) == 0 {
				saving <- true
			}
			return true
		}})
	}()
	playUntil(t, func() { red.play(1) }, saving) // blue stands still
	removeRed()
	check(t, <-done)
	expectRefusal("red", "secret", "no room red, only blue")
	only, err := attach("", "secret")
	check(t, err)
	only.Close()
}
