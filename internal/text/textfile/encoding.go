// Package textfile reads text as people's editors save it, and writes files without ever leaving half of one.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// Encoding is how a file stores its characters. The zero Encoding is plain UTF-8.
type Encoding uint8

// The encodings that Decode tells apart.
const (
	UTF8 Encoding = iota
	UTF8BOM
	UTF16LE
	UTF16BE
	UTF16LEBare // with no byte order mark
	UTF16BEBare
	Windows1252
)

var encodings = [...]struct {
	name  string
	codec encoding.Encoding
}{
	UTF8:        {"UTF-8", unicode.UTF8},
	UTF8BOM:     {"UTF-8", unicode.UTF8BOM},
	UTF16LE:     {"UTF-16", unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM)},
	UTF16BE:     {"UTF-16", unicode.UTF16(unicode.BigEndian, unicode.ExpectBOM)},
	UTF16LEBare: {"UTF-16", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)},
	UTF16BEBare: {"UTF-16", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)},
	Windows1252: {"Windows-1252", charmap.Windows1252},
}

// String returns the encoding's usual name.
func (e Encoding) String() string { return encodings[e].name }

// Decode returns a file's text, without any byte order mark and with its line ends as they are. Encoding the
// text again gives back exactly raw; a file for which that cannot hold is refused as damaged.
func Decode(raw []byte) (text string, enc Encoding, err error) {
	if bytes.HasPrefix(raw, []byte("\xff\xfe\x00\x00")) || bytes.HasPrefix(raw, []byte("\x00\x00\xfe\xff")) {
		return "", UTF8, errors.New("the file is UTF-32; save it as UTF-8")
	}
	if enc, err = detect(raw); err != nil {
		return "", UTF8, err
	}
	if enc == UTF8 {
		text = string(raw)
	} else if text, err = enc.decode(raw); err != nil {
		return "", UTF8, err
	}
	if strings.ContainsRune(text, 0) {
		return "", UTF8, errors.New("this is not a text file: it holds zero bytes")
	}
	return text, enc, nil
}

func (e Encoding) decode(raw []byte) (string, error) {
	decoded, err := encodings[e].codec.NewDecoder().Bytes(raw)
	if err == nil {
		if again, err := e.Encode(string(decoded)); err == nil && bytes.Equal(again, raw) {
			return string(decoded), nil
		}
	}
	if e == Windows1252 {
		return "", errors.New("this is not a text file in UTF-8, UTF-16 or Windows-1252")
	}
	return "", fmt.Errorf("the file is damaged or cut short: it starts as %s, but is not valid %[1]s", e)
}

// Encode returns text as a file in this encoding. It fails if the encoding lacks one of the characters.
func (e Encoding) Encode(text string) ([]byte, error) {
	if e == UTF8 {
		return []byte(text), nil
	}
	if e == Windows1252 {
		for _, r := range text {
			if _, ok := charmap.Windows1252.EncodeRune(r); !ok {
				return nil, fmt.Errorf("the file is saved as %s, which has no %q; save it as UTF-8", e, r)
			}
		}
	}
	raw, err := encodings[e].codec.NewEncoder().Bytes([]byte(text))
	if err != nil {
		return nil, fmt.Errorf("cannot encode as %s: %w", e, err)
	}
	return raw, nil
}

func detect(raw []byte) (Encoding, error) {
	switch {
	case bytes.HasPrefix(raw, []byte("\xef\xbb\xbf")):
		return UTF8BOM, nil
	case bytes.HasPrefix(raw, []byte("\xff\xfe")):
		return UTF16LE, nil
	case bytes.HasPrefix(raw, []byte("\xfe\xff")):
		return UTF16BE, nil
	case len(raw) >= 4 && raw[0] != 0 && raw[1] == 0 && raw[3] == 0:
		return UTF16LEBare, nil
	case len(raw) >= 4 && raw[0] == 0 && raw[1] != 0 && raw[2] == 0:
		return UTF16BEBare, nil
	case utf8.Valid(raw):
		return UTF8, nil
	}
	return Windows1252, refuseMixture(raw)
}

// refuseMixture fails for a file that has both UTF-8 sequences and stray bytes: either reading would garble
// part of it.
func refuseMixture(raw []byte) error {
	sequences, stray := false, -1
	for at := 0; at < len(raw); {
		r, size := utf8.DecodeRune(raw[at:])
		sequences = sequences || size > 1
		if r == utf8.RuneError && size == 1 && stray < 0 {
			stray = at
		}
		at += size
	}
	if !sequences || bytes.IndexByte(raw, 0) >= 0 {
		return nil
	}
	line := 1 + bytes.Count(raw[:stray], []byte("\n"))
	return fmt.Errorf("the file mixes UTF-8 with another encoding, first on line %d; save it as UTF-8", line)
}
