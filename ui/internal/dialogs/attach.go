package dialogs

import (
	"cmp"
	"context"
	"errors"
	"net"
	"path/filepath"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/repwright/repwright/engine/capture"
	"github.com/repwright/repwright/ui/internal/attached"
	"github.com/repwright/repwright/ui/internal/look"
	"github.com/repwright/repwright/ui/internal/parts"
	"github.com/repwright/repwright/ui/internal/trust"
)

// ServerChoice is what is remembered of the last attachment. It never has the token.
type ServerChoice struct {
	Address, Room string
	Certificate   string // the path of a PEM file to trust
}

// Attach is what the attach dialog works on.
type Attach struct {
	Last ServerChoice
	// Design names the open design. OwnSchema says whether the server's schema is offered first in its place.
	Design    string
	OwnSchema bool
	Folder    string       // for the stream's temporary file
	Do        func(func()) // runs a function on the UI goroutine
	Done      func(server *attached.Server, choice ServerChoice, ownSchema bool)
}

const ownSchemaOption = "The server's own schema"

type attacher struct {
	Attach
	*modal
	address, room, token, certificate *parts.Box
	design                            *parts.Choice
	message                           *parts.Paragraph
}

// Attach asks for a server, and connects to it.
func (h *Host) Attach(a Attach) {
	x := &attacher{
		Attach: a, modal: h.newModal(), address: h.box(), room: h.box(), token: h.box(), certificate: h.box(),
		design:  h.choice(a.Design, ownSchemaOption),
		message: parts.NewParagraph("The server must let editors attach, with capture.Inspect or serve --inspect. Nothing on it is changed.", look.Muted),
	}
	x.main = widget.NewButton("Attach", x.connect)
	x.address.SetText(a.Last.Address)
	x.room.SetText(a.Last.Room)
	x.room.SetPlaceHolder("only if the server has several")
	x.token.Password = true
	x.token.SetPlaceHolder("needed anywhere but on this machine")
	x.certificate.SetText(a.Last.Certificate)
	x.certificate.SetPlaceHolder("only if this system does not trust the server's")
	if a.OwnSchema {
		x.design.Selected = ownSchemaOption
	}
	settings := container.New(layout.NewFormLayout(),
		parts.NewMuted("Address"), x.address,
		parts.NewMuted("Room"), x.room,
		parts.NewMuted("Token"), x.token,
		parts.NewMuted("Certificate"), container.NewBorder(nil, nil, nil, widget.NewButton(" Browse… ", x.browse), x.certificate),
		parts.NewMuted("Play under"), parts.Outlined(x.design))
	x.show("Attach to Server", container.NewVBox(settings, parts.AtLeast(x.message, 54)), fyne.NewSize(520, 0), x.button("Cancel", nil), x.main)
	x.address.Take(h.window.Canvas())
}

func (x *attacher) browse() {
	choice := FileChoice{Title: "Choose a certificate", Folder: filepath.Dir(x.certificate.Text), Extensions: []string{".pem", ".crt"}}
	x.host.ChooseFile(choice, x.certificate.SetTextAtEnd)
}

// withHost reads a bare port, or one with no host, as one on this machine.
func withHost(address string) (string, error) {
	port := strings.TrimPrefix(address, ":")
	if _, err := strconv.ParseUint(port, 10, 16); err == nil {
		return "127.0.0.1:" + port, nil
	}
	if _, _, err := net.SplitHostPort(address); err != nil {
		return "", errors.New("give the address as a host and a port, such as 127.0.0.1:7780")
	}
	return address, nil
}

func (x *attacher) connect() {
	address, addressErr := withHost(strings.TrimSpace(x.address.Text))
	choice := ServerChoice{address, strings.TrimSpace(x.room.Text), strings.TrimSpace(x.certificate.Text)}
	config, certificateErr := trust.File(choice.Certificate)
	if err := cmp.Or(addressErr, certificateErr); err != nil {
		x.say(Sentence(err), theme.ColorNameError)
		return
	}
	options := capture.AttachOptions{TLS: config, Token: x.token.Text, Room: choice.Room}
	ctx, cancel := context.WithCancel(context.Background())
	x.onClosed = cancel
	x.main.Disable()
	x.say("Waiting for the next tick of "+address+"…", look.Muted)
	go func() {
		server, err := attached.Attach(ctx, address, options, x.Folder)
		x.Do(func() {
			defer cancel()
			switch {
			case err != nil:
				x.main.Enable()
				x.say(Sentence(err), theme.ColorNameError)
			case ctx.Err() != nil:
				server.Close()
			default:
				x.close()
				x.Done(server, choice, x.design.Selected == ownSchemaOption)
			}
		})
	}()
}

func (x *attacher) say(text string, color fyne.ThemeColorName) {
	x.message.Set(text, color)
	x.popUp.Content.Refresh()
}
