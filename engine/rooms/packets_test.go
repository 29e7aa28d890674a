package rooms

import (
	"bytes"
	"testing"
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
