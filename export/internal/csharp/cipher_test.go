package csharp_test

import (
	"bytes"
	"encoding/hex"
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/crypto/chacha20poly1305"

	"github.com/repwright/repwright/internal/test/csharptest"
)

type sealed struct {
	Box, Opened []byte
	Forged      bool
}

func seal(t *testing.T, p *csharptest.Process, key, nonce, associated, text []byte, flip int) (got sealed) {
	p.Ask(t, map[string]any{"Do": "Seal", "Key": key, "Nonce": nonce, "Associated": associated, "Text": text, "Flip": flip}, &got)
	if got.Opened == nil || !bytes.Equal(got.Opened, text) || got.Forged {
		t.Fatalf("%x opened as %x; with bit %d flipped, it opened: %v", text, got.Opened, flip, got.Forged)
	}
	return got
}

func unhex(text string) []byte { return must(hex.DecodeString(text)) }

func TestTheManagedCipherPassesTheVectorsOfRFC8439(t *testing.T) {
	csharptest.ForEachRuntime(t, func(t *testing.T, runtime csharptest.Runtime) {
		p := programFor(t, runtime).Start(t, "Testing.Cipher")
		// Section 2.8.2.
		key, nonce := unhex("808182838485868788898a8b8c8d8e8f909192939495969798999a9b9c9d9e9f"), unhex("070000004041424344454647")
		text := "Ladies and Gentlemen of the class of '99: If I could offer you only one tip for the future, sunscreen would be it."
		box := hex.EncodeToString(seal(t, p, key, nonce, unhex("50515253c0c1c2c3c4c5c6c7"), []byte(text), 0).Box)
		if !strings.HasPrefix(box, "d31a8d34648e60db7b86afbc53ef7ec2") || !strings.HasSuffix(box, "1ae10b594f09e26a7e902ecbd0600691") {
			t.Errorf("it sealed %s", box)
		}

		// Appendix A.3, vectors 5 to 11, which try the carries of Poly1305. Each number is a block, with its last byte repeated.
		block := func(starts ...string) (blocks []byte) {
			for _, start := range starts {
				blocks = append(blocks, unhex(start+strings.Repeat(start[len(start)-2:], 16-len(start)/2))...)
			}
			return blocks
		}
		const wide, first, second = "01000000000000000400", "e33594d7505e43b900", "3394d7505e4379cd0100"
		for _, v := range []struct{ key, text, tag []byte }{
			{block("0200", "00"), block("ff"), block("0300")},
			{block("0200", "ff"), block("0200"), block("0300")},
			{block("0100", "00"), block("ff", "f0ff", "1100"), block("0500")},
			{block("0100", "00"), block("ff", "fbfe", "01"), block("00")},
			{block("0200", "00"), block("fdff"), block("faff")},
			{block(wide, "00"), block(first, second, "00", "0100"), block("14000000000000005500")},
			{block(wide, "00"), block(first, second, "00"), block("1300")},
		} {
			var tag []byte
			p.Ask(t, map[string]any{"Do": "Tag", "Key": v.key, "Text": v.text}, &tag)
			if !bytes.Equal(tag, v.tag) {
				t.Errorf("the tag of %x under %x is %x, want %x", v.text, v.key, tag, v.tag)
			}
		}
	})
}

func TestTheManagedCipherAgreesWithGos(t *testing.T) {
	csharptest.ForEachRuntime(t, func(t *testing.T, runtime csharptest.Runtime) {
		p, source := programFor(t, runtime).Start(t, "Testing.Cipher"), rand.NewChaCha8([32]byte{})
		random := rand.New(source)
		noise := func(n int) []byte {
			b := make([]byte, n)
			must(source.Read(b))
			return b
		}
		for i := range 400 {
			key, nonce, associated, text := noise(32), noise(12), noise(random.IntN(40)), noise(i%2*random.IntN(1000)+i/2)
			want := must(chacha20poly1305.New(key)).Seal(nil, nonce, text, associated)
			if got := seal(t, p, key, nonce, associated, text, random.IntN(1<<20)); !bytes.Equal(got.Box, want) {
				t.Fatalf("it sealed %x, and Go %x", got.Box, want)
			}
		}
	})
}
