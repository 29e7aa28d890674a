package wire

import (
	"encoding/binary"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/repwright/repwright/internal/design/fingerprint"
	"github.com/repwright/repwright/internal/unit"
)

// The first bytes of control packets. They are odd, and a data packet's is even. The first three bytes of a hello,
// and the whole of a goodbye and of a mismatch, keep their form on every wire, so that any two builds can tell each
// other why they cannot talk. 0xff is never the engine's: it is left to what wraps a link.
const (
	KindHello    = 1
	KindWelcome  = 3
	KindGoodbye  = 5
	KindMismatch = 7
	KindOffer    = 9  // a hello for the second wire or a later one
	KindAccepted = 11 // the welcome that answers an offer
	KindPage     = 13 // a page of the server's description
)

// MaxToken is the longest token, in bytes.
const MaxToken = 1024

const (
	maxDetail = 512 // bytes of a goodbye's text
	maxName   = 255 // bytes of a part's name
	maxPages  = 64  // of a mismatch: some 3,000 classes
)

// IsControl reports whether a packet is part of a handshake or a goodbye.
func IsControl(packet []byte) bool { return len(packet) > 0 && packet[0]&1 == 1 }

// Goodbye returns the packet that ends or refuses a connection.
func Goodbye(end *End) []byte {
	detail := cut(end.Detail, maxDetail)
	packet := binary.LittleEndian.AppendUint16([]byte{KindGoodbye, byte(end.Reason)}, uint16(len(detail)))
	return append(packet, detail...)
}

// ParseGoodbye reads a goodbye, or returns nil.
func ParseGoodbye(packet []byte) *End {
	if len(packet) < 4 || int(binary.LittleEndian.Uint16(packet[2:])) != len(packet)-4 {
		return nil
	}
	return &End{Reason(packet[1]), printable(packet[4:])}
}

// printable keeps a peer's text from steering the terminal that shows it.
func printable(text []byte) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || r >= 0x7f && r < 0xa0 {
			return ' '
		}
		return r
	}, string(text))
}

func cut(text string, most int) string {
	for len(text) > most {
		_, size := utf8.DecodeLastRuneInString(text)
		text = text[:len(text)-size]
	}
	return text
}

// Mismatch returns the pages with which a server refuses a client of another schema. They list its own
// parts, for the client to compare.
func Mismatch(parts []fingerprint.Part) [][]byte {
	var pages [][]byte
	for _, part := range parts {
		name := cut(part.Name, maxName)
		last := len(pages) - 1
		if last < 0 || len(pages[last])+5+len(name) > unit.MaxPacket || pages[last][3] == 255 {
			if len(pages) == maxPages {
				break
			}
			pages, last = append(pages, []byte{KindMismatch, byte(len(pages)), 0, 0}), last+1
		}
		pages[last] = binary.LittleEndian.AppendUint32(pages[last], part.Sum)
		pages[last] = append(append(pages[last], byte(len(name))), name...)
		pages[last][3]++
	}
	for _, page := range pages {
		page[2] = byte(len(pages))
	}
	return pages
}

// Comparison collects the pages of a mismatch. Its zero value has none.
type Comparison struct {
	pages [][]fingerprint.Part // nil until that page arrives
}

// Add takes one page, and reports whether it was well formed.
func (c *Comparison) Add(packet []byte) bool {
	if len(packet) < 4 || packet[1] >= packet[2] || packet[2] > maxPages || packet[3] == 0 {
		return false
	}
	var parts []fingerprint.Part
	rest := packet[4:]
	for len(rest) >= 5 && len(rest) >= 5+int(rest[4]) {
		end := 5 + int(rest[4])
		parts = append(parts, fingerprint.Part{Name: printable(rest[5:end]), Sum: binary.LittleEndian.Uint32(rest)})
		rest = rest[end:]
	}
	if len(rest) > 0 || len(parts) != int(packet[3]) {
		return false
	}
	if len(c.pages) != int(packet[2]) {
		c.pages = make([][]fingerprint.Part, packet[2])
	}
	c.pages[packet[1]] = parts
	return true
}

// Started reports whether any page has arrived.
func (c *Comparison) Started() bool { return c.pages != nil }

// Complete reports whether every page has arrived.
func (c *Comparison) Complete() bool {
	for _, page := range c.pages {
		if page == nil {
			return false
		}
	}
	return c.Started()
}

// End names what differs from the client's own parts, as far as the pages so far tell.
func (c *Comparison) End(own []fingerprint.Part) *End {
	unseen := map[string]uint32{}
	for _, part := range own {
		unseen[cut(part.Name, maxName)] = part.Sum
	}
	var differences []string
	for _, page := range c.pages {
		for _, part := range page {
			if sum, known := unseen[part.Name]; !known {
				differences = append(differences, "only the server has "+part.Name)
			} else if sum != part.Sum {
				differences = append(differences, part.Name+" differs")
			}
			delete(unseen, part.Name)
		}
	}
	for _, part := range own {
		if _, left := unseen[part.Name]; left && c.Complete() && len(c.pages) < maxPages {
			differences = append(differences, "only the client has "+part.Name)
		}
	}
	const shown = 8
	more := len(differences) - shown
	if more > 0 {
		differences = append(differences[:shown], fmt.Sprintf("and %d more", more))
	}
	if differences == nil {
		return Ended(Schema, "the fingerprints differ")
	}
	return &End{Schema, strings.Join(differences, "; ")}
}
