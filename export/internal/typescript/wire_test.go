package typescript_test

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
	"github.com/repwright/repwright/internal/test/testgen"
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

// The example at the end of docs/wire.md: Go's peers send exactly its packets.
func TestTheWirePagesExample(t *testing.T) {
	t.Parallel()
	_, example, _ := strings.Cut(strings.ReplaceAll(string(must(os.ReadFile("../../../docs/wire.md"))), "\r", ""), "## An example")
	s := parse(t, regexp.MustCompile("(?s)```yaml\n(.*?)```").FindStringSubmatch(example)[1])
	var documented []string
	for _, row := range regexp.MustCompile("(?m)^\\| (server|client) \\| `(\\w+)` \\|(.*)").FindAllStringSubmatch(example, -1) {
		documented = append(documented, row[1]+" "+row[2])
	}

	m, sent := newMatch(testgen.New(0), s, engine.ServerOptions{}), &transcript{queues: map[string][][]byte{}}
	conn := m.Server.Attach(transcribed{sent, "server", "client"})
	client := must(engine.NewClient(s, transcribed{sent, "client", "server"}, engine.ClientOptions{Token: []byte("ada"), Wire: 1}))
	class, fields := m.Design.Classes[0], []value.Value{value.Int(500), value.Int(100)}
	pawn := m.Server.Object(drive.ServerOf(m.Server).Spawn(class, fields))
	check(pawn.SetOwner(conn))
	client.Send(m.Now())
	for tick, act := range []func(){
		func() {},
		func() { fields[0] = value.Int(503) },
		func() { fields[0] = value.Int(506) },
		func() {
			fields[0], fields[1] = value.Int(509), value.Int(75)
			check(drive.ServerOf(m.Server).Call(pawn.ID(), class.Call("Hurt"), []value.Value{value.Int(25)}))
			check(drive.ClientOf(client).Call(pawn.ID(), class.Call("Jump"), nil))
		},
		pawn.Destroy,
	} {
		act()
		pawn.MarkDirty()
		if m.Step(); tick == 2 {
			clear(sent.queues)
		}
		check(client.Update(m.Now()))
	}
	check(client.Close())
	if diff := cmp.Diff(documented, sent.lines[:len(sent.lines)-2]); diff != "" { // a goodbye goes three times
		t.Fatalf("(-page +sent):\n%s", diff)
	}
}
