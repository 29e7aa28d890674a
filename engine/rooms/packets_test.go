package rooms

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"
)

// FuzzMessage checks that what is accepted is read whole, and that nothing made without the key resumes.
func FuzzMessage(f *testing.F) {
	stranger := ticket{}
	for k, body := range [][]byte{nil, []byte("token"), stranger.nextProof(), stranger.admitBody(), nil, []byte("host:1")} {
		f.Add(message{kind(k), "red", body}.packet())
	}
	f.Fuzz(func(t *testing.T, packet []byte) {
		(&visitor{}).read(packet)
		m, ok := parseMessage(packet)
		if !ok {
			return
		}
		if !bytes.Equal(m.packet(), packet) {
			t.Errorf("parsed as %+v", m)
		}
		if m.kind == kindAdmit {
			readTicket(m.body)
		}
		if m.kind == kindResume && (&ticket{key: [keySize]byte{1}}).redeem(m.body) {
			t.Error("a forged proof was redeemed")
		}
	})
}

func TestTheManualsExamplesAreWhatIsSent(t *testing.T) {
	page, err := os.ReadFile("../../docs/wire-rooms.md")
	if err != nil {
		t.Fatal(err)
	}
	unspaced := strings.Join(strings.Fields(string(page)), "")
	example := ticket{grace: 30 * time.Second}
	for i := range example.id {
		example.id[i] = byte(i)
	}
	for i := range example.key {
		example.key[i] = byte(0x20 + i)
	}
	for _, m := range []message{
		{kindJoin, "red", []byte("ab")},
		{kindAdmit, "red", example.admitBody()},
		{kindResume, "", example.nextProof()},
		{kindResumed, "", nil},
	} {
		if !strings.Contains(unspaced, fmt.Sprintf("%x", m.packet())) {
			t.Errorf("the manual lacks %x", m.packet())
		}
	}
}
