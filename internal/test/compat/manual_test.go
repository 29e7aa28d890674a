package compat_test

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/test/randomgame"
	"github.com/repwright/repwright/internal/test/testgen"
	"github.com/repwright/repwright/schema"
)

// transcript is a connection with no delay, which notes each packet as "server HEX" or "client HEX".
type transcript struct {
	lines  []string
	queues map[string][][]byte // by sender
}

type transcribed struct {
	*transcript
	self, peer string
}

func (l transcribed) Close() error { return nil }

func (l transcribed) Send(packet []byte) {
	l.lines = append(l.lines, fmt.Sprintf("%s %x", l.self, packet))
	l.queues[l.self] = append(l.queues[l.self], append([]byte{}, packet...))
}

func (l transcribed) Receive() (packet []byte, _ error) {
	if queue := l.queues[l.peer]; len(queue) > 0 {
		packet, l.queues[l.peer] = queue[0], queue[1:]
	}
	return packet, nil
}

func TestGoSendsExactlyThePacketsOfTheManualsExamples(t *testing.T) {
	t.Parallel()
	pages := map[engine.Wire]string{1: "wire-1.md", 2: "wire.md"}
	for wire, name := range pages {
		pages[wire] = strings.ReplaceAll(string(must(os.ReadFile("../../../docs/"+name))(t)), "\r", "")
	}
	design := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindStringSubmatch(pages[2])[1]
	for wire, page := range pages {
		var documented []string
		for _, row := range regexp.MustCompile("(?m)^\\| (server|client) \\| `(\\w+)` \\|").FindAllStringSubmatch(page, -1) {
			documented = append(documented, row[1]+" "+row[2])
		}
		diff := cmp.Diff(documented, playExample(t, must(schema.Parse("example.yaml", []byte(design)))(t), wire))
		if diff != "" {
			t.Errorf("wire %d (-page +sent):\n%s", wire, diff)
		}
	}
}

func playExample(t *testing.T, s *schema.Schema, wire engine.Wire) []string {
	m, sent := randomgame.New(testgen.New(0), s, engine.ServerOptions{}), &transcript{queues: map[string][][]byte{}}
	conn := m.Server.Attach(transcribed{sent, "server", "client"})
	client := must(engine.NewClient(s, transcribed{sent, "client", "server"}, engine.ClientOptions{Token: []byte("ada"), Wire: wire}))(t)
	class, fields := m.Design.Classes[0], []value.Value{value.Int(500), value.Int(100)}
	pawn := m.Server.Object(drive.ServerOf(m.Server).Spawn(class, fields))
	check(t, pawn.SetOwner(conn))
	client.Send(m.Now())
	for tick, act := range []func(){
		func() {},
		func() { fields[0] = value.Int(503) },
		func() { fields[0] = value.Int(506) },
		func() {
			fields[0], fields[1] = value.Int(509), value.Int(75)
			check(t, drive.ServerOf(m.Server).Call(pawn.ID(), class.Call("Hurt"), []value.Value{value.Int(25)}))
			check(t, drive.ClientOf(client).Call(pawn.ID(), class.Call("Jump"), nil))
		},
		pawn.Destroy,
	} {
		act()
		pawn.MarkDirty()
		if m.Step(); tick == 2 {
			clear(sent.queues)
		}
		check(t, client.Update(m.Now()))
	}
	check(t, client.Close())
	return sent.lines[:len(sent.lines)-2] // a goodbye goes three times
}
