package capture

import (
	"bytes"
	"io"
	"net"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/repwright/repwright/internal/inspect/capturefile"
	"github.com/repwright/repwright/internal/inspect/journal"
)

// scriptedConn is a connection whose peer sends fixed bytes.
type scriptedConn struct {
	net.Conn
	in  io.Reader
	out bytes.Buffer
}

func (c *scriptedConn) Read(data []byte) (int, error)  { return c.in.Read(data) }
func (c *scriptedConn) Write(data []byte) (int, error) { return c.out.Write(data) }
func (*scriptedConn) SetDeadline(time.Time) error      { return nil }
func (*scriptedConn) Close() error                     { return nil }

func messages(texts ...string) []byte {
	var all bytes.Buffer
	for _, text := range texts {
		_ = writeMessage(&all, text) // a buffer takes everything
	}
	return all.Bytes()
}

// FuzzAttach gives the same bytes to both ends: to an inspector as an editor's, and to an editor as a server's.
func FuzzAttach(f *testing.F) {
	var encoder capturefile.Encoder
	stream := capturefile.AppendStart(messages(""), capturefile.Head{TickRate: 30})
	stream = encoder.AppendTicks(stream, 0, 1, journal.Append(nil, &journal.Record{Kind: journal.TickEnded}))
	f.Add(capturefile.AppendEnd(stream))
	f.Add(messages("secret", "red"))
	f.Add(messages("secret", ""))
	f.Add(messages("no\x1b[2J", "red"))
	f.Fuzz(func(t *testing.T, data []byte) {
		greetInspector(t, data)
		answerEditor(t, data)
	})
}

func greetInspector(t *testing.T, greeting []byte) {
	i := &Inspector{
		options: InspectOptions{Token: "secret"}, editors: make(chan struct{}, 1),
		targets: map[string]*target{"red": {}, "blue": {}},
	}
	conn := &scriptedConn{in: bytes.NewReader(greeting)}
	_, err := i.admit(conn)
	admitted := err == nil
	want := bytes.HasPrefix(greeting, messages("secret", "red")) || bytes.HasPrefix(greeting, messages("secret", "blue"))
	if admitted != want || admitted != (len(i.editors) == 1) {
		t.Errorf("the error is %v, and %d places are taken", err, len(i.editors))
	}
	if conn.out.Len() == 0 {
		return
	}
	if !bytes.HasPrefix(greeting, messages("secret")) && !bytes.Equal(conn.out.Bytes(), messages("the token is wrong")) {
		t.Errorf("a stranger was told %q", &conn.out)
	}
	if _, err := readMessage(&conn.out); err != nil {
		t.Errorf("the answer cannot be read: %v", err)
	}
}

func answerEditor(t *testing.T, stream []byte) {
	conn := &scriptedConn{in: bytes.NewReader(stream)}
	var saved bytes.Buffer
	err := greet(conn, AttachOptions{})
	if err == nil {
		err = (&Stream{conn: conn}).Save(t.Context(), &saved, SaveOptions{})
	}
	if err != nil && strings.ContainsFunc(err.Error(), unicode.IsControl) {
		t.Errorf("the error %q has control characters", err)
	}
	copied, ended := bytes.CutSuffix(saved.Bytes(), capturefile.AppendEnd(nil))
	if saved.Len() > 0 && (!ended || !bytes.Contains(stream, copied)) {
		t.Errorf("saved %q", &saved)
	}
}
