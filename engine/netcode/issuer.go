package netcode

import (
	"cmp"
	"crypto/cipher"
	"crypto/rand"
	"errors"
	"fmt"
	"math"
	"net/netip"
	"slices"
	"time"

	"golang.org/x/crypto/chacha20poly1305"

	"github.com/repwright/repwright/engine/internal/transport"
)

const keySize = chacha20poly1305.KeySize

// A Key is a secret of 32 bytes. Whoever has a server's key can make its tokens, so never ship it in a client.
type Key [keySize]byte

// NewKey returns a random key.
func NewKey() (key Key) {
	rand.Read(key[:])
	return key
}

// forPackets returns ChaCha20-Poly1305 under the key.
func (k *Key) forPackets() cipher.AEAD { return mustCipher(chacha20poly1305.New(k[:])) }

// forTokens returns XChaCha20-Poly1305 under the key.
func (k *Key) forTokens() cipher.AEAD { return mustCipher(chacha20poly1305.NewX(k[:])) }

func mustCipher(aead cipher.AEAD, err error) cipher.AEAD {
	if err != nil {
		panic(err) // a Key has the right size, so the program runs in a FIPS 140 mode that forbids the cipher
	}
	return aead
}

func randomUint64() uint64 {
	var b [8]byte
	rand.Read(b[:])
	return order.Uint64(b[:])
}

// An Issuer makes connect tokens, in a game's backend.
type Issuer struct {
	// Key and ProtocolID are those in the servers' Options.
	Key        Key
	ProtocolID uint64
	// Servers holds 1 to 32 public addresses, which the client tries in order.
	Servers []netip.AddrPort
	// Lifetime is how long a token may wait to be used, by the server's clock. The default is 30 s.
	Lifetime time.Duration
	// Timeout is how long either side of the session may be silent, in whole seconds. The default is 15 s.
	Timeout time.Duration
}

// Issue returns a token for one session, with new keys and a random client id. Send it to the client only over
// HTTPS, since it holds the keys. The server sees userData in the link's [Peer].
func (i Issuer) Issue(userData []byte) ([]byte, error) {
	switch {
	case i.Key == Key{}:
		return nil, errors.New("the issuer has no key; NewKey makes one")
	case len(i.Servers) < 1 || len(i.Servers) > maxServers:
		return nil, fmt.Errorf("a token names 1 to %d servers, not %d", maxServers, len(i.Servers))
	case slices.ContainsFunc(i.Servers, func(s netip.AddrPort) bool { return !s.IsValid() }):
		return nil, errors.New("one of the issuer's servers has no address")
	case len(userData) > UserDataSize:
		return nil, fmt.Errorf("the user data has %d bytes, and the limit is %d", len(userData), UserDataSize)
	}
	timeout := min(math.Ceil(transport.Timeout(i.Timeout).Seconds()), math.MaxInt32)
	life := math.Ceil(cmp.Or(max(i.Lifetime, 0), 30*time.Second).Seconds())
	secret := private{clientID: randomUint64(), grant: grant{int32(timeout), i.Servers, NewKey(), NewKey()}}
	copy(secret.userData[:], userData)

	var t token
	t.Version, t.ProtocolID = [len(version)]byte([]byte(version)), i.ProtocolID
	t.Created = uint64(time.Now().Unix())
	t.Expires = t.Created + uint64(life)
	rand.Read(t.Nonce[:])
	associated := t.request()[1 : 1+requestHeaderSize]
	i.Key.forTokens().Seal(t.Private[:0], t.Nonce[:], secret.plaintext(), associated)
	return padded(secret.appendTo(appendStruct(nil, &t.tokenHeader)), TokenSize), nil
}
