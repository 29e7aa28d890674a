package shell

import (
	"path/filepath"
	"time"

	"fyne.io/fyne/v2"

	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/internal/text/yamledit"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/ui/internal/action"
	"github.com/repwright/repwright/ui/internal/attached"
	"github.com/repwright/repwright/ui/internal/dialogs"
	"github.com/repwright/repwright/ui/internal/document"
	"github.com/repwright/repwright/ui/internal/form"
)

// The keys of the preferences that hold the last server.
const (
	addressKey     = "attach_address"
	roomKey        = "attach_room"
	certificateKey = "attach_certificate"
)

func (s *Shell) defineAttaching() {
	s.actions.attaching = []*action.Action{
		{Name: "Attach to Server…", Help: "Show a running server in the views.", Shortcut: action.ShiftKey(fyne.KeyA), Run: s.attach},
		{Name: "Back to the Server", Help: "Show the attached server again, in place of the scenario.", Run: s.showServer,
			Enabled: func() bool { return s.server != nil && !s.showsServer() }},
		{Name: "Save Capture…", Help: "Keep all that the attached server has sent.", Run: s.saveCapture,
			Enabled: func() bool { return s.server != nil }},
		{Name: "Detach", Help: "Stop following the server, and keep what it has sent.", Run: func() { s.server.Detach() },
			Enabled: func() bool { return s.server != nil && s.server.Live() }},
	}
}

func (s *Shell) attach() {
	p := s.app.Preferences()
	s.dialogs.Attach(dialogs.Attach{
		Last:   dialogs.ServerChoice{Address: p.StringWithFallback(addressKey, "127.0.0.1:7780"), Room: p.String(roomKey), Certificate: p.String(certificateKey)},
		Design: s.fileName(), OwnSchema: s.work.Document().Path() == "" && !s.work.Document().Dirty(),
		Folder: filepath.Join(s.StateDir, "attached"), Do: s.Do,
		Done: func(server *attached.Server, choice dialogs.ServerChoice, ownSchema bool) {
			p.SetString(addressKey, choice.Address)
			p.SetString(roomKey, choice.Room)
			p.SetString(certificateKey, choice.Certificate)
			s.follow(server)
			if ownSchema {
				s.leave(s.showServersSchema)
			}
		},
	})
}

// follow makes a server the attached one, in place of any other.
func (s *Shell) follow(server *attached.Server) {
	earlier := s.server
	s.server = server
	s.showServer()
	if earlier != nil {
		earlier.Close()
	}
	go func() {
		err := server.Wait()
		s.Do(func() { s.streamEnded(server, err) })
	}()
}

func (s *Shell) showsServer() bool { return s.server != nil && s.views.Capture() == s.server.Path }

func (s *Shell) showServer() {
	if s.recording != "" { // the views have the recording's schema
		s.recording, s.running = "", nil
		s.checked()
	}
	s.views.OpenCapture(s.server.Path, s.server.Live())
	s.updateActions()
}

// showServersSchema opens the attached server's schema as a new design.
func (s *Shell) showServersSchema() {
	server := s.server
	text, err := loopback.CaptureDesign(server.Path, ".")
	design := yamledit.Parse(string(text))
	if err == nil {
		err = design.Delete(yamledit.Path{"scenarios"}) // the one scenario names the temporary file
	}
	if err != nil {
		s.dialogs.Fail("Cannot read the server's schema", err)
		return
	}
	s.server = nil // show would end it
	s.show(document.New(design.Text(), s.documentOptions()), untitled)
	s.server = server
	s.showServer()
}

func (s *Shell) streamEnded(server *attached.Server, err error) {
	if server != s.server {
		return
	}
	if s.showsServer() {
		s.showServer()
	}
	kept := "The " + figure.Duration(server.Length().Seconds()) + " that it sent can still be played and saved."
	if err != nil {
		s.dialogs.Ask("Detached from "+server.Address, dialogs.Sentence(err)+" "+kept, dialogs.Answer{Name: "OK"})
	}
	s.status.say("Detached from " + server.Address + ". " + kept)
	s.updateActions()
}

// dropServer ends the attachment, if there is one, and forgets what it sent.
func (s *Shell) dropServer() {
	if s.server != nil {
		s.server.Close()
		s.server = nil
	}
}

func (s *Shell) saveCapture() {
	server := s.server
	choice := dialogs.FileChoice{Title: "Save the capture", Folder: s.folder(), Name: "playtest.capture", Extensions: form.CaptureExtensions, Save: true}
	s.dialogs.ChooseFile(choice, func(path string) {
		s.status.say("Saving " + path + "…")
		go func() {
			err := server.SaveAs(path)
			s.Do(func() {
				s.dialogs.Fail("The capture is not saved", err)
				if err == nil {
					s.remember(path)
					s.status.say("Saved " + path + ". Open it to add it to a design as a scenario.")
				}
			})
		}()
	})
}

// playServer makes options play what the attached server has sent. Of a stream that goes on they take a fixed
// part, so that every run of the tuner has the same ticks.
func (s *Shell) playServer(o *loopback.Options) (title string) {
	length := s.server.Length()
	o.Play = s.server.Path
	if s.server.Live() {
		length = max(length-time.Second, length/2) // the fates of the newest packets are still to come
		o.For = length
	}
	return figure.Duration(length.Seconds()) + " of the server at " + s.server.Address
}
