// Package textfile reads text as people's editors save it, and writes files without ever leaving half of one.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// Encoding is how a file stores its characters. The zero Encoding is plain UTF-8.
type Encoding uint8

// The encodings of designs and traces. The editor's recovery files store these numbers.
const (
	UTF8 Encoding = iota
	UTF8BOM
	UTF16LE
	UTF16BE
	UTF16LEBare // with no byte order mark
	UTF16BEBare
	Windows1252
)

var codecs = [...]encoding.Encoding{
	UTF8:        encoding.Nop,
	UTF8BOM:     unicode.UTF8BOM,
	UTF16LE:     unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM),
	UTF16BE:     unicode.UTF16(unicode.BigEndian, unicode.ExpectBOM),
	UTF16LEBare: unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
	UTF16BEBare: unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	Windows1252: charmap.Windows1252,
}

var errNotText = errors.New("this is not a text file in UTF-8, UTF-16 or Windows-1252, or it is damaged or cut short")

// Decode returns a file's text, without any byte order mark and with its line ends as they are. Encoding the
// text again gives back exactly raw; a file for which that cannot hold is refused.
func Decode(raw []byte) (string, Encoding, error) {
	enc := encodingOf(raw)
	decoded, err := codecs[enc].NewDecoder().Bytes(raw)
	if err != nil || bytes.IndexByte(decoded, 0) >= 0 {
		return "", UTF8, errNotText
	}
	if enc == Windows1252 && hasUTF8Sequence(raw) { // either reading would garble a part of the file
		line := 1 + bytes.Count(raw[:bytes.IndexRune(raw, utf8.RuneError)], []byte("\n"))
		return "", UTF8, fmt.Errorf("the file mixes UTF-8 with another encoding, first on line %d; save it as UTF-8", line)
	}
	text := string(decoded)
	again, err := enc.Encode(text)
	if err != nil || !bytes.Equal(again, raw) { // the decoders replace what they cannot read
		return "", UTF8, errNotText
	}
	return text, enc, nil
}

// Encode returns text as a file in this encoding. It fails if the encoding lacks one of the characters.
func (e Encoding) Encode(text string) ([]byte, error) {
	raw, err := codecs[e].NewEncoder().Bytes([]byte(text))
	if err != nil {
		return nil, fmt.Errorf("the file is saved as %s, which lacks one of these characters; save it as UTF-8", codecs[e])
	}
	return raw, nil
}

// encodingOf tells the encodings apart. unicode.BOMOverride would read those with a mark, but does not say which
// it found, and a file is saved as it was read.
func encodingOf(raw []byte) Encoding {
	switch {
	case bytes.HasPrefix(raw, []byte("\xef\xbb\xbf")):
		return UTF8BOM
	case bytes.HasPrefix(raw, []byte("\xff\xfe")):
		return UTF16LE
	case bytes.HasPrefix(raw, []byte("\xfe\xff")):
		return UTF16BE
	case len(raw) >= 4 && raw[0] != 0 && raw[1] == 0 && raw[3] == 0:
		return UTF16LEBare
	case len(raw) >= 4 && raw[0] == 0 && raw[1] != 0 && raw[2] == 0:
		return UTF16BEBare
	case utf8.Valid(raw):
		return UTF8
	default:
		return Windows1252
	}
}

func hasUTF8Sequence(raw []byte) bool {
	valid := bytes.ToValidUTF8(raw, nil)
	return utf8.RuneCount(valid) < len(valid)
}
