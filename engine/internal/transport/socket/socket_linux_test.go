package socket

import (
	"bytes"
	"log/slog"
	"net"
	"net/netip"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"
)

func TestAWildcardSocketAnswersFromTheAddressThatWasAsked(t *testing.T) {
	loopback := netip.MustParseAddr("127.0.0.1")
	for _, network := range []string{"udp", "udp4"} { // the first takes IPv6 too, where the machine has it
		conn, err := net.ListenUDP(network, nil)
		if err != nil {
			t.Fatal(err)
		}
		s, err := adopt(conn)
		if err != nil {
			t.Fatal(err)
		}
		defer s.Close()
		client, err := net.DialUDP("udp", nil, &net.UDPAddr{IP: loopback.AsSlice(), Port: s.Addr().Port})
		if err != nil {
			t.Fatal(err)
		}
		defer client.Close()
		_, _ = client.Write([]byte("ask"))
		s.Wait(10 * time.Second)
		asked := s.Read()
		if len(asked) != 1 || asked[0].Local != loopback || asked[0].Peer.String() != client.LocalAddr().String() {
			t.Fatalf("%s: read %+v", network, asked)
		}

		// The system refuses a source that cannot be this machine's, which shows that it is given the source.
		impossible := Route{asked[0].Peer, netip.MustParseAddr("224.0.0.1")}
		s.Write([]Datagram{{impossible, []byte("refused")}, {asked[0].Route, []byte("answer")}})
		_ = client.SetReadDeadline(time.Now().Add(10 * time.Second))
		buffer := make([]byte, 16)
		n, err := client.Read(buffer)
		if string(buffer[:n]) != "answer" {
			t.Errorf("%s: the client read %q, %v", network, buffer[:n], err)
		}
	}
}

func TestACappedReceiveBufferIsLogged(t *testing.T) {
	text, err := os.ReadFile("/proc/sys/net/core/rmem_max")
	if err != nil {
		t.Skip(err)
	}
	most, _ := strconv.Atoi(strings.TrimSpace(string(text)))
	for clients, wanted := range map[int]int{1: 1 << 20, 1 << 16: 256 << 20} {
		var log bytes.Buffer
		s, err := Listen("127.0.0.1:0", clients, slog.New(slog.NewTextHandler(&log, nil)))
		if err != nil {
			t.Fatal(err)
		}
		s.Close()
		if strings.Contains(log.String(), "rmem_max") != (wanted > most) {
			t.Errorf("with %d bytes wanted and %d allowed, the log has %q", wanted, most, &log)
		}
	}
}
