package cli_test

import (
	"bufio"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/repwright/repwright/internal/test/redistest"
)

// startServeProcess runs serve in a process of its own, which the test may kill.
func startServeProcess(t *testing.T, args ...string) (addr string, process *os.Process) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "repwright", append([]string{"serve", "--listen", ":0"}, args...)...)
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() }) // the test's context has killed it
	first, _ := bufio.NewReader(out).ReadString('\n')
	addr, listening := strings.CutPrefix(strings.TrimSpace(first), "listening on ")
	if !listening {
		t.Fatalf("serve began with %q", first)
	}
	return addr, cmd.Process
}

func TestAFleetOfServesSharesRoomsAndOutlivesOneOfThem(t *testing.T) {
	t.Parallel()
	store := redistest.New(t)
	design := tempFile(t, "design.yaml", []byte(servedDesign))
	start := func(rooms ...string) (string, *os.Process) {
		args := []string{design, "--scenario", "long", "--transport", "netcode", "--directory", "redis://" + store.Addr}
		return startServeProcess(t, append(args, rooms...)...)
	}
	connect := func(addr, room string) commandAnswer {
		return askJSON(t, "connect", design, addr, "--transport", "netcode", "--room", room, "--for", "2s")
	}
	await := func(what string, done func() bool) {
		t.Helper()
		for begun := time.Now(); !done(); time.Sleep(200 * time.Millisecond) {
			if time.Since(begun) > time.Minute {
				t.Fatalf("gave up waiting for %s", what)
			}
		}
	}
	_, east := start("--room", "red", "--room", "blue")
	west, _ := start("--room", "blue") // it stands by
	door, _ := start()
	if got := connect(door, "red"); got.status != 0 {
		t.Errorf("another server's room gave %+v", got)
	}
	if got := connect(west, "green"); !strings.Contains(got.Error, `no room "green"`) {
		t.Errorf("nobody's room gave %+v", got)
	}

	if err := east.Kill(); err != nil {
		t.Fatal(err)
	}
	await("the dead server's room to expire", func() bool { return strings.Contains(connect(door, "red").Error, `no room "red"`) })
	await("the other server to take over", func() bool { return connect(west, "blue").status == 0 })

	store.Kill()
	await("a refusal", func() bool { return strings.Contains(connect(door, "blue").Error, "the directory does not answer") })
	store.Start()
	await("the room's return to an empty Redis", func() bool { return connect(door, "blue").status == 0 })
}
